import { all, get, type Steps } from "../collection/catalog.ts";
import { keyOfPage } from "../collection/page-rows.ts";
import type { Reason } from "../reasons.ts";
import { oneOf } from "../settings/wording.ts";
import type { Settings } from "../settings/types.ts";
import { rulingOf } from "./ruling.ts";
import { trailTo } from "./trail.ts";
import type { PageStory, Ruling } from "./types.ts";

type PageRow = {
  id: number;
  url: string;
  via: number | null;
  depth: number;
  state: string;
  reason: Reason | null;
  detail: string | null;
  way: string | null;
  landing: string | null;
  title: string | null;
  seedUrl: string;
  settings: string;
};

const PAGE = `select pages.*, seeds.url as "seedUrl", settings
  from pages join seeds on seeds.id = seed join jobs on jobs.id = pages.job`;

const STATUSES: Record<string, PageStory["status"]> = {
  done: "read",
  left: "left-out",
  skipped: "skipped",
  failed: "failed",
};

export function* pageStories(url: string): Steps<PageStory[]> {
  const rows = yield* all<PageRow>(
    `${PAGE} where pages.job in (select id from jobs) and pages.key = :key order by pages.job`,
    {
      key: keyOfPage(url),
    },
  );
  const stories: PageStory[] = [];
  for (const row of rows) {
    // The end of a redirect was read under the URL that led to it.
    const read =
      row.detail === "landing" ? (yield* get<PageRow>(`${PAGE} where pages.id = :via`, { via: row.via }))! : row;
    stories.push({
      kind: "page",
      url: row.url,
      status: STATUSES[read.state] ?? "pending",
      ruling: read.state === "left" ? whyLeftOut(read) : rulingOf(read.reason, read.detail),
      trail: yield* trailTo(row.id),
      title: read.title,
      redirectedTo: read.landing === row.url ? null : read.landing,
      rendered: read.way === "lean" || read.way === "reference",
      pictures: yield* picturesOf(read.id),
    });
  }
  return stories;
}

/** A link that was not followed stores only its reason, so the values come from its job. */
function whyLeftOut({ reason, url, depth, seedUrl, settings }: PageRow): Ruling | null {
  const job = JSON.parse(settings) as Settings;
  switch (reason) {
    case "too-deep":
      return { ...rulingOf(reason, `at depth ${depth}, and the limit is ${job.depth}`)!, flag: `--depth ${depth}` };
    case "out-of-scope": {
      const wider = job.scope === "auto" && new URL(url).host === new URL(seedUrl).host ? "host" : "any";
      const flag = job.scope === "any" ? null : `--scope ${wider}`;
      return { ...rulingOf(reason, `the scope is "${job.scope}", from ${seedUrl}`)!, flag };
    }
    case "excluded":
      return rulingOf(reason, `it matches ${oneOf(job.exclude)}`);
    case "not-included":
      return rulingOf(reason, `it would have to match ${oneOf(job.include)}`);
    default:
      return rulingOf(reason);
  }
}

function* picturesOf(page: number): Steps<PageStory["pictures"]> {
  const rows = yield* all<{ status: "kept" | "pending" | "skipped" | "failed"; cause: Reason | null; count: number }>(
    `select case when state = 'done' then 'kept' when state in ('skipped', 'failed') then state else 'pending' end as status,
         case when state in ('skipped', 'failed') then reason end as cause, count(*) as count
       from pictures where page = :page group by status, cause order by count desc, status, cause`,
    { page },
  );
  return rows.map(({ status, cause, count }) => ({ status, ruling: rulingOf(cause), count }));
}
