import { all, type Catalog, get, lock, run, runEach, type Steps } from "../../collection/catalog.ts";
import { asKey } from "../../collection/dialects.ts";
import type { RobotsCopies } from "../../net/robots-cache.ts";
import { LOCK } from "../database/locks.ts";
import type { Share } from "./allot.ts";

/** Machines' clocks differ, so times travel as milliseconds from now. */
export type Waits = { readonly pause: number; readonly pace: number };

export type Route = { readonly route: string; readonly socket: string };

export type RouteState = { readonly now: number; readonly pause: number; readonly shares: readonly Share[] };

export function* waitsAt(socket: string): Steps<Waits> {
  const sql =
    "select paused_until - clock() as pause, next_page_at - clock() as pace from hosts where socket = :socket";
  return (yield* get<Waits>(sql, { socket: asKey(socket) })) ?? { pause: 0, pace: 0 };
}

export function pauseHost(socket: string, milliseconds: number): Steps<number> {
  return run(
    `insert into hosts (socket, paused_until) values (:socket, clock() + :milliseconds)
     on conflict (socket) do update set paused_until = greatest(hosts.paused_until, excluded.paused_until)`,
    { socket: asKey(socket), milliseconds },
  );
}

/** Takes the host's next page for now, and gives 0. If it is too early, gives how long to wait. */
export function* bookPage(socket: string, milliseconds: number): Steps<number> {
  const booked = yield* run(
    `insert into hosts (socket, next_page_at) values (:socket, clock() + :milliseconds)
     on conflict (socket) do update set next_page_at = clock() + :milliseconds where hosts.next_page_at <= clock()`,
    { socket: asKey(socket), milliseconds },
  );
  return booked > 0 ? 0 : Math.max(1, (yield* waitsAt(socket)).pace);
}

export function lockRoutes(routes: readonly Route[]): Steps<void> {
  const inOrder = routes.toSorted((a, b) => (a.route < b.route ? -1 : 1));
  return lock(`select pg_advisory_xact_lock(${LOCK.host}, hashtext(:route))`, inOrder.map(keysOf));
}

export function* statesOf(routes: readonly Route[]): Steps<RouteState[]> {
  const rows = yield* all<Omit<RouteState, "shares"> & { shares: string | null }>(
    `select clock() as now, coalesce((select paused_until - clock() from hosts where socket = asked.socket), 0) as pause,
       (select json_agg(shares) from shares where route = asked.route) as shares
     from rows from (json_to_recordset(:routes) as (route text, socket text)) with ordinality as asked order by ordinality`,
    { routes: JSON.stringify(routes.map(keysOf)) },
  );
  return rows.map((row) => ({ ...row, shares: JSON.parse(row.shares ?? "[]") as Share[] }));
}

export function* noteShares(shares: readonly (Share & Route)[]): Steps<void> {
  const rows = Map.groupBy(
    shares.map((share) => ({ ...share, ...keysOf(share) })),
    ({ held, wanted }) => held + wanted > 0,
  );
  yield* runEach("delete from shares where route = :route and shift = :shift", rows.get(false) ?? []);
  yield* runEach(
    `insert into shares values (:route, :shift, :held, :wanted, :since)
     on conflict (route, shift) do update set held = :held, wanted = :wanted, since = :since`,
    rows.get(true) ?? [],
  );
}

/** How many of a job's shifts have any host's slots. */
export function* countBusy(job: number): Steps<number> {
  const sql = "select count(distinct shift) as n from shares join shifts on id = shift where job = :job";
  return (yield* get<{ n: number }>(sql, { job }))!.n;
}

export function robotsCopies(catalog: Catalog, job: number): RobotsCopies {
  return {
    get: (key) =>
      catalog.look(() =>
        get("select text, clock() - read_at as age from robots where job = :job and key = :key", {
          job,
          key: asKey(key),
        }),
      ),
    async set(key, text) {
      await catalog.changeSoon(() =>
        run(
          `insert into robots values (:job, :key, :text, clock())
           on conflict (job, key) do update set text = :text, read_at = excluded.read_at`,
          { job, key: asKey(key), text },
        ),
      );
    },
  };
}

function keysOf({ route, socket }: Route): Route {
  return { route: asKey(route), socket: asKey(socket) };
}
