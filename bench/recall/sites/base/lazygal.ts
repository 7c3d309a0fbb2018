// Debian's lazygal: albums, a page for each picture in each of two sizes, and a link to its original.
import { serveGenerated } from "../../kit/generated-gallery.ts";
import { defineSite } from "../../kit/index.ts";
import { requireProgram, run } from "../../kit/programs.ts";

const albums = ["coast", "hills"];

export default defineSite({
  build: (site) =>
    serveGenerated(site, {
      input: new Map(
        albums.flatMap((album) => site.photos(6).map((photo) => [`${album}/${photo.slug}.jpg`, photo] as const)),
      ),
      generate: (input, output) => run(requireProgram("lazygal"), ["--original", "--output-directory", output, input]),
      originalUrl: (path) => `/${path}`,
      renditions: /_(?:thumb|small|medium)\.jpg$|\/index\.png$/,
    }),
  async tour(visitor) {
    const home = visitor.page.url();
    for (const album of albums) {
      await visitor.page.goto(home);
      await visitor.click(`a[href^="${album}/"]`);
      await visitor.followEach('a:has(img[src*="_thumb"])', 'a[href$=".jpg"]');
    }
  },
});
