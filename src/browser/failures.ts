/** The tab or its browser was lost. That may be no fault of the page, so it is tried again in a new tab. */
export class TabLost extends Error {
  override name = "TabLost";
}

/** The page's scripts do not give way. */
export class PageStuck extends Error {
  override name = "PageStuck";
}

/** The page has had its share of time or memory, and would take as much again in any tab. */
export class LimitReached extends Error {
  override name = "LimitReached";
}

/** The page's scripts have tampered with our own code in it. */
export class Unreadable extends Error {
  override name = "Unreadable";
}

/** One of these, as opposed to an error of Playwright's. */
export function isVerdict(error: unknown): boolean {
  return [TabLost, PageStuck, LimitReached, Unreadable].some((kind) => error instanceof kind);
}
