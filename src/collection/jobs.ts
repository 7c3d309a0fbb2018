import { hash } from "node:crypto";
import type { PlainCookie } from "../net/types.ts";
import type { Settings } from "../settings/types.ts";
import { all, bound, type Catalog, get, getEach, run, type Steps } from "./catalog.ts";
import { either } from "./dialects.ts";
import type { Job, Jobs, Seed, Target } from "./types.ts";

type JobRow = Omit<Job, "settings"> & { settings: string };

export function jobsIn(catalog: Catalog): Jobs {
  return {
    ...bound(catalog.change, { start: startJob, noteLanding }),
    ...bound(catalog.look, { unfinished, seedsOf, cookiesOf }),
    ...bound(catalog.changeSoon, { saveCookies }),
  };
}

export function keyOfJob(command: string, targets: readonly Target[]): string {
  return hash("sha256", [command, ...targets.map(({ url }) => withoutCredentials(url)).toSorted()].join("\n"));
}

export function* startJob(
  command: string,
  targets: readonly Target[],
  settings: Settings,
  staysInRound = false,
): Steps<Job> {
  const key = keyOfJob(command, targets);
  const [stored] = yield* jobsWhere("key = :key", { key });
  const changed = stored !== undefined && choicesIn(stored.settings) !== choicesIn(settings);
  const { id, round } = (yield* get<JobRow>(
    `insert into jobs (command, key, settings, round, finished) values (:command, :key, :settings, 1, 0)
     on conflict (key) do update set settings = :settings, finished = 0,
       round = jobs.round + case when (jobs.finished = 1 or :changed = 1) and :staysInRound = 0 then 1 else 0 end
     returning id, round`,
    { command, key, staysInRound, settings: JSON.stringify(settings), changed },
  ))!;
  yield* addSeeds(id, targets);
  return { id, command, settings, round };
}

export function* jobsWhere(where: string, values: Record<string, string | number> = {}): Steps<Job[]> {
  const rows = yield* all<JobRow>(`select id, command, settings, round from jobs where ${where} order by id`, values);
  return rows.map((row) => ({ ...row, settings: JSON.parse(row.settings) as Settings }));
}

function unfinished(): Steps<Job[]> {
  return jobsWhere(
    `finished = 0
     or id in (select job from pages where state = 'failed' and round = jobs.round)
     or id in (select job from pictures where state = 'failed' and round = jobs.round)
     /* sqlite: or (command = 'mirror' and exists (select 1 from entry_totals where state = 'error' and round = jobs.round and count > 0)) */`,
  );
}

export function seedsOf({ id }: Job): Steps<Seed[]> {
  return all<Seed>("select id, url, target, weight, landing from seeds where job = :id order by id", { id });
}

function* noteLanding({ id, landing }: Seed): Steps<void> {
  yield* run("update seeds set landing = :landing where id = :id", { id, landing });
}

function* cookiesOf({ id }: Job): Steps<PlainCookie[]> {
  const row = yield* get<{ cookies: string }>("select cookies from jobs where id = :id", { id });
  return JSON.parse(row!.cookies) as PlainCookie[];
}

function* saveCookies({ id }: Job, cookies: readonly PlainCookie[]): Steps<void> {
  yield* run("update jobs set cookies = :cookies where id = :id", { id, cookies: JSON.stringify(cookies) });
}

export function* addSeeds(job: number, targets: readonly Target[]): Steps<Seed[]> {
  const seeds = yield* getEach<Seed>(
    `insert into seeds (job, url, target, weight) values (:job, :url, :target, :weight)
     on conflict (job, ${either("url", "md5(url)")}) do update set target = :target, weight = :weight
     returning id, url, target, weight, landing`,
    targets.map(({ url, weight }) => ({ job, url: withoutCredentials(url), target: url.href, weight })),
  );
  return seeds as Seed[];
}

/** These decide which links and pictures are taken, so that what was done under other values must be looked at again. */
const CHOICES =
  /^(?:(?:min|max)(?:Width|Height|Area|Bytes|Pixels)|either|since|until|aspect|types|keepFurniture|scope|depth|include|exclude|sitemap|render|click|within|ignoreRobots|allowPrivate|weights|minEmbeddedBytes|onlySeedHosts|allowHosts|blockHosts|allowAdult)$/;

function choicesIn(settings: Settings): string {
  return JSON.stringify(
    Object.entries(settings)
      .filter(([name]) => CHOICES.test(name))
      .toSorted(([a], [b]) => a.localeCompare(b)),
  );
}

function withoutCredentials(url: URL): string {
  return Object.assign(new URL(url), { username: "", password: "" }).href;
}
