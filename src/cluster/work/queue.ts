import { type JobAttempt, PgBoss } from "pg-boss";
import type { Connection } from "../database/connection.ts";
import { type Postgres, SCHEMA } from "../database/postgres.ts";
import { LEASE_SECONDS } from "./lease.ts";

const SHIFTS = "shifts";
/** pg-boss's longest: only silence should end a lease. */
const FORTNIGHT = 14 * 86_400;
const LEASED = { heartbeatSeconds: LEASE_SECONDS, expireInSeconds: FORTNIGHT, retryLimit: 2 ** 30 };
/** Pictures come first, or pages would outrun them. Help is for a host that has a worker, from one with room to spare. */
const PRIORITY = { help: 0, pages: 1, pictures: 2 };

export type Need = keyof typeof PRIORITY;

export type Lease = JobAttempt;

export type Turn = Lease & { readonly origin: string };

/** A call for a turn at an origin, and what for. `most` is how many may have one at once. */
export type Offer = { readonly origin: string; readonly need: Need; readonly most: number; readonly inMs?: number };

const turnsOf = (job: number): string => `turns-${job}`;
const groupOf = (origin: string): string => origin || "none";

/** All that we ask of pg-boss. A job's queue holds turns at hosts, and one more holds a lease for each shift. */
export class Queue implements AsyncDisposable {
  readonly #boss: PgBoss;

  private constructor(boss: PgBoss) {
    this.#boss = boss;
  }

  static async open(postgres: Postgres, onError: (error: Error) => void): Promise<Queue> {
    const boss = new PgBoss({
      db: { executeSql: (text, values) => postgres.executeSql(text, values) },
      schema: `${SCHEMA}_queue`,
      schedule: false,
      registerInstance: false,
      openTelemetry: { enabled: false },
      // How soon a lapsed lease is noticed. Any worker may be the one to look.
      superviseIntervalSeconds: 2,
      monitorIntervalSeconds: 2,
      monitorVacuum: false,
      // A rebuild waits for other transactions, and our sessions give up on a lock at once.
      reindex: false,
    });
    boss.on("error", onError);
    await using undo = new AsyncDisposableStack();
    const queue = undo.use(new Queue(boss));
    // Of two workers that install its tables at once, one may fail.
    await boss.start({ attempts: 2 });
    await boss.createQueue(SHIFTS, LEASED);
    undo.move();
    return queue;
  }

  /** At most one call for each origin and need is waiting. The catalog knows how much work there is. */
  addQueueFor(job: number): Promise<void> {
    return this.#boss.createQueue(turnsOf(job), { ...LEASED, policy: "short" });
  }

  async offer(job: number, offers: readonly Offer[], db?: Connection): Promise<void> {
    if (offers.length === 0) return;
    const jobs = offers.map(({ origin, need, most, inMs = 0 }) => ({
      data: { origin },
      singletonKey: `${need} ${origin}`,
      priority: PRIORITY[need],
      group: { id: groupOf(origin), tier: String(most) },
      startAfter: `${Math.round(Math.max(0, inMs))} milliseconds`,
    }));
    await this.#boss.insert(turnsOf(job), jobs, { db });
  }

  /** `tiers` are the values that an offer's `most` can have. */
  async takeTurns(
    job: number,
    wish: { count: number; atLeast: Need; notAt: readonly string[]; tiers: readonly number[] },
  ): Promise<Turn[]> {
    const jobs = await this.#boss.fetch<{ origin: string }>(turnsOf(job), {
      batchSize: wish.count,
      ignoreGroups: wish.notAt.map(groupOf),
      groupConcurrency: { default: 1, tiers: Object.fromEntries(wish.tiers.map((most) => [most, most])) },
      minPriority: PRIORITY[wish.atLeast],
    });
    return jobs.map(({ id, retryCount, data }) => ({ id, retryCount, origin: data.origin }));
  }

  async endTurns(job: number, turns: readonly Turn[]): Promise<void> {
    if (turns.length > 0) await this.#boss.deleteJob(turnsOf(job), [...turns]);
  }

  /** Deletes waiting calls of this need and of lesser ones, also those that are not due. */
  async discardCalls(job: number, upTo: Need): Promise<void> {
    const calls = await this.#boss.fetch(turnsOf(job), {
      batchSize: 1000,
      maxPriority: PRIORITY[upTo],
      ignoreStartAfter: true,
    });
    if (calls.length > 0) await this.#boss.deleteJob(turnsOf(job), calls);
  }

  /** Has them handed out again. */
  async returnTurns(job: number, turns: readonly Turn[]): Promise<void> {
    if (turns.length > 0) await this.#boss.fail(turnsOf(job), [...turns]);
  }

  /** Whether any is waiting or under way. */
  async hasTurns(job: number, db?: Connection): Promise<boolean> {
    return (await this.#boss.findJobs(turnsOf(job), { limit: 1, db })).length > 0;
  }

  async dropTurns(job: number, db: Connection): Promise<void> {
    for (;;) {
      const ids = (await this.#boss.findJobs(turnsOf(job), { db })).map(({ id }) => id);
      if (ids.length === 0) return;
      await this.#boss.deleteJob(turnsOf(job), ids, { db });
    }
  }

  /** Sent and fetched in one transaction, so that no other worker sees it until it lapses. Its priority picks it out. */
  async leaseShift(shift: number, db: Connection): Promise<Lease> {
    await this.#boss.send(SHIFTS, { shift }, { priority: shift, db });
    const [lease] = await this.#boss.fetch(SHIFTS, { minPriority: shift, maxPriority: shift, db });
    return { id: lease!.id, retryCount: lease!.retryCount };
  }

  /** False when it has lapsed. */
  async renewShift(lease: Lease): Promise<boolean> {
    return ((await this.#boss.touch(SHIFTS, lease)) as { affected: number }).affected > 0;
  }

  async renewTurns(job: number, turns: readonly Turn[]): Promise<void> {
    if (turns.length > 0) await this.#boss.touch(turnsOf(job), [...turns]);
  }

  /** pg-boss retries a lapsed lease, and whoever gets it clears up after that shift. */
  async takeLapsedShift(): Promise<(Lease & { shift: number }) | undefined> {
    const [lapsed] = await this.#boss.fetch<{ shift: number }>(SHIFTS);
    return lapsed && { id: lapsed.id, retryCount: lapsed.retryCount, shift: lapsed.data.shift };
  }

  async endLease({ id }: Lease, db: Connection): Promise<void> {
    await this.#boss.deleteJob(SHIFTS, id, { db });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#boss.stop({ graceful: false });
  }
}
