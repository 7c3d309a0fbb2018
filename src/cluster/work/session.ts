import { labelOf } from "../database/errors.ts";
import { Postgres } from "../database/postgres.ts";
import { hasCatalog, migrate } from "../database/schema.ts";
import { Queue } from "./queue.ts";

/** A worker's hold on the database and its queue, until touch is lost. */
export type Session = AsyncDisposable & { readonly postgres: Postgres; readonly queue: Queue };

/** `onTrouble` hears of errors in pg-boss's own upkeep, which it tries again by itself. */
export async function openSession(url: string, onTrouble: (error: Error) => void): Promise<Session> {
  await using undo = new AsyncDisposableStack();
  const postgres = undo.use(new Postgres(url, "worker"));
  if (!(await hasCatalog(postgres, labelOf(url)))) await migrate(postgres, labelOf(url));
  const queue = undo.use(await Queue.open(postgres, (error) => !postgres.lost.aborted && onTrouble(error)));
  const opened = undo.move();
  return { postgres, queue, [Symbol.asyncDispose]: () => opened.disposeAsync() };
}
