// The script that one would write with Crawlee for a site that one has not seen:
// follow the site's links, scroll each page, and take its images and its links to images.
import { writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { Configuration, PlaywrightCrawler } from "crawlee";

const [start, dir, launchOptions] = process.argv.slice(2) as [string, string, string];
const imageFile = /\.(?:jpe?g|png|gif|webp|avif)(?:$|\?)/i;
const taken = new Set<string>();

function readPage() {
  const largest = (srcset: string) =>
    srcset
      .split(/,\s+/)
      .map((candidate) => candidate.trim().split(/\s+/))
      .toSorted((a, b) => Number.parseFloat(b[1] ?? "1") - Number.parseFloat(a[1] ?? "1"))[0]![0]!;
  return {
    images: [...document.images].map((image) =>
      image.srcset ? new URL(largest(image.srcset), document.baseURI).href : image.src,
    ),
    links: [...document.links].map((link) => link.href),
  };
}

function scrollOnce(): boolean {
  const before = scrollY;
  scrollBy({ top: innerHeight * 0.8, behavior: "instant" });
  return scrollY !== before;
}

async function download(url: string): Promise<void> {
  if (!url.startsWith("http") || taken.has(url)) return;
  taken.add(url);
  const path = join(dir, `${taken.size}-${basename(new URL(url).pathname)}`);
  const response = await fetch(url);
  if (response.ok) await writeFile(path, await response.bytes());
}

const crawler = new PlaywrightCrawler(
  {
    launchContext: { launchOptions: JSON.parse(launchOptions) },
    minConcurrency: 4,
    maxRequestsPerCrawl: 200,
    maxRequestRetries: 1,
    async requestHandler({ page, enqueueLinks }) {
      await page.waitForLoadState("networkidle");
      for (let steps = 0, stalls = 0; steps < 100 && stalls < 3; steps++) {
        const { images, links } = await page.evaluate(readPage);
        await Promise.all([...images, ...links.filter((link) => imageFile.test(link))].map(download));
        stalls = (await page.evaluate(scrollOnce)) ? 0 : stalls + 1;
        await page.waitForTimeout(200);
      }
      await enqueueLinks({ strategy: "same-origin", exclude: [imageFile] });
    },
  },
  new Configuration({ persistStorage: false }),
);
await crawler.run([start]);
