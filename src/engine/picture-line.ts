import type { FileStore } from "../collection/file-store.ts";
import type { ClaimedPage, ClaimedPicture, Holdings } from "../collection/types.ts";
import type { Size } from "../images/types.ts";
import { Collector } from "../pictures/collector.ts";
import { Downloads } from "../pictures/downloads.ts";
import { Guesses } from "../pictures/guesses.ts";
import { Keeper, type KeeperHooks } from "../pictures/keeper.ts";
import { Notices } from "../pictures/notices.ts";
import { Trust } from "../pictures/trust.ts";
import { isMiss } from "../pictures/types.ts";
import { compilePatterns } from "../settings/patterns.ts";
import { hasPeriod, judgeDate } from "../settings/period.ts";
import { RANK } from "../strategies/types.ts";
import type { JobContext } from "./context.ts";

export type PictureLine = {
  readonly downloads: Downloads;
  readonly guesses: Guesses;
  collect(this: void, picture: ClaimedPicture): Promise<void>;
  /** The size of an image that `page` displays, for no more than its first bytes. */
  measure(this: void, url: string, page: ClaimedPage): Promise<Size | undefined>;
};

/** Wires up the way from a queued picture to a file, and reports what comes of each. */
export function pictureLine(context: JobContext, holdings: Holdings, store: FileStore): PictureLine {
  const { settings, net, frontier, tallies, limits, emit, wake, signal } = context;
  const placeOf = ({ seed, homeUrl }: ClaimedPicture): { seed: string; page: string } => ({
    seed: context.seed(seed).url,
    page: homeUrl,
  });
  const hooks: KeeperHooks = {
    hasRoom: ({ seed }) => limits.roomForFiles(seed) > 0,
    onSaved(file, picture) {
      const { url, path, bytes, type, width, height } = file;
      tallies.saved(picture.seed, file);
      emit({ event: "saved", url, path, bytes, type, width, height, ...placeOf(picture) });
    },
    onReplaced(file, by) {
      tallies.removed(file);
      emit({ event: "replaced", path: file.path, by: by?.path ?? "" });
    },
  };
  const keeper = new Keeper({ settings, holdings, store }, hooks);
  const notices = new Notices(holdings, keeper, async (sha256) => {
    const { files, woken } = await holdings.markNotice(sha256);
    await store.removeRetired();
    for (const file of files) hooks.onReplaced(file, undefined);
    wake(woken);
  });
  const downloads = new Downloads(net, settings, store, holdings);
  const guesses = new Guesses(settings.originals);
  const workshop = {
    settings,
    holdings,
    store,
    downloads,
    guesses,
    notices,
    trust: new Trust(),
    isExcluded: compilePatterns(settings.exclude),
    rulesOut: async ({ found, page }: ClaimedPicture) =>
      hasPeriod(settings) ? judgeDate(found.date ?? (await holdings.thumbnailDate(page)), settings) : undefined,
  };
  const collector = new Collector(workshop, keeper, frontier, (url, depth) => ({
    url,
    depth,
    role: "offer",
    rank: RANK.offer,
  }));

  async function collect(picture: ClaimedPicture): Promise<void> {
    const {
      woken,
      result,
      url = "",
      duplicateOf,
    } = await collector.collect(picture, await context.accessOf(picture.seed), signal);
    for (const each of woken) wake(each);
    if (!result) return;
    if (duplicateOf) {
      tallies.count(picture.seed, "duplicates");
      emit({ event: "duplicate", url, path: duplicateOf.path, ...placeOf(picture) });
    }
    const { state, refusal, verdicts } = result;
    // A URL that the page never used, and that leads to no image, is no news to anyone.
    const isSilent = picture.found.doubtful && verdicts.every(({ measure }) => !measure);
    if (state !== "done" && refusal && !isSilent) {
      if (picture.found.isTarget && state === "failed") tallies.of(picture.seed).problem = refusal;
      tallies.miss(picture.seed, state, refusal);
      emit({ event: state, kind: "image", url, ...placeOf(picture), ...refusal });
    }
    context.noteOutcome(state);
  }

  async function measure(url: string, page: ClaimedPage): Promise<Size | undefined> {
    if (workshop.isExcluded(url)) return undefined;
    const request = { url, access: await context.accessOf(page.seed), referrer: page.url, signal: context.pageSignal };
    const result = await downloads.get(request, () => ({ reason: "furniture", detail: "it was only measured" }));
    return isMiss(result) ? result.measure : result;
  }
  return { downloads, guesses, collect, measure };
}
