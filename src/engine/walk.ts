import { LRUCache } from "lru-cache";
import type { Lottery, Pool, Ticket, WalkProgress } from "../collection/types.ts";
import type { Strategy } from "../strategies/types.ts";
import type { JobContext } from "./context.ts";
import { Quota } from "./quota.ts";
import type { Order, Start, Work } from "./scheduler.ts";

/** Under a quota, a picture that is due waits for no more pages than this, however few pictures there are. */
const MOST_PAGES_PER_PICTURE = 30;
const LONG_SLEEP_MS = 30_000;
/** A host's usual pace is not worth a message. */
const NOTABLE_HOST_WAIT_MS = 1000;

type Rules = NonNullable<Strategy["walk"]>;
type Step = { readonly pool: Pool; readonly ticket: Ticket };
type Wait = { readonly for: string; readonly until: number };

/** One page or picture at a time, each drawn by lot, with the strategy's sleeps between them. */
export class Walk implements Order {
  readonly #context: JobContext;
  readonly #lottery: Lottery;
  readonly #rules: Rules;
  readonly #progress: WalkProgress;
  readonly #quota: Quota | undefined;
  /** The seeds that have reached a limit of their own. */
  readonly #closed: Record<Pool, number[]> = { pages: [], pictures: [] };
  readonly #hostReadyAt = new LRUCache<string, number>({ max: 10_000 });
  #next: Step | undefined;
  #sleep: Wait = { for: "", until: 0 };
  #isBusy = false;
  #hasAnnounced = false;
  #pagesSincePicture = 0;

  constructor(context: JobContext, lottery: Lottery, rules: Rules, progress: WalkProgress) {
    [this.#context, this.#lottery, this.#rules, this.#progress] = [context, lottery, rules, progress];
    this.#quota = rules.pace.daily > 0 ? new Quota(rules.pace, lottery, progress, rules.random) : undefined;
  }

  async startDue(work: Work, start: Start): Promise<number> {
    if (this.#isBusy) return Infinity;
    // Drawn before the sleep, so that a walk with nothing left ends at once.
    const step = (this.#next ??= await this.#draw());
    if (!step) return Infinity;
    const wait = await this.#waitFor(step, work);
    if (wait.until > Date.now()) {
      await this.#announce(wait, work);
      return wait.until;
    }
    [this.#next, this.#isBusy, this.#hasAnnounced] = [undefined, true, false];
    start(this.#take(step, work).finally(() => (this.#isBusy = false)));
    return Infinity;
  }

  async #draw(): Promise<Step | undefined> {
    const { limits, emit } = this.#context;
    const { odds, random } = this.#rules;
    if (limits.isFull) return undefined;
    const page = limits.isOutOfVisits ? undefined : await this.#drawFrom("pages", (seed) => limits.mayVisit(seed));
    const picture = await this.#drawFrom("pictures", (seed) => limits.roomForFiles(seed) > 0);
    if (!page || !picture) return page ?? picture;
    const waiting = await this.#lottery.countPictures(odds.enough);
    const isOverdue =
      this.#pagesSincePicture >= MOST_PAGES_PER_PICTURE && ((await this.#quota?.dueAt()) ?? Infinity) <= Date.now();
    const chance = isOverdue ? 1 : odds.ofPicture(waiting);
    const count = `${waiting}${waiting === odds.enough ? " or more" : ""}`;
    emit({ event: "note", level: "debug", message: `${count} images wait: the chance of one is ${chance.toFixed(3)}` });
    return random(`pool ${this.#progress.steps}`) < chance ? picture : page;
  }

  async #drawFrom(pool: Pool, isOpen: (seed: number) => boolean): Promise<Step | undefined> {
    for (;;) {
      const ticket = await this.#lottery.next(pool, this.#rules.random, this.#closed[pool]);
      if (!ticket || isOpen(ticket.seed)) return ticket && { pool, ticket };
      this.#closed[pool].push(ticket.seed);
    }
  }

  async #waitFor({ pool, ticket: { origin } }: Step, work: Work): Promise<Wait> {
    const quotaAt = (await this.#quota?.dueAt()) ?? 0;
    const other =
      pool === "pages"
        ? { for: origin, until: Math.max(this.#hostReadyAt.get(origin) ?? 0, work.pausedUntil(origin)) }
        : { for: `the next of ${this.#rules.pace.daily} pictures a day`, until: quotaAt };
    return other.until > this.#sleep.until ? other : this.#sleep;
  }

  async #announce(wait: Wait, work: Work): Promise<void> {
    if (this.#hasAnnounced) return;
    this.#hasAnnounced = true;
    const length = wait.until - Date.now();
    if (length >= LONG_SLEEP_MS) await work.rest();
    if (wait === this.#sleep || length >= NOTABLE_HOST_WAIT_MS)
      this.#context.emit({ event: "waiting", for: wait.for, until: new Date(wait.until).toISOString() });
  }

  async #take(step: Step, work: Work): Promise<void> {
    const { tallies, limits, net } = this.#context;
    const before = { saved: tallies.total.saved, answers: net.answers, failures: limits.errorsInARow };
    await this.#lottery.take(step.pool, step.ticket);
    try {
      await (step.pool === "pages" ? this.#visit(step.ticket, work) : this.#collect(step.ticket, work));
    } finally {
      const saved = Math.max(0, tallies.total.saved - before.saved);
      if (saved > 0) this.#pagesSincePicture = 0;
      this.#quota?.count(saved);
      this.#progress.steps++;
      await this.#lottery.noteProgress(this.#progress);
    }
    const failures = limits.errorsInARow;
    // What robots.txt or the catalog has settled troubled no server.
    if (net.answers === before.answers && failures <= before.failures) return;
    const sleep = this.#rules.pace.sleep(failures, this.#rules.random(`sleep ${this.#progress.steps}`));
    const after = failures > 0 ? ` after ${failures} ${failures === 1 ? "failure" : "failures in a row"}` : "";
    this.#sleep = { for: `the next step${after}`, until: Date.now() + sleep };
  }

  async #visit(ticket: Ticket, work: Work): Promise<void> {
    const page = await this.#context.frontier.claimPage(ticket, ticket.id);
    if (!page) return;
    this.#context.limits.countVisit(page.seed, 1);
    this.#pagesSincePicture++;
    const delay = (await work.delayFor(page)) ?? 0;
    this.#hostReadyAt.set(page.origin, Date.now() + delay * 1000);
    await work.visit(page, false);
  }

  async #collect(ticket: Ticket, work: Work): Promise<void> {
    for (const picture of await this.#context.frontier.claimPictures(ticket, 1, ticket.id)) await work.collect(picture);
  }
}
