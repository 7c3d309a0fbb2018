/** --timeout in milliseconds, set by the code that injects this bundle. */
declare const timeoutMs: number;

/** How long the page is waited for, in real milliseconds. */
export const PATIENCE = {
  /** All the waiting that follows one action. */
  step: (timeoutMs * 2) / 3,
  load: timeoutMs / 2,
  request: timeoutMs / 3,
  /** For a path that has held a request open before, and may only have been slow that once. */
  heldRequest: timeoutMs / 30,
  /** For a page that keeps running and shows nothing new. */
  busy: Math.max(1000, timeoutMs / 10),
};
