import { EventEmitter, on } from "node:events";
import { isDiskFull } from "../collection/disk-full.ts";
import { UsageError } from "../errors.ts";
import type { Report, Run, RunEvent } from "./events.ts";

export type Emit = (event: RunEvent) => void;

export function announceWaits(emit: Emit): (what: string, until: number) => void {
  return (what, until) => emit({ event: "waiting", for: what, until: new Date(until).toISOString() });
}

/** Starts `work`. Events are kept only for those who iterate, from the moment that they begin. */
export function startRun(work: (emit: Emit) => Promise<Report>): Run {
  const events = new EventEmitter<{ event: [RunEvent]; end: [] }>();
  let hasEnded = false;
  const report = Promise.resolve()
    .then(() => work((event) => events.emit("event", event)))
    .catch((cause: unknown) => {
      // Once a job is under way, it ends in good order by itself.
      throw isDiskFull(cause) ? new UsageError("The disk is too full to start. Free some space.", { cause }) : cause;
    })
    .finally(() => {
      hasEnded = true;
      events.emit("end");
    });

  async function* relay(source: AsyncIterable<unknown[]> | []): AsyncGenerator<RunEvent> {
    for await (const [event] of source) yield event as RunEvent;
    yield { event: "done", report: await report };
  }

  return Object.assign(report, {
    [Symbol.asyncIterator](): AsyncGenerator<RunEvent> {
      // The iterator throws the error, so it is not an unhandled one.
      report.catch(() => undefined);
      return relay(hasEnded ? [] : on(events, "event", { close: ["end"] }));
    },
  });
}
