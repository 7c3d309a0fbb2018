// Debian's Sphinx: a guide in three chapters, whose figures are originals shown small and linked to themselves.
import { copyFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { serveGenerated } from "../../kit/generated-gallery.ts";
import { defineSite } from "../../kit/index.ts";
import { artworkFile, logo } from "../../kit/pictures/artwork.ts";
import { requireProgram, run } from "../../kit/programs.ts";

export default defineSite({
  build(site) {
    const chapters = new Map(["Siting", "Footings", "Roofing"].map((title) => [title, site.photos(4)]));
    return serveGenerated(site, {
      input: new Map([...chapters.values()].flat().map((photo) => [`${photo.slug}.jpg`, photo])),
      async generate(input, output) {
        const write = (name: string, ...blocks: string[]) => writeFile(join(input, name), `${blocks.join("\n\n")}\n`);
        await copyFile(await artworkFile(logo(280)), join(input, "brand.png"));
        await write("conf.py", 'project = "Field Notes"', 'html_theme = "nature"', 'html_logo = "brand.png"');
        await write("index.rst", "A hide\n======", ".. toctree::", ...chapters.keys().map((title) => `   ${title}`));
        for (const [title, photos] of chapters) {
          const figures = photos.map((photo) => `.. figure:: ${photo.slug}.jpg\n   :width: 420px\n\n   ${photo.title}`);
          await write(`${title}.rst`, `${title}\n========`, ...figures);
        }
        await run(requireProgram("sphinx-build", "python3-sphinx"), [
          "-q",
          "-d",
          join(input, ".doctrees"),
          input,
          output,
        ]);
      },
      originalUrl: (path) => `/_images/${path}`,
      renditions: /^\/_images\//,
    });
  },
  tour: (visitor) => visitor.followEach(".toctree-l1 a"),
});
