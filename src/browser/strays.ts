import type { Browser } from "playwright";
import { isPermitted } from "./permissions.ts";

/**
 * A shared worker's requests belong to no tab, so no tab answers them. They go on to the guarded proxy only if they
 * read, as nothing says which control set them off.
 */
export async function vetStrayRequests(browser: Browser, isBarred: (url: string) => boolean): Promise<void> {
  const session = await browser.newBrowserCDPSession();
  session.on("Fetch.requestPaused", ({ requestId, request: { url, method }, resourceType: type }) => {
    const request = { url, method, type, headers: {}, body: undefined, inMainFrame: false };
    const verdict =
      isPermitted(request, new URL(url), "guessed control") && !isBarred(url)
        ? session.send("Fetch.continueRequest", { requestId })
        : session.send("Fetch.failRequest", { requestId, errorReason: "Failed" });
    // Its worker may be gone by now.
    verdict.catch(() => undefined);
  });
  await session.send("Fetch.enable");
}
