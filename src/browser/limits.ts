import type { Settings } from "../settings/types.ts";

/** The characters of one report from a page, and of all that it makes. */
export const MAX_REPORT_CHARACTERS = 100_000_000;
export const MAX_PAGE_CHARACTERS = 250_000_000;
export const MAX_ELEMENTS = 1_000_000;
/** The answers to one page's scripts, which are held until it has been read. */
export const MAX_DATA_REQUESTS = 20_000;
export const MAX_DATA_BYTES = 256 * 1024 * 1024;

/** The seconds that rendering may take. Those that the page keeps itself are in in-page/patience.ts. */
export function secondsFor({ timeout }: Settings) {
  return {
    /** The page's own waits end before --timeout, and then it needs a moment to write its report. */
    answer: timeout + 3,
    script: timeout,
    withoutNews: 4 * timeout,
    page: 20 * timeout,
  };
}
