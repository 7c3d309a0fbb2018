// Written for the gallery workload: it knows the site's selectors.
import { availableParallelism } from "node:os";
import { Configuration, PlaywrightCrawler } from "@crawlee/playwright";
import { fixedConcurrency, inMemory, leanBrowser } from "./crawlee-tuning.ts";
import { createDownloader } from "./downloader.ts";
import { readJob } from "./job.ts";

const { target, dir } = readJob();
const downloader = createDownloader(dir);

const crawler = new PlaywrightCrawler(
  {
    ...fixedConcurrency(2 * availableParallelism()),
    ...leanBrowser,
    preNavigationHooks: [(_, gotoOptions) => void (gotoOptions.waitUntil = "domcontentloaded")],
    async requestHandler({ page, addRequests }) {
      const { photos, albums } = await page.evaluate(scrollToEndAndRead);
      downloader.add(photos);
      if (albums.length > 0) await addRequests(albums);
    },
  },
  new Configuration(inMemory),
);
await crawler.run([target]);
await downloader.finish();

/** Runs in the page. It waits on DOM changes alone, and needs one round trip. */
async function scrollToEndAndRead(): Promise<{ photos: string[]; albums: string[] }> {
  while (!document.querySelector("h1") || document.querySelector(".status")) {
    document.querySelector(".status")?.scrollIntoView();
    await new Promise((changed) => new MutationObserver(changed).observe(document, { childList: true, subtree: true }));
  }
  const links = (selector: string) => Array.from(document.querySelectorAll<HTMLAnchorElement>(selector), (a) => a.href);
  return { photos: links("a.photo-card"), albums: links("a.album-card") };
}
