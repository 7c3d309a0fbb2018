// Debian's Hugo: page bundles with processed images, a paged list with cropped covers, and an RSS feed.
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { serveGenerated } from "../../kit/generated-gallery.ts";
import { defineSite } from "../../kit/index.ts";
import { artworkFile, icon, logo } from "../../kit/pictures/artwork.ts";
import { requireProgram, run } from "../../kit/programs.ts";

const posts = ["marsh", "orchard", "weir", "common"];

export default defineSite({
  async build(site) {
    site.decoration("/images/logo.png", artworkFile(logo(100)));
    site.decoration("/favicon.ico", artworkFile(icon(100, 32, "F")));
    await serveGenerated(site, {
      input: new Map(
        posts.flatMap((post) => site.photos(4).map((photo) => [`posts/${post}/${photo.slug}.jpg`, photo])),
      ),
      async generate(input, output) {
        const project = dirname(input);
        await rename(input, join(project, "content"));
        const files = {
          "config.toml": 'baseURL = "/"\ntitle = "Field Notes"\npaginate = 2\ndisableKinds = ["taxonomy", "term"]',
          "layouts/_default/baseof.html": `<!doctype html><html lang="en"><meta charset="utf-8"><title>{{ .Title }}</title>
            {{ with .OutputFormats.Get "rss" }}<link rel="alternate" type="application/rss+xml" href="{{ .RelPermalink }}">{{ end }}
            <body style="max-width: 900px; margin: auto"><header><a href="/"><img src="/images/logo.png" width="180" alt="Field Notes"></a></header>
            <main>{{ block "main" . }}{{ end }}</main></body></html>`,
          "layouts/_default/list.html": `{{ define "main" }}{{ range (.Paginate site.RegularPages).Pages }}
            <article><a href="{{ .RelPermalink }}">{{ with (index (.Resources.ByType "image") 0).Fill "720x300" }}<img src="{{ .RelPermalink }}" alt="">{{ end }}
            <h2>{{ .Title }}</h2></a></article>{{ end }}{{ template "_internal/pagination.html" . }}{{ end }}`,
          "layouts/_default/single.html": `{{ define "main" }}<h1>{{ .Title }}</h1>{{ range .Resources.ByType "image" }}
            <figure><a href="{{ .RelPermalink }}"><img loading="lazy" sizes="720px" width="720" src="{{ (.Resize "720x").RelPermalink }}"
            srcset="{{ (.Resize "720x webp").RelPermalink }} 720w, {{ (.Resize "1080x webp").RelPermalink }} 1080w" alt=""></a></figure>{{ end }}{{ end }}`,
          ...Object.fromEntries(
            posts.map((post, n) => [
              `content/posts/${post}/index.md`,
              `---\ntitle: The ${post}\ndate: 2024-0${n + 1}-01\n---\n`,
            ]),
          ),
        };
        for (const [path, content] of Object.entries(files)) {
          await mkdir(dirname(join(project, path)), { recursive: true });
          await writeFile(join(project, path), content);
        }
        await run(requireProgram("hugo"), ["--minify", "--source", project, "--destination", output]);
      },
      originalUrl: (path) => `/${path}`,
      renditions: /_hu[0-9a-f_]/,
    });
  },
  async tour(visitor) {
    const start = visitor.page.url();
    await visitor.followEach("article a", "figure a");
    await visitor.page.goto(start);
    await visitor.followEach("a[aria-label=Next]", "article a", "figure a");
  },
});
