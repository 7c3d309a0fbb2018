// Written for the blog workload: it knows the markup of a script-built gallery.
import { AdaptivePlaywrightCrawler, Configuration } from "@crawlee/playwright";
import { GALLERY, GALLERY_LINK, readBlogPage } from "./blog-markup.ts";
import { fixedConcurrency, inMemory, leanBrowser } from "./crawlee-tuning.ts";
import { createDownloader } from "./downloader.ts";
import { readJob } from "./job.ts";

const { target, dir, mode } = readJob();
const downloader = createDownloader(dir);

const crawler = new AdaptivePlaywrightCrawler(
  {
    ...fixedConcurrency(8),
    ...leanBrowser,
    // By default Crawlee renders a sample of pages to check its guess. With the gallery's
    // selector known, that check can go.
    ...(mode === "no-sampling" && { renderingTypeDetectionRatio: 0 }),
    preNavigationHooks: [(_, gotoOptions) => void (gotoOptions.waitUntil = "domcontentloaded")],
    async requestHandler({ parseWithCheerio, request, addRequests, pushData }) {
      let $ = await parseWithCheerio();
      // Over plain HTTP this throws, and Crawlee then takes the page to the browser.
      if ($(GALLERY).length > 0) $ = await parseWithCheerio(GALLERY_LINK);
      const { pictures, pages } = readBlogPage($, request.url);
      downloader.add(pictures);
      // Crawlee compares this between the two ways of loading a page.
      await pushData({ pictures });
      if (pages.length > 0) await addRequests(pages);
    },
  },
  new Configuration(inMemory),
);
await crawler.run([target]);
await downloader.finish();
