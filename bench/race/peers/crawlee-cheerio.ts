// Written for the blog workload. It runs no scripts, so it misses the script-built galleries.
import { CheerioCrawler, Configuration } from "@crawlee/cheerio";
import { readBlogPage } from "./blog-markup.ts";
import { fixedConcurrency, inMemory } from "./crawlee-tuning.ts";
import { createDownloader } from "./downloader.ts";
import { readJob } from "./job.ts";

const { target, dir } = readJob();
const downloader = createDownloader(dir);

const crawler = new CheerioCrawler(
  {
    ...fixedConcurrency(16),
    preNavigationHooks: [
      (_, gotOptions) => void Object.assign(gotOptions, { useHeaderGenerator: false, http2: false }),
    ],
    async requestHandler({ $, request, addRequests }) {
      const { pictures, pages } = readBlogPage($, request.url);
      downloader.add(pictures);
      if (pages.length > 0) await addRequests(pages);
    },
  },
  new Configuration(inMemory),
);
await crawler.run([target]);
await downloader.finish();
