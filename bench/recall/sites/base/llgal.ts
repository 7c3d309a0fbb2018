// Debian's llgal: an index of thumbnails, and slide pages whose scaled image links to the original.
import { cp } from "node:fs/promises";
import { serveGenerated } from "../../kit/generated-gallery.ts";
import { defineSite } from "../../kit/index.ts";
import { requireProgram, run } from "../../kit/programs.ts";

export default defineSite({
  build: (site) =>
    serveGenerated(site, {
      input: new Map(site.photos(10).map((photo) => [`${photo.slug}.jpg`, photo])),
      async generate(input, output) {
        await run(requireProgram("llgal"), ["-d", input, "--sx", "800", "--tx", "200", "--ty", "150", "--li", "--fe"]);
        await cp(input, output, { recursive: true });
      },
      originalUrl: (path) => `/${path}`,
      renditions: /\/(?:thumb|scaled)_/,
    }),
  tour: (visitor) => visitor.followEach('a[href^="slide_"]', 'a[href$=".jpg"]'),
});
