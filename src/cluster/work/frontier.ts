import PQueue from "p-queue";
import { get, type Steps } from "../../collection/catalog.ts";
import { claimsOn } from "../../collection/claims.ts";
import { frontierOf } from "../../collection/frontier.ts";
import type { Frontier, Seed } from "../../collection/types.ts";
import { holdFiles, noteBeside } from "../files/holdings.ts";
import { giveUpNames } from "../files/names.ts";
import type { CookieExchange } from "./cookies.ts";
import type { SharedLimits } from "./limits.ts";
import type { Shift } from "./shift.ts";

type Parts = {
  readonly shift: Shift;
  readonly limits: SharedLimits;
  readonly cookies: CookieExchange;
  readonly seeds: ReadonlyMap<number, Seed>;
  readonly removeRetired: () => Promise<void>;
};

/** The catalog's own queue, with what each claim and each result must carry between workers. */
export function sharedFrontier({ shift, limits, cookies, seeds, removeRetired }: Parts): Frontier {
  const { catalog } = shift;
  const claims = claimsOn(shift.run.job, shift.id);
  const landed = new Set<number>();
  const lines = new Map<string | number, PQueue>();

  /** Results that would wait for each other's rows wait here, where they hold no connection. */
  async function record<T>(line: string | number, work: () => Steps<T>): Promise<T> {
    await cookies.push();
    const queue = lines.getOrInsertComputed(line, () => new PQueue({ concurrency: 1 }));
    try {
      return await queue.add(() => catalog.changeSoon(work));
    } finally {
      if (queue.size + queue.pending === 0) lines.delete(line);
    }
  }

  return {
    ...frontierOf(catalog, shift.run.job),

    async claimPage(lane) {
      const page = await catalog.changeSoon(function* () {
        yield* limits.count(lane.seed);
        const claimed = limits.mayVisit(lane.seed) ? yield* claims.claimPage(lane) : undefined;
        if (claimed) yield* limits.count(lane.seed, { visits: 1 });
        return claimed;
      });
      if (!page) return undefined;
      // Where its seed has redirected to decides the scope, and another worker may have found that out.
      if (page.role !== "seed" && !landed.has(page.seed)) {
        const sql = "select landing from seeds where id = :seed";
        seeds.get(page.seed)!.landing = (await catalog.look(() => get<Seed>(sql, { seed: page.seed })))!.landing;
        landed.add(page.seed);
      }
      await cookies.pull();
      return page;
    },

    async claimPictures(lane, count) {
      const pictures = await catalog.changeSoon(() => claims.claimPictures(lane, count));
      if (pictures.length > 0) await cookies.pull();
      return pictures;
    },

    addLinks: (page, links) => record(page.origin, () => claims.addLinks(page, links)),

    postpone: (picture, page) => record(picture.page, () => claims.postpone(picture, page)),

    completePage: (page, result) =>
      record(page.origin, function* () {
        const woken = yield* claims.completePage(page, result);
        if (limits.wasNoVisit(page)) yield* limits.count(page.seed, { visits: -1 });
        return woken;
      }),

    async completePicture(picture, result) {
      const files = [...new Set(result.verdicts.flatMap(({ file }) => file ?? []))];
      const { woken, givenUp } = await record(picture.page, function* () {
        yield* holdFiles(files);
        yield* noteBeside(picture.page, files);
        const woken = yield* claims.completePicture(picture, result);
        return { woken, givenUp: yield* giveUpNames("picture = :id", { id: picture.id }) };
      });
      if (givenUp > 0) await removeRetired();
      return woken;
    },
  };
}
