import { addAbortListener } from "node:events";
import { jobsIn } from "../../collection/jobs.ts";
import { BarringNet } from "../../engine/barring-net.ts";
import type { Hooks } from "../../engine/context.ts";
import type { Report } from "../../engine/events.ts";
import { readInputs } from "../../engine/inputs.ts";
import { announceWaits, type Emit } from "../../engine/run.ts";
import { Stopper } from "../../engine/stopper.ts";
import type { Tallies } from "../../engine/tallies.ts";
import { Turns } from "../../engine/turns.ts";
import { type BackEnd, work } from "../../engine/work.ts";
import { RateLimit } from "../../net/rate-limit.ts";
import { type Options, resolveSettings } from "../../settings/resolve.ts";
import { headersIn, Secrets } from "../../settings/secrets.ts";
import type { Depot } from "../files/depot.ts";
import { sharedHoldings } from "../files/holdings.ts";
import { scratchFolder } from "../files/scratch.ts";
import { SharedStore } from "../files/store.ts";
import { robotsCopies } from "../hosts/host-rows.ts";
import { SharedHosts } from "../hosts/shared-hosts.ts";
import { CookieExchange } from "./cookies.ts";
import { sharedFrontier } from "./frontier.ts";
import { withCopies } from "./inputs.ts";
import { countOutcome, SharedLimits } from "./limits.ts";
import { SharedOrder } from "./order.ts";
import { paced } from "./pace.ts";
import type { Session } from "./session.ts";
import type { Shift } from "./shift.ts";

/** What one worker brings to each of its shifts. */
export type Crew = {
  /** The settings that are this machine's own. */
  readonly own: Pick<Options, "browser" | "sandbox" | "concurrency">;
  readonly hooks: Pick<Hooks, "signal" | "visit">;
  readonly tallies: Tallies;
  readonly emit: Emit;
};

/** Runs the engine on the cluster's back end. Gives why it stopped, unless that was the end of the run. */
export async function workShift(
  session: Session,
  shift: Shift,
  depot: Depot,
  crew: Crew,
): Promise<Report["ended"] | undefined> {
  const { catalog, hasLease, requireLease, unentered } = shift;
  const { hooks, tallies } = crew;
  const { timelimit, maxErrors } = shift.run.job.settings;
  const secondsLeft = timelimit > 0 ? Math.max(Number.MIN_VALUE, timelimit - shift.run.seconds) : 0;
  using stopper = new Stopper({ timelimit: secondsLeft }, hooks.signal);
  const { signal } = stopper.controller;
  let failure: { error: unknown } | undefined;
  const fail = (error: unknown): void => {
    failure ??= { error };
    stopper.controller.abort(error);
  };
  using _ = addAbortListener(session.postgres.lost, () => fail(session.postgres.lost.reason));
  {
    // The lease outlasts the last request and the last write.
    await using upkeep = new AsyncDisposableStack();
    const done = new AbortController();
    const keepingUp = shift.keepUp(tallies.total, crew.emit, done.signal).catch(fail);
    upkeep.defer(() => (done.abort(), keepingUp));

    await using scratch = await scratchFolder();
    const stored = await withCopies(catalog, shift.run.job, scratch.path);
    const settings = {
      ...resolveSettings(stored.command, { ...stored.settings, ...crew.own, dir: undefined }),
      dir: depot.dir,
    };
    const job = { ...stored, settings };
    const secrets = new Secrets().addHeaders(headersIn(settings));
    const emit: Emit = (event) => crew.emit(secrets.hideInFields(event));
    const inputs = await readInputs(settings);
    const jobs = jobsIn(catalog);
    const seeds = new Map((await jobs.seedsOf(job)).map((seed) => [seed.id, seed]));

    const rate = new RateLimit(settings.limitRate);
    const shares = { catalog, shift: shift.id, job: job.id, rate: settings.limitRate > 0 ? rate : undefined };
    await using hosts = new SharedHosts({ ...shares, hasLease, onError: fail });
    const shared = { hosts, rate, robots: robotsCopies(catalog, job.id) };
    await using net = new BarringNet(settings, { onWait: announceWaits(emit), shared }, inputs.bars);
    const cookies = new CookieExchange(catalog, job.id, net.cookies);
    await cookies.pull();

    const limits = new SharedLimits(job, (hasFailed) => {
      const counting = catalog.changeSoon(() => countOutcome(job.id, hasFailed));
      counting.then((errors) => errors >= maxErrors && stopper.stop("max-errors"), fail);
    });
    const holdings = sharedHoldings(shift, limits);
    const store = new SharedStore({ catalog, holdings, depot, scratch: scratch.path, unentered, requireLease });
    const backEnd: BackEnd = {
      seeds,
      jobs: { ...jobs, saveCookies: () => cookies.push() },
      frontier: sharedFrontier({ shift, limits, cookies, seeds, removeRetired: () => store.removeRetired() }),
      holdings,
      store,
      net,
      limits,
      open(context) {
        const pace = paced({ catalog, hosts, settings, signal });
        const inner = new Turns(context, false);
        return Promise.resolve(new SharedOrder({ session, shift, limits, context, inner, pace }));
      },
    };
    await work({ job, inputs, hooks, tallies, emit }, backEnd, stopper).catch((error: unknown) => {
      // After a long pause, anything may fail first.
      requireLease();
      throw error;
    });
  }
  if (failure && !stopper.ended) throw failure.error;
  return stopper.ended;
}
