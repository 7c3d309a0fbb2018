// Debian's fgallery: one script-built page that reads data.json, with a download link for each original.
import { serveGenerated } from "../../kit/generated-gallery.ts";
import { defineSite } from "../../kit/index.ts";
import { requireProgram, run } from "../../kit/programs.ts";

export default defineSite({
  build: (site) =>
    serveGenerated(site, {
      input: new Map(site.photos(12).map((photo) => [`${photo.slug}.jpg`, photo])),
      generate: (input, output) =>
        run(requireProgram("fgallery"), [
          "-i",
          "-d",
          "-o",
          "--no-sRGB",
          "--max-full",
          "1100x825",
          input,
          output,
          "Field Notes",
        ]),
      originalUrl: (path) => `/files/${path}`,
      renditions: /^\/(?:imgs|thumbs|blurs)\//,
    }),
  async tour(visitor) {
    for (let step = 0; step < 12; step++) {
      const original = await visitor.page.locator('a[href^="files/"]:visible').first().getAttribute("href");
      await visitor.page.evaluate((url) => fetch(url!), original);
      await visitor.page.keyboard.press("ArrowRight");
      await visitor.pause(800);
    }
  },
});
