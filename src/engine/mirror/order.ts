import type { Entry, EntryKind, EntryLane, EntryResult } from "../../collection/entry-types.ts";
import type { Order, Start } from "../scheduler.ts";
import type { MirrorContext } from "./context.ts";
import type { Outcomes } from "./outcomes.ts";

export type MirrorWork = Record<EntryKind, (entry: Entry) => Promise<EntryResult>>;

/** Over all hosts, unless one of them alone may take more. */
const MOST_AT_ONCE = 256;
/** Results are recorded in batches. A crash loses no more than this, and those files are then taken over. */
const FLUSH_MS = 200;

type Lane = EntryLane & { active: number; width: number; hasWork: boolean };

/** Keeps every host's routes busy with listings and files at once. The queue itself stays in the catalog. */
export class MirrorOrder implements Order<MirrorWork> {
  readonly #context: MirrorContext;
  readonly #outcomes: Outcomes;
  readonly #lanes = new Map<string, Lane>();
  readonly #results: [Entry, EntryResult][] = [];
  readonly #active = { directory: 0, file: 0 };
  #flushAt = Infinity;
  #markAt = Infinity;

  constructor(context: MirrorContext, outcomes: Outcomes) {
    [this.#context, this.#outcomes] = [context, outcomes];
  }

  async open(): Promise<void> {
    for (const kind of ["directory", "file"] as const)
      for (const lane of await this.#context.entries.lanes(kind)) this.#wake(lane);
  }

  async startDue(work: MirrorWork, start: Start): Promise<number> {
    if (this.#flushAt <= Date.now() || this.#active.directory + this.#active.file === 0) await this.#flush();
    if (this.#markAt <= Date.now()) this.#markAt = this.#context.markers.makeSome();
    for (const [key, lane] of this.#lanes) {
      if (!lane.hasWork && lane.active === 0) this.#lanes.delete(key);
      for (let room; (room = this.#roomIn(lane)) > 0;) await this.#fill(lane, room, work, start);
    }
    const isBusy = this.#active.directory + this.#active.file > 0;
    return isBusy ? Math.min(this.#flushAt, this.#markAt) : this.#flushAt;
  }

  async close(): Promise<void> {
    await this.#flush();
    this.#context.markers.makeAll();
  }

  async #flush(): Promise<void> {
    const { entries, markers, settings } = this.#context;
    this.#flushAt = Infinity;
    for (const queued of await entries.complete(this.#results.splice(0))) {
      this.#wake(queued);
      if (settings.indexTouch && queued.kind === "file" && !queued.isHeld) markers.add(queued.url);
    }
    this.#markAt = markers.makeSome();
  }

  #wake({ kind, origin }: EntryLane): void {
    const { indexOnly, downloadOnly } = this.#context.settings;
    if (kind === "file" ? indexOnly : downloadOnly) return;
    this.#lanes.getOrInsertComputed(`${kind} ${origin}`, () => ({
      kind,
      origin,
      active: 0,
      width: 0,
      hasWork: true,
    })).hasWork = true;
  }

  #roomIn({ kind, active, width, hasWork }: Lane): number {
    if (!hasWork) return 0;
    const { limits, settings } = this.#context;
    const spare = Math.max(MOST_AT_ONCE, 2 * width) - this.#active[kind];
    if (kind === "directory")
      return spare > 0 && active < settings.tasksCount && !limits.isOutOfVisits && !limits.isFull ? 1 : 0;
    // Files wait in line behind those under way, so that a route never waits for the catalog.
    const wanted = width === 0 ? 1 : active <= width * 1.25 ? 2 * width - active : 0;
    return Math.min(wanted, spare, limits.roomForAllFiles - this.#active.file);
  }

  async #fill(lane: Lane, room: number, work: MirrorWork, start: Start): Promise<void> {
    const { entries, routes, limits, traps, accessOf } = this.#context;
    const claimed = await entries.claim(lane, room, lane.kind === "directory" && traps.shouldDive(lane.origin));
    lane.hasWork = claimed.length === room;
    const last = claimed.at(-1);
    if (!last) return;
    if (lane.kind === "file") lane.width = routes.width({ url: last.url, access: await accessOf(last.seed) });
    else limits.countVisit(last.seed, 1);
    for (const entry of claimed) start(this.#take(lane, entry, work));
  }

  async #take(lane: Lane, entry: Entry, work: MirrorWork): Promise<void> {
    lane.active++;
    this.#active[lane.kind]++;
    try {
      const result = await work[lane.kind](entry);
      this.#outcomes.report(entry, result);
      this.#results.push([entry, result]);
      const bringsWork = result.entries !== undefined || result.state === "todo";
      this.#flushAt = Math.min(this.#flushAt, Date.now() + (bringsWork ? 0 : FLUSH_MS));
    } finally {
      lane.active--;
      this.#active[lane.kind]--;
    }
  }
}
