// Next.js, exported: album routes whose `next/image` elements ask an image CDN for each width through a custom loader.
import { mkdir, mkdtempDisposable, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { benchRoot, cached, shortHash } from "../../kit/cache.ts";
import { defineSite } from "../../kit/index.ts";
import { artworkFile, icon, logo } from "../../kit/pictures/artwork.ts";
import { run } from "../../kit/programs.ts";

const widths = [256, 640, 1080, 2048, 3840];

const source = {
  "package.json": "{}",
  "next.config.mjs": `export default {
    output: "export",
    trailingSlash: true,
    experimental: { cpus: 1 },
    images: { loader: "custom", loaderFile: "./loader.js", imageSizes: [256], deviceSizes: ${JSON.stringify(widths.slice(1))} },
  };`,
  "loader.js": `"use client";
    export default ({ src, width, quality }) => "/cdn-cgi/image/width=" + width + ",quality=" + (quality || 75) + src;`,
  "app/layout.js": `import Image from "next/image";
    import Link from "next/link";
    export const metadata = { title: "Field Notes", icons: "/icon.png" };
    export default ({ children }) => <html lang="en"><body style={{ maxWidth: 1000, margin: "auto" }}>
      <header><Link href="/"><Image src="/logo.png" width={180} height={48} alt="Field Notes" unoptimized /></Link></header>
      <main>{children}</main>
    </body></html>;`,
  "app/page.js": `import Image from "next/image";
    import Link from "next/link";
    import albums from "../albums.json";
    export default () => Object.entries(albums).map(([slug, [cover]]) =>
      <Link key={slug} href={"/stories/" + slug}><Image {...cover} width={300} height={220} style={{ objectFit: "cover" }} />{slug}</Link>);`,
  "app/stories/[slug]/page.js": `import Image from "next/image";
    import albums from "../../../albums.json";
    export const generateStaticParams = () => Object.keys(albums).map((slug) => ({ slug }));
    export default async function Story({ params }) {
      const { slug } = await params;
      return albums[slug].map((photo) => <Image key={photo.src} {...photo} sizes="100vw" style={{ width: "100%", height: "auto" }} />);
    }`,
};

export default defineSite({
  async build(site) {
    const album = () =>
      site.photos(5).map((photo) => {
        const src = `/uploads/${photo.id}.jpg`;
        for (const width of widths) {
          // The CDN never enlarges.
          const url = `/cdn-cgi/image/width=${width},quality=75${src}`;
          if (width < photo.width) photo.scaled(width, url);
          else photo.full(url);
        }
        return { src: photo.full(src), width: photo.width, height: photo.height, alt: photo.title };
      });
    const files = { ...source, "albums.json": JSON.stringify({ dunes: album(), fjords: album(), moors: album() }) };
    const output = await cached(`generated/${site.name}-${shortHash(files)}`, async (draft) => {
      // Next.js compiles nothing that is inside node_modules, and finds its packages by looking upwards.
      await using project = await mkdtempDisposable(join(benchRoot, ".build-"));
      for (const [path, content] of Object.entries(files)) {
        await mkdir(dirname(join(project.path, path)), { recursive: true });
        await writeFile(join(project.path, path), content);
      }
      await run(process.execPath, [join(benchRoot, "node_modules/next/dist/bin/next"), "build"], {
        cwd: project.path,
        env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" },
      });
      await rename(join(project.path, "out"), draft);
    });
    site.routes.mount("/", output);
    site.decoration("/logo.png", artworkFile(logo(20)));
    site.decoration("/icon.png", artworkFile(icon(20, 180, "F")));
  },
  async tour(visitor) {
    for (const story of ["dunes", "fjords", "moors"]) {
      await visitor.click(`main a:has-text("${story}")`);
      await visitor.scroll();
      await visitor.click("header a");
    }
  },
});
