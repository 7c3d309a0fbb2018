import type pg from "pg";
import type { Step, Steps } from "../../collection/catalog.ts";
import { statementOf } from "./statements.ts";

/** Statements that are sent before any answer is read. */
const PIPELINE = 500;

/** One connection, while a piece of work has it. It is also what pg-boss takes as its `db`. */
export class Connection {
  readonly #client: pg.PoolClient;
  readonly #explain: (error: unknown) => unknown;

  constructor(client: pg.PoolClient, explain: (error: unknown) => unknown) {
    [this.#client, this.#explain] = [client, explain];
  }

  executeSql(text: string, values?: unknown[]): Promise<pg.QueryResult> {
    return this.#send({ text, values });
  }

  async perform<T>(steps: Steps<T>): Promise<T> {
    let next = steps.next();
    while (!next.done) next = steps.next(await this.#take(next.value));
    return next.value;
  }

  async #take({ gives, sql, values }: Step): Promise<unknown[]> {
    const results: pg.QueryResult[] = [];
    for (let at = 0; at < values.length; at += PIPELINE) {
      const sent = values.slice(at, at + PIPELINE).map((each) => this.#send(statementOf(sql, each)));
      results.push(...(await Promise.all(sent)));
    }
    return results.map(({ rows, rowCount }) => (gives === "all" ? rows : gives === "get" ? rows[0] : rowCount));
  }

  #send(query: pg.QueryConfig): Promise<pg.QueryResult> {
    // What is sent in one tick shares a packet.
    const { stream } = this.#client.connection;
    if (!stream.writableCorked) {
      stream.cork();
      process.nextTick(() => stream.uncork());
    }
    const { promise, resolve, reject } = Promise.withResolvers<pg.QueryResult>();
    this.#client.query(query, (error, result) => (error ? reject(this.#explain(error)) : resolve(result)));
    return promise;
  }
}
