import { Socket } from "node:net";
import { setTimeout } from "node:timers/promises";
import pg from "pg";
import { all, type Catalog, run, type Steps, type Transact } from "../../collection/catalog.ts";
import { Connection } from "./connection.ts";
import { asLostTouch, cannotUse, isCollision, LostTouch, sqlStateOf } from "./errors.ts";

export const SCHEMA = "bowerbird";
const CONNECTIONS = 6;
const TOO_MANY_CONNECTIONS = "53300";
const CONNECT_MS = 10_000;
const ROWS_AT_ONCE = 2000;

const FOR_ALL = `set search_path = ${SCHEMA}; set jit = off;`;
/**
 * A worker that is stopped in a transaction loses it, and so its locks. A wait for a lock is cut short, which ends
 * a deadlock sooner than the server would. A table grows faster than its statistics, so no plan may read it whole.
 */
const FOR_WORKERS = `set idle_in_transaction_session_timeout = '5s'; set lock_timeout = '250ms';
  set enable_seqscan = off; set enable_bitmapscan = off; set plan_cache_mode = force_generic_plan;`;
/** For the few queries of a worker that go through a whole table. */
export const AT_LEISURE = `set local idle_in_transaction_session_timeout = '20s'; set local lock_timeout = 0;
  set local enable_seqscan = on; set local enable_bitmapscan = on; set local plan_cache_mode = auto`;
const UNHURRIED_COMMIT = "set local synchronous_commit = off";

/** Connections to a cluster's database. A worker's are good until the first loss, as it may have been a commit's. */
export class Postgres implements AsyncDisposable {
  readonly #pool: pg.Pool;
  readonly #sockets = new Set<Socket>();
  readonly #loss = new AbortController();
  readonly #url: string;
  readonly #isWorker: boolean;

  constructor(url: string, role: "worker" | "reader") {
    [this.#url, this.#isWorker] = [url, role === "worker"];
    const connectionTimeoutMillis = Number(new URL(url).searchParams.get("connect_timeout")) * 1000 || CONNECT_MS;
    this.#pool = new pg.Pool({
      // It covers the sign-in too. As the pool's own option, it would also cut short the wait for a free connection.
      Client: class extends pg.Client {
        constructor(config?: pg.ClientConfig) {
          super({ ...config, connectionTimeoutMillis });
        }
      },
      connectionString: url,
      application_name: "bowerbird",
      max: CONNECTIONS,
      pipeline: true,
      keepAlive: true,
      keepAliveInitialDelayMillis: CONNECT_MS,
      stream: () => this.#newSocket(),
      // oxlint-disable-next-line typescript/no-misused-promises -- The pool awaits it, though its types say nothing of that.
      onConnect: (client) => {
        client.on("error", this.#explain);
        return client.query(FOR_ALL + (this.#isWorker ? FOR_WORKERS : ""));
      },
    });
    // Each connection has told of its own.
    this.#pool.on("error", () => undefined);
  }

  /** Aborted, with a `LostTouch`, once no statement will be run any more. */
  get lost(): AbortSignal {
    return this.#loss.signal;
  }

  /** Fails all that is under way, also where the network has gone silent. */
  sever(reason: LostTouch): void {
    this.#loss.abort(reason);
    for (const socket of this.#sockets) socket.destroy();
  }

  /** `opening` is SQL that each change starts with. */
  catalog(opening = ""): Catalog {
    const changing =
      (begin: string): Transact =>
      (work) =>
        this.transaction((connection) => connection.perform(work()), begin);
    return {
      look: (work) => this.use((connection) => connection.perform(work())),
      study: changing(`set transaction isolation level repeatable read; ${AT_LEISURE}`),
      change: changing(opening),
      changeSoon: changing(`${UNHURRIED_COMMIT}; ${opening}`),
      scan: (sql, prepare) => this.#scan(sql, prepare),
    };
  }

  /** For pg-boss. */
  executeSql(text: string, values?: unknown[]): Promise<pg.QueryResult> {
    return this.use(async (connection) => {
      try {
        return await connection.executeSql(text, values);
      } catch (error) {
        // Its text may have begun a transaction.
        if (!(error instanceof LostTouch)) await connection.executeSql("rollback");
        throw error;
      }
    });
  }

  /** `work` starts again after a collision with another worker. */
  transaction<T>(work: (connection: Connection) => Promise<T>, opening = ""): Promise<T> {
    return this.use(async (connection) => {
      // The first statement follows without waiting. If the opening fails, so does it.
      const begun = connection.executeSql(`begin isolation level read committed; ${opening}`);
      begun.catch(() => undefined);
      try {
        const result = await work(connection);
        await begun;
        await connection.executeSql("commit");
        return result;
      } catch (error) {
        await connection.executeSql("rollback");
        await begun;
        throw error;
      }
    });
  }

  async use<T>(work: (connection: Connection) => Promise<T>): Promise<T> {
    for (let tries = 1; ; tries++) {
      try {
        using lent = await this.#borrow();
        return await work(lent.connection);
      } catch (error) {
        if (!isCollision(error)) throw error;
      }
      await setTimeout(Math.random() * Math.min(tries * 20, 200));
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (this.#pool.idleCount < this.#pool.totalCount) this.sever(new LostTouch("it was closed"));
    if (!this.lost.aborted) await this.#pool.end();
    else void this.#pool.end();
    this.sever(new LostTouch("it was closed"));
  }

  async *#scan<Row>(sql: string, prepare?: () => Steps<void>): AsyncGenerator<Row> {
    using lent = await this.#borrow();
    const { connection } = lent;
    await connection.executeSql("begin isolation level repeatable read");
    try {
      if (prepare) await connection.perform(prepare());
      await connection.perform(run(`declare scan no scroll cursor for ${sql}`));
      for (let rows: Row[] | undefined; rows?.length !== 0; yield* rows)
        rows = await connection.perform(all<Row>(`fetch ${ROWS_AT_ONCE} from scan`, {}));
    } finally {
      await connection.executeSql("rollback");
    }
  }

  async #borrow(): Promise<Disposable & { connection: Connection }> {
    for (;;) {
      this.lost.throwIfAborted();
      try {
        const client = await this.#pool.connect();
        const release = () => client.release(this.lost.aborted);
        if (!this.lost.aborted) return { connection: new Connection(client, this.#explain), [Symbol.dispose]: release };
        release();
      } catch (error) {
        // With fewer connections than it would like, a worker is only slower.
        if (sqlStateOf(error) !== TOO_MANY_CONNECTIONS || this.#pool.totalCount === 0) throw this.#explain(error);
        await setTimeout(50);
      }
    }
  }

  readonly #explain = (error: unknown): unknown => {
    const lost = asLostTouch(error);
    if (lost && this.#isWorker) this.sever(lost);
    if (this.lost.aborted) return this.lost.reason;
    return lost ? cannotUse(this.#url, lost) : error;
  };

  #newSocket(): Socket {
    const socket = new Socket();
    this.#sockets.add(socket);
    return socket.once("close", () => this.#sockets.delete(socket));
  }
}
