// Debian's igal2: a film-strip index, and for each picture a slide whose image links to the original.
import { cp } from "node:fs/promises";
import { serveGenerated } from "../../kit/generated-gallery.ts";
import { defineSite } from "../../kit/index.ts";
import { requireProgram, run } from "../../kit/programs.ts";

export default defineSite({
  build: (site) =>
    serveGenerated(site, {
      input: new Map(site.photos(12).map((photo) => [`${photo.slug}.jpg`, photo])),
      async generate(input, output) {
        await run(requireProgram("igal2"), ["--bigy", "600", "-d", input]);
        await cp(input, output, { recursive: true });
      },
      originalUrl: (path) => `/${path}`,
      renditions: /\/\.(?:thumb|slide)_/,
    }),
  tour: (visitor) => visitor.followEach('a:has(img[src*="thumb_"])', 'a[href$=".jpg"]'),
});
