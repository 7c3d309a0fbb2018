import { existsSync, readFileSync } from "node:fs";
import { cp, mkdir, mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cached, shortHash } from "../cache.ts";
import { withoutOutsideLinks } from "../html.ts";
import { artworkFile, avatar, icon, logo } from "../pictures/artwork.ts";
import type { Photo } from "../pictures/photo.ts";
import { missingPackages, requireProgram, run } from "../programs.ts";
import type { Handler } from "../routes.ts";
import type { Site } from "../site.ts";
import { createDatabase, startDatabase, startPhp } from "./daemons.ts";

export type Post = {
  readonly title: string;
  readonly photos: readonly Photo[];
  /** A gallery block, or the classic editor's `[gallery]` shortcode. */
  readonly editor: "block" | "classic";
  readonly link: "media" | "attachment" | "none";
};

const wordpress = "/usr/share/wordpress";
const installer = join(import.meta.dirname, "install.php");

/** Gives a folder with the blog's `database` and `uploads`. */
async function install(name: string, theme: string, posts: readonly Post[]): Promise<string> {
  const describe = async (photo: Photo) => ({ name: `${photo.slug}.jpg`, file: await photo.file() });
  const blog = JSON.stringify({
    theme,
    logo: await artworkFile(logo(210)),
    posts: await Promise.all(
      posts.map(async (post) => ({ ...post, photos: await Promise.all(post.photos.map(describe)) })),
    ),
  });
  const sources = [installer, `${wordpress}/wp-includes/version.php`].map((path) => readFileSync(path, "utf8"));
  return cached(`generated/${name}-${shortHash(blog, sources)}`, async (draft) => {
    await using resources = new AsyncDisposableStack();
    await mkdir(join(draft, "uploads"), { recursive: true });
    await createDatabase(join(draft, "database"));
    const socket = await startDatabase(join(draft, "database"), resources);
    const env = {
      ...process.env,
      BLOG_SOCKET: socket,
      BLOG_ORIGIN: "http://blog.invalid",
      BLOG_UPLOADS: join(draft, "uploads"),
    };
    await run(requireProgram("php", "php-cli"), [installer, blog], { env });
  });
}

function proxyTo(php: string): Handler {
  return async (_, response, url) => {
    const answer = await fetch(php + url.pathname + url.search, { redirect: "manual" });
    const headers = [...answer.headers].filter(([name]) =>
      ["content-type", "location", "link", "x-robots-tag"].includes(name),
    );
    response.writeHead(answer.status, Object.fromEntries(headers)).end(withoutOutsideLinks(await answer.text()));
  };
}

/** Runs Debian's WordPress. As in a usual set-up, the site's own server sends the static files and PHP the rest. */
export async function serveWordPress(site: Site, theme: string, posts: readonly Post[]): Promise<void> {
  if (![`${wordpress}/wp-settings.php`, `${wordpress}/wp-content/themes/${theme}`].every((path) => existsSync(path))) {
    throw missingPackages("WordPress", `wordpress wordpress-theme-${theme} mariadb-server php-cli php-xml`);
  }
  const installed = await install(site.name, theme, posts);
  const uploads = join(installed, "uploads");

  // Each run gets a copy of the database, so that several can go at once.
  const database = site.resources.use(await mkdtempDisposable(join(tmpdir(), "recall-data-"))).path;
  await cp(join(installed, "database"), database, { recursive: true });
  const env = {
    BLOG_SOCKET: await startDatabase(database, site.resources),
    BLOG_ORIGIN: site.origin,
    BLOG_UPLOADS: uploads,
  };
  site.routes.fallback = proxyTo(await startPhp(join(import.meta.dirname, "front.php"), env, site.resources));

  site.routes.mount("/wp-content/uploads/", uploads, /\.jpg$/);
  site.routes.mount("/wp-content/themes/", `${wordpress}/wp-content/themes`);
  site.routes.mount("/wp-includes/", `${wordpress}/wp-includes`);
  site.decoration("/avatar/reader.png", artworkFile(avatar(200)));
  site.decoration("/favicon.ico", artworkFile(icon(210, 32, "F")));
  for (const photo of posts.flatMap((post) => post.photos)) photo.full(`/wp-content/uploads/2024/05/${photo.slug}.jpg`);
}
