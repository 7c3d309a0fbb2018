import { hostname } from "node:os";
import type { Catalog } from "../../collection/catalog.ts";
import type { Tally } from "../../engine/events.ts";
import type { Emit } from "../../engine/run.ts";
import { UsageError } from "../../errors.ts";
import { sleep } from "../../net/waiting.ts";
import { headersIn, Secrets } from "../../settings/secrets.ts";
import { LostTouch, wasLeftIdle } from "../database/errors.ts";
import { disownWrites } from "../files/names.ts";
import { offersFor } from "./lanes.ts";
import { LEASE_SECONDS } from "./lease.ts";
import { PulseMeter } from "./pulse.ts";
import type { Lease, Turn } from "./queue.ts";
import { isUnderWay, lockRun, type SharedRun } from "./runs.ts";
import type { Session } from "./session.ts";
import { addShift, closeShift, cutOffShift, notePulse, removeShift } from "./shift-rows.ts";
import { noteOfFailure } from "./suspects.ts";

const BEAT_MS = 1000;
/** A worker gives up this much sooner than others may take its place. */
const SAFE_MS = LEASE_SECONDS * 1000 - 2000;

/**
 * A worker's unbroken time on a run. Its claims and its host slots bear its id, and last as long as its lease. Once
 * that is in doubt the shift is over, with all that it had under way, and the worker begins another.
 */
export class Shift {
  readonly id: number;
  readonly run: SharedRun;
  /** It takes no write once the shift is closed. */
  readonly catalog: Catalog;
  readonly turns = new Set<Turn>();
  /** The paths that were written to and not entered. */
  readonly unentered = new Set<string>();
  readonly #session: Session;
  readonly #lease: Lease;
  /** By both clocks: one stands still while the machine sleeps, and the other may be set back. */
  #renewedAt: readonly [number, number];
  #hasFallen = false;

  private constructor(session: Session, run: SharedRun, id: number, lease: Lease, at: readonly [number, number]) {
    [this.#session, this.run, this.id, this.#lease, this.#renewedAt] = [session, run, id, lease, at];
    this.catalog = session.postgres.catalog(`select fence(${id})`);
  }

  /** Undefined when the run has just ended. */
  static begin(session: Session, run: SharedRun): Promise<Shift | undefined> {
    return session.postgres.transaction(async (connection) => {
      const at = clocks();
      await connection.perform(lockRun(run.job.id));
      if (!(await connection.perform(isUnderWay(run)))) return undefined;
      const id = await connection.perform(addShift(run.job.id, `process ${process.pid} on ${hostname()}`));
      return new Shift(session, run, id, await session.queue.leaseShift(id, connection), at);
    });
  }

  readonly hasLease = (): boolean => this.#leaseLeft() > 0;

  readonly requireLease = (): void => {
    this.#severIfLapsed();
    this.#session.postgres.lost.throwIfAborted();
  };

  /** Renews the leases, and clears up after workers that have not, until `signal` aborts. */
  async keepUp(tally: Tally, emit: Emit, signal: AbortSignal): Promise<void> {
    const { postgres, queue } = this.#session;
    const stopped = AbortSignal.any([signal, postgres.lost]);
    const pulse = new PulseMeter(tally);
    // On a timer of its own, as the renewal may be what hangs.
    using _ = setInterval(() => this.#severIfLapsed(), BEAT_MS / 4);
    const beat = async (work: () => Promise<void>): Promise<void> => {
      while (!signal.aborted) {
        this.requireLease();
        await work();
        await sleep(BEAT_MS, stopped).catch(() => undefined);
      }
    };
    await Promise.all([
      // By itself, as it must not wait for any lock that the rest may meet.
      beat(async () => {
        const at = clocks();
        if (!(await queue.renewShift(this.#lease))) postgres.sever(new LostTouch("its lease lapsed"));
        else this.#renewedAt = at;
      }),
      beat(async () => {
        await queue.renewTurns(this.run.job.id, [...this.turns]);
        const taken = pulse.take(this.turns.size);
        await this.catalog.changeSoon(() => notePulse(this.id, taken));
        await clearLapsedShifts(this.#session, emit);
      }),
    ]);
  }

  /** A crash or a stall may be the doing of its work. A database or a store that is away is not. */
  noteFailure(error: unknown): void {
    this.#hasFallen =
      error instanceof LostTouch ? !this.hasLease() || wasLeftIdle(error) : !(error instanceof UsageError);
  }

  /** Gives back all that it holds, through a session that may be a later one. Nothing of it may be under way. */
  async leave(session: Session, emit: Emit): Promise<void> {
    await session.postgres.catalog().change(() => disownWrites(this.unentered));
    await session.queue.returnTurns(this.run.job.id, [...this.turns]);
    await dismiss(session, { ...this.#lease, shift: this.id }, this.#hasFallen, emit);
  }

  #severIfLapsed(): void {
    if (!this.hasLease()) this.#session.postgres.sever(new LostTouch(`it was out of touch for ${SAFE_MS / 1000} s`));
  }

  #leaseLeft(): number {
    const now = clocks();
    return SAFE_MS - Math.max(now[0] - this.#renewedAt[0], now[1] - this.#renewedAt[1]);
  }
}

async function clearLapsedShifts(session: Session, emit: Emit): Promise<void> {
  for (let lapsed; (lapsed = await session.queue.takeLapsedShift());) await dismiss(session, lapsed, true, emit);
}

async function dismiss(
  { postgres, queue }: Session,
  { shift, ...lease }: Lease & { shift: number },
  hasFallen: boolean,
  emit: Emit,
): Promise<void> {
  const ended = await postgres.transaction(async (connection) => {
    await connection.perform(cutOffShift(shift));
    const closed = await connection.perform(closeShift(shift, hasFallen));
    await connection.perform(removeShift(shift));
    if (closed) await queue.offer(closed.job.id, offersFor(closed.job, closed.woken), connection);
    await queue.endLease(lease, connection);
    return closed;
  });
  if (!ended) return;
  const secrets = new Secrets().addHeaders(headersIn(ended.job.settings));
  for (const url of ended.failed)
    emit(secrets.hideInFields({ event: "note", level: "warn", message: noteOfFailure(url) } as const));
}

function clocks(): [number, number] {
  return [performance.now(), Date.now()];
}
