// Eleventy with its image transform, which gives each picture hashed files in three widths and two formats.
import { copyFile, mkdtempDisposable, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { tmpdir } from "node:os";
import { benchRoot, cached, shortHash } from "../../kit/cache.ts";
import { defineSite } from "../../kit/index.ts";
import { artworkFile, icon, logo } from "../../kit/pictures/artwork.ts";
import { poolVersion } from "../../kit/pictures/pool.ts";
import { run } from "../../kit/programs.ts";

const config = `
  import { eleventyImageTransformPlugin } from ${JSON.stringify(import.meta.resolve("@11ty/eleventy-img"))};
  export default function (eleventyConfig) {
    eleventyConfig.addPlugin(eleventyImageTransformPlugin, {
      formats: ["webp", "jpeg"],
      widths: [400, 800, "auto"],
      htmlOptions: { imgAttributes: { loading: "lazy", decoding: "async", sizes: "100vw" } },
    });
    return { dir: { includes: "." } };
  }`;

const layout = `<!doctype html><html lang="en"><meta charset="utf-8"><title>{{ title }}</title>
  <style>body { max-width: 900px; margin: auto } main img { width: 100%; height: auto }</style>
  <header><a href="/"><img eleventy:ignore src="/logo.png" width="180" alt="Field Notes"></a></header>
  <main><h1>{{ title }}</h1>{{ content }}</main></html>`;

export default defineSite({
  async build(site) {
    const posts = new Map(["thaw", "harvest", "frost"].map((name) => [name, site.photos(4)]));
    const page = (matter: string, body: string) => `---\nlayout: base.liquid\n${matter}\n---\n${body}`;
    const files = {
      "eleventy.config.mjs": config,
      ".eleventyignore": "base.liquid",
      "base.liquid": layout,
      "index.liquid": page(
        "title: Notes",
        '{% for post in collections.post %}<p><a href="{{ post.url }}">{{ post.data.title }}</a></p>{% endfor %}',
      ),
      ...Object.fromEntries(
        posts
          .entries()
          .map(([name, photos]) => [
            `${name}.md`,
            page(
              `title: The ${name}\ntags: post`,
              photos.map((photo) => `![${photo.title}](./${photo.slug}.jpg)`).join("\n\nFurther on.\n\n"),
            ),
          ]),
      ),
    };
    const output = await cached(`generated/${site.name}-${shortHash(poolVersion, files)}`, async (draft) => {
      await using project = await mkdtempDisposable(join(tmpdir(), "recall-input-"));
      for (const [name, content] of Object.entries(files)) await writeFile(join(project.path, name), content);
      for (const photo of site.allPhotos) await copyFile(await photo.file(), join(project.path, `${photo.slug}.jpg`));
      await run(process.execPath, [join(benchRoot, "node_modules/@11ty/eleventy/cmd.cjs"), "--output", draft], {
        cwd: project.path,
      });
    });
    site.routes.mount("/", output, /\.(?:webp|jpeg)$/);
    site.decoration("/logo.png", artworkFile(logo(160)));
    site.decoration("/favicon.ico", artworkFile(icon(160, 32, "F")));

    // The uploads are not published, so the answers are the widest files of each <picture>.
    for (const [name, photos] of posts) {
      const pictures = (await readFile(join(output, name, "index.html"), "utf8")).match(/<picture>.*?<\/picture>/gs)!;
      photos.forEach((photo, n) => {
        for (const [url] of pictures[n]!.matchAll(new RegExp(`/[^" ]+-${photo.width}\\.\\w+`, "g"))) {
          site.routes.addImage(url, Promise.resolve(join(output, url)), { kind: "answer", picture: photo.id });
        }
      });
    }
  },
  async tour(visitor) {
    for (const link of await visitor.page.locator("main a").all()) {
      await link.click();
      await visitor.pause();
      await visitor.scroll();
      await visitor.page.goBack();
    }
  },
});
