import { hash } from "node:crypto";
import type { PlainCookie } from "../net/types.ts";
import type { Settings } from "../settings/types.ts";
import type { Database } from "./database.ts";
import type { Job, Jobs, Seed } from "./types.ts";

type JobRow = Omit<Job, "settings"> & { settings: string };

export function jobsIn(db: Database): Jobs {
  return {
    start: (command, targets, settings, staysInRound = false) =>
      db.write(() => {
        const urls = targets.map(({ url }) => withoutCredentials(url));
        const key = hash("sha256", [command, ...urls.toSorted()].join("\n"));
        const { id, round } = db.get<JobRow>(
          `insert into jobs (command, key, settings, round, finished) values (:command, :key, :settings, 1, 0)
           on conflict (key) do update set settings = :settings, round = round + ((finished or :changed) and not :staysInRound), finished = 0
           returning id, round`,
          {
            command,
            key,
            staysInRound,
            settings: JSON.stringify(settings),
            changed: choosesOtherwise(db, key, settings),
          },
        )!;
        for (const target of targets) addSeed(db, id, target);
        return { id, command, settings, round };
      }),

    unfinished: () =>
      db.read(() =>
        db
          .all<JobRow>(
            `select id, command, settings, round from jobs where not finished
             or id in (select job from pages where state = 'failed' and round = jobs.round)
             or id in (select job from pictures where state = 'failed' and round = jobs.round)
             or (command = 'mirror' and exists (select 1 from entry_totals where state = 'error' and round = jobs.round and count > 0))`,
          )
          .map((row) => ({ ...row, settings: JSON.parse(row.settings) as Settings })),
      ),

    seedsOf: ({ id }) =>
      db.read(() =>
        db.all<Seed>("select id, url, target, weight, landing from seeds where job = :id order by id", { id }),
      ),

    noteLanding: ({ id, landing }) =>
      db.write(() => void db.run("update seeds set landing = :landing where id = :id", { id, landing })),

    cookiesOf: ({ id }) =>
      db.read(
        () =>
          JSON.parse(
            db.get<{ cookies: string }>("select cookies from jobs where id = :id", { id })!.cookies,
          ) as PlainCookie[],
      ),

    saveCookies: ({ id }, cookies) =>
      db.writeSoon(
        () =>
          void db.run("update jobs set cookies = :cookies where id = :id", { id, cookies: JSON.stringify(cookies) }),
      ),
  };
}

export function addSeed(db: Database, job: number, { url, weight }: { url: URL; weight: number | undefined }): Seed {
  return db.get<Seed>(
    `insert into seeds (job, url, target, weight) values (:job, :url, :target, :weight)
     on conflict (job, url) do update set target = :target, weight = :weight returning id, url, target, weight, landing`,
    { job, url: withoutCredentials(url), target: url.href, weight },
  )!;
}

/** These decide which links and pictures are taken, so that what was done under other values must be looked at again. */
const CHOICES =
  /^(?:(?:min|max)(?:Width|Height|Area|Bytes|Pixels)|either|since|until|aspect|types|keepFurniture|scope|depth|include|exclude|sitemap|render|click|within|ignoreRobots|allowPrivate|weights|minEmbeddedBytes|onlySeedHosts|allowHosts|blockHosts|allowAdult)$/;

function choosesOtherwise(db: Database, key: string, settings: Settings): boolean {
  const stored = db.get<JobRow>("select settings from jobs where key = :key", { key });
  const choices = (all: object): string =>
    JSON.stringify(
      Object.entries(all)
        .filter(([name]) => CHOICES.test(name))
        .toSorted(([a], [b]) => a.localeCompare(b)),
    );
  return stored !== undefined && choices(JSON.parse(stored.settings) as object) !== choices(settings);
}

function withoutCredentials(url: URL): string {
  return Object.assign(new URL(url), { username: "", password: "" }).href;
}
