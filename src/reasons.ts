/** Every reason for which a URL is not taken: what it means, and the flag that would change it. */
export const REASONS = {
  "too-small": { means: "smaller than the size filter", flag: "--min-width, --min-height or --min-area" },
  "too-large": { means: "larger than the size filter", flag: "--max-width, --max-height or --max-area" },
  "too-few-bytes": { means: "a smaller file than asked for", flag: "--min-bytes, or gallery's --min-embedded-bytes" },
  "too-many-bytes": { means: "a larger file than allowed", flag: "--max-bytes" },
  "too-many-pixels": { means: "more pixels than can be checked safely", flag: "--max-pixels" },
  "wrong-aspect": { means: "of another shape than asked for", flag: "--aspect" },
  "wrong-type": { means: "of a type that was not asked for", flag: "--types" },
  "wrong-date": { means: "dated outside the period asked for", flag: "--since or --until" },
  "dry-run": { means: "listed, and not saved", flag: "--dry-run" },
  "not-an-image": { means: "not an image" },
  damaged: { means: "cut short or damaged" },
  furniture: { means: "a logo, icon, avatar, sprite, advert or tracking pixel", flag: "--keep-furniture" },
  notice: { means: 'a "removed" or "no hotlinking" notice' },
  "lesser-version": { means: "a lesser version of a picture that was saved", flag: "--dedupe none" },

  "out-of-scope": { means: "outside the scope", flag: "--scope" },
  "too-deep": { means: "deeper than allowed", flag: "--depth" },
  "not-included": { means: "matched by no include pattern", flag: "--include" },
  excluded: { means: "matched by an exclude pattern", flag: "--exclude" },
  "skip-rule": { means: "matched by a skip rule", flag: "--skip" },
  ignored: { means: "matched by a pattern of bowerbird ignore", flag: "bowerbird ignore --undo" },
  "contains-itself": { means: "a directory that repeats one above it" },
  trap: { means: "among endless pages that yield nothing new; as a target, it is read all the same" },
  "nested-too-deep": { means: "a sitemap below too many indexes" },
  "zero-weight": { means: "given the weight 0", flag: "--weights" },
  "host-blocked": { means: "on a blocked host", flag: "--block-hosts" },
  "host-not-allowed": { means: "on a host that is not allowed", flag: "--only-seed-hosts or --allow-hosts" },
  adult: { means: "a page that labels itself adult", flag: "--allow-adult" },
  "not-selected": { means: "not ticked", flag: "--select" },
  "off-path": { means: "a thumbnail's link that leaves its gallery's host or path" },
  filtered: { means: "turned down by the filter hook" },
  action: { means: "a link that would act on the signed-in account" },
  "not-a-page": { means: "neither a page nor an image" },
  "page-too-large": { means: "a larger page than allowed", flag: "--max-page-bytes" },

  robots: { means: "forbidden by robots.txt", flag: "--ignore-robots" },
  refused: { means: "refused by the site's robots header or meta tag", flag: "--ignore-robots" },
  "robots-unreachable": { means: "waiting for a robots.txt that could not be read", flag: "--ignore-robots" },
  "private-address": { means: "at a private or loopback address", flag: "--allow-private" },
  blocked: { means: "behind a sign-in or a bot challenge", flag: "--profile or --cookies" },

  "not-found": { means: "gone from the server" },
  forbidden: { means: "refused by the server" },
  "http-error": { means: "answered with an error", flag: "--retries" },
  unreachable: { means: "on a host that could not be reached", flag: "--retries" },
  timeout: { means: "too slow to answer", flag: "--timeout" },
  "bad-redirect": { means: "redirected without end, or to something other than http or https" },
  "render-failed": { means: "a page that the browser could not show", flag: "--render never" },
  crashed: { means: "in hand each time that a cluster's worker crashed or stalled" },
  "cannot-write": { means: "a file that could not be written" },
} as const satisfies Record<string, { means: string; flag?: string }>;

export type Reason = keyof typeof REASONS;

/** Why one URL was not taken. `detail` gives the actual and the required value, in plain words. */
export type Refusal = { readonly reason: Reason; readonly detail: string };

export type ReasonCounts = Partial<Record<Reason, number>>;
