import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { bundle } from "./bundle.ts";
import { benchRoot } from "./cache.ts";
import { furnitureOf } from "./furniture.ts";
import { layout, type PageParts, stylesheet } from "./layout.ts";
import { Photo } from "./pictures/photo.ts";
import { poolSize } from "./pictures/pool.ts";
import { seededRandom } from "./pictures/random.ts";
import { type Handler, Routes, send } from "./routes.ts";

/** What a site's file builds on. A URL is a path, or starts with `otherOrigin`; with a query, it matches only that query. */
export class Site {
  readonly name: string;
  readonly origin: string;
  /** Another host name and port, for a CDN, an embed or an advertiser. */
  readonly otherOrigin: string;
  readonly routes: Routes;
  readonly furniture: ReturnType<typeof furnitureOf>;
  /** Whatever is added here is stopped with the site. */
  readonly resources: AsyncDisposableStack;
  readonly allPhotos: Photo[] = [];

  constructor(name: string, origin: string, otherOrigin: string, resources: AsyncDisposableStack) {
    this.name = name;
    this.origin = origin;
    this.otherOrigin = otherOrigin;
    this.resources = resources;
    this.routes = new Routes(origin);
    this.furniture = furnitureOf(this);
    this.text("/site.css", ".css", stylesheet);
    this.text(`${otherOrigin}/elsewhere`, ".html", "<!doctype html><title>Elsewhere</title><p>Another site.");
  }

  /** Pictures that this site has not used yet. Each must be published with `full()`. */
  photos(count: number): Photo[] {
    const used = this.allPhotos.length;
    if (used + count > poolSize) throw new Error(`A site can have at most ${poolSize} pictures.`);
    const first = Math.floor(seededRandom(this.name)(0, poolSize)) + used;
    const photos = Array.from({ length: count }, (_, n) => new Photo((first + n) % poolSize, this.name, this.routes));
    this.allPhotos.push(...photos);
    return photos;
  }

  /** A page with the site's logo, icons and styles around `body`. */
  page(url: string, body: string, parts: PageParts = {}): string {
    return this.text(url, ".html", layout(this, body, parts));
  }

  json(url: string, value: unknown): string {
    return this.text(url, ".json", JSON.stringify(value));
  }

  /** Serves `content` as it is, with the media type of `extension`. */
  text(url: string, extension: string, content: string): string {
    return this.route(url, (_, response) => send(response, extension, content));
  }

  route(url: string, handler: Handler): string {
    return this.routes.add(url, handler);
  }

  /** Publishes an image that is not one of the site's pictures. */
  decoration(url: string, file: Promise<string>): string {
    return this.routes.addImage(url, file, { kind: "furniture" });
  }

  /** Serves the npm package that holds `file`, and gives the file's URL. */
  vendor(file: string): string {
    const name = /^(?:@[^/]+\/)?[^/]+/.exec(file)![0];
    if (!existsSync(join(benchRoot, "node_modules", file))) throw new Error(`${file} is not in node_modules.`);
    this.routes.mount(`/vendor/${name}/`, join(benchRoot, "node_modules", name));
    return `/vendor/${file}`;
  }

  /** The tags that load these styles and classic scripts from npm packages. */
  library(...files: string[]): string {
    const tag = (url: string) =>
      url.endsWith(".css") ? `<link rel="stylesheet" href="${url}">` : `<script src="${url}"></script>`;
    return files.map((file) => tag(this.vendor(file))).join("\n");
  }

  /** The tags that load `entry`, bundled. The result is cached by its source, so keep ports out of it. */
  async bundle(entry: string, svelteComponents: Record<string, string> = {}): Promise<string> {
    const folder = await bundle(entry, svelteComponents);
    const prefix = `/assets/${basename(folder)}/`;
    this.routes.mount(prefix, folder);
    const styles = existsSync(join(folder, "app.css")) ? `<link rel="stylesheet" href="${prefix}app.css">` : "";
    return `${styles}<script type="module" src="${prefix}app.js"></script>`;
  }
}
