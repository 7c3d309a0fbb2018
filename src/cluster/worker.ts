import { messageOf } from "../errors.ts";
import { announceWaits } from "../engine/run.ts";
import { sleep } from "../net/waiting.ts";
import { cannotUse, labelOf, LostTouch, sqlStateOf } from "./database/errors.ts";
import { hasCatalog } from "./database/schema.ts";
import { type Depot, depotAt, homeOf, requireMark } from "./files/depot.ts";
import { SharedDisk } from "./files/disk.ts";
import { removeRetired } from "./files/store.ts";
import { type Ending, endRun, runOf, type SharedRun } from "./work/runs.ts";
import { openSession, type Session } from "./work/session.ts";
import { idsOfShifts } from "./work/shift-rows.ts";
import { Shift } from "./work/shift.ts";
import { type Crew, workShift } from "./work/work-shift.ts";

const LOOK_MS = 250;
const STARTING_UP = "57P03";

export type Goal<T> = {
  /** The one job to work on. Without it, each that is under way, the oldest first. */
  readonly job?: number;
  /** Goes on waiting when there is none. */
  readonly stays?: boolean;
  /** Where this machine has the shared disk. */
  readonly dir: string | undefined;
  /** `ending` is the run's, or this worker's own if that left first. */
  report(session: Session, run: SharedRun, ending: Ending, dir: string): Promise<T>;
};

/** Works shift after shift, and waits for the database between them for as long as it takes. */
export class Worker<T> {
  readonly #url: string;
  readonly #crew: Crew;
  readonly #signal: AbortSignal;
  #goal!: Goal<T>;
  /** It has yet to give back what it holds. */
  #shift: Shift | undefined;
  /** Why the last shift was cut short. */
  #loss: string | undefined;
  #lastNote = "";

  constructor(url: string, crew: Crew) {
    [this.#url, this.#crew, this.#signal] = [url, crew, crew.hooks.signal ?? new AbortController().signal];
  }

  /** Undefined when it was stopped with no run to report on. `settle` has the first session, and gives the goal. */
  async serve(settle: (session: Session) => Promise<Goal<T>>, waitsAtFirst: boolean): Promise<T | undefined> {
    for (let isSettled = false; !this.#signal.aborted;) {
      let wasOpen = false;
      try {
        await using session = await openSession(this.#url, (error) => this.#note("debug", `pg-boss: ${error.message}`));
        wasOpen = true;
        if (!isSettled) this.#goal = await settle(session);
        isSettled = true;
        return await this.#serveIn(session);
      } catch (error) {
        if (this.#signal.aborted && error === this.#signal.reason) break;
        const isWorthWaiting = isSettled || waitsAtFirst || sqlStateOf((error as Error).cause) === STARTING_UP;
        const isDatabases = error instanceof LostTouch || sqlStateOf(error) !== undefined;
        if (!(error instanceof LostTouch && isWorthWaiting)) throw isDatabases ? cannotUse(this.#url, error) : error;
        this.#loss ??= messageOf(error);
        if (wasOpen) continue;
        this.#note("warn", `Waiting for the database ${labelOf(this.#url)} (${messageOf(error)})`);
        await this.#nap();
      }
    }
    return undefined;
  }

  async #serveIn(session: Session): Promise<T | undefined> {
    const catalog = session.postgres.catalog();
    let ownEnding: Ending | undefined;
    for (let isTidy = false; ;) {
      await this.#shift?.leave(session, this.#crew.emit);
      this.#shift = undefined;
      const run = await catalog.look(() => runOf(this.#goal.job));
      if (this.#signal.aborted) ownEnding = { ended: "interrupted" };
      const ending = ownEnding ?? run?.ending;
      if (!run || (isTidy && run.ending && !ownEnding)) {
        if (ownEnding) return undefined;
        this.#note("info", `Waiting for a job in ${labelOf(this.#url)}`);
        await this.#nap();
        continue;
      }
      const depot = await this.#openDepot(session);
      if (!ownEnding) await this.#tidy(session, depot);
      isTidy = ending !== undefined;
      if (ending) this.#loss = undefined;
      if (ending && (ownEnding || !this.#goal.stays)) return await this.#goal.report(session, run, ending, depot.dir);
      if (ending) continue;
      ownEnding = await this.#work(session, run, depot);
    }
  }

  /** Gives an ending that is this worker's alone. */
  async #work(session: Session, run: SharedRun, depot: Depot): Promise<Ending | undefined> {
    // A newer bowerbird may have migrated it since this worker came.
    await hasCatalog(session.postgres, labelOf(this.#url));
    const shift = (this.#shift = await Shift.begin(session, run));
    if (!shift) return undefined;
    if (this.#loss) this.#note("warn", `This worker had to drop what it was doing (${this.#loss}), and is back.`);
    [this.#loss, this.#lastNote] = [undefined, ""];
    if (depot instanceof SharedDisk) depot.writer = shift.id;
    const ended = await workShift(session, shift, depot, this.#crew).catch(async (error: unknown) => {
      shift.noteFailure(error);
      // Others need not wait for the lease to lapse.
      if (!(error instanceof LostTouch)) await shift.leave(session, this.#crew.emit).catch(() => undefined);
      throw error;
    });
    if (ended === "interrupted" || ended === "disk-full") return { ended };
    if (ended) await endRun(session, run, { ended, ...(ended === "limit" && { limit: "--timelimit" }) });
    return undefined;
  }

  async #openDepot({ postgres }: Session): Promise<Depot> {
    const home = (await postgres.catalog().look(homeOf))!;
    const patience = { signal: AbortSignal.any([this.#signal, postgres.lost]), onWait: announceWaits(this.#crew.emit) };
    const depot = depotAt(home, this.#goal.dir, patience);
    if (!this.#signal.aborted) await requireMark(depot, home);
    return depot;
  }

  async #tidy({ postgres }: Session, depot: Depot): Promise<void> {
    const catalog = postgres.catalog();
    await removeRetired(catalog, depot);
    if (depot instanceof SharedDisk) await depot.tidy(() => catalog.look(() => idsOfShifts()));
  }

  #note(level: "warn" | "info" | "debug", message: string): void {
    if (message !== this.#lastNote) this.#crew.emit({ event: "note", level, message });
    this.#lastNote = message;
  }

  #nap(): Promise<void> {
    return sleep(LOOK_MS, this.#signal).catch(() => undefined);
  }
}
