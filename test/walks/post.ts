import { tempDir, filesIn, savedFrom } from "../support/folder.ts";
import { images, page, thumbnail } from "../support/markup.ts";
import { photo, range } from "../support/photos.ts";
import { redirect, type Routes, serve, type Site } from "../support/site.ts";

/** Well over the 10 KB that an embedded image needs. */
export const FULL = 900;
/** Not in the order of the alphabet, so that only a prefix can keep the page's order. */
export const NAMES = ["wren", "crow", "lark"];

export const full = (subject: string) => () => photo(subject, FULL);
const small = (subject: string) => () => photo(subject, 150);
const strip = (subject: string, width: number, height: number) => () => photo(subject, width, { height });
const each = (make: (name: string) => Routes): Routes => Object.assign({}, ...NAMES.map(make)) as Routes;

/** Sites, and a folder to save into. */
export async function world(...tables: Routes[]) {
  const sites = await Promise.all(tables.map((routes) => serve(routes)));
  const folder = await tempDir();
  return {
    sites: sites as [Site, Site, Site, Site, Site],
    dir: folder.path,
    saved: () => savedFrom(folder.path, ...sites),
    paths: async () => (await filesIn(folder.path)).map(({ path }) => path),
    async [Symbol.asyncDispose]() {
      await Promise.all([...sites.map((site) => site[Symbol.asyncDispose]()), folder.remove()]);
    },
  };
}

/** A post whose thumbnails lead to a gallery of each kind, each on its own origin, with banners on every page. */
export async function thumbnailPost() {
  const made = await world({}, {}, {}, {}, {});
  const [post, linked, paged, inline, sponsor] = made.sites;
  // Nothing in their markup or names says that they are banners.
  const banners = [
    thumbnail(sponsor.url("/a.jpg"), sponsor.url("/offer")),
    thumbnail(sponsor.url("/b.jpg"), sponsor.url("/deal")),
    images(sponsor.url("/c.jpg")),
  ].join("");
  Object.assign(sponsor.routes, {
    "/a.jpg": strip("a", 728, 90),
    "/b.jpg": strip("b", 300, 250),
    "/c.jpg": strip("c", 970, 250),
    "/offer": page(images("/product.jpg")),
    "/deal": page(images("/product.jpg")),
    "/product.jpg": full("product"),
  });
  Object.assign(post.routes, {
    "/": page(`${banners}<a href="/about">About</a>
      ${thumbnail("/t/1.jpg", linked.url("/linked/"))}${thumbnail("/t/2.jpg", "/out?to=2")}${thumbnail("/t/3.jpg", "/hop")}`),
    "/out?to=2": redirect(paged.url("/paged/index.html")),
    "/hop": page("Leaving", `<meta http-equiv="refresh" content="0; url=${inline.url("/inline/")}">`),
    "/about": page(images("/staff.jpg")),
    "/staff.jpg": full("staff"),
    ...Object.fromEntries(range(3).map((n) => [`/t/${n}.jpg`, () => photo(`cover ${n}`, 500)])),
  });
  Object.assign(linked.routes, {
    "/linked/": page(
      banners +
        NAMES.map((name) => thumbnail(`t/${name}.jpg`, `${name}.jpg`)).join("") +
        thumbnail("t/more.jpg", "more.html"),
    ),
    // Under 10 KB, which a direct link need not reach.
    ...each((name) => ({
      [`/linked/${name}.jpg`]: () => photo(`linked ${name}`, 240),
      [`/linked/t/${name}.jpg`]: small(`linked ${name}`),
    })),
  });
  Object.assign(paged.routes, {
    "/paged/index.html": page(
      banners +
        NAMES.map((name) => thumbnail(`t/${name}.jpg`, `${name}.html`)).join("") +
        thumbnail("/other/t.jpg", "/other/"),
    ),
    "/other/t.jpg": full("other"),
    ...each((name) => ({
      [`/paged/${name}.html`]: page(
        banners +
          images(`${name}.jpg`, "/dot.jpg") +
          thumbnail("t/crow.jpg", "crow.html") +
          `<a href="deeper.html">More</a>`,
      ),
      [`/paged/${name}.jpg`]: full(`paged ${name}`),
      [`/paged/t/${name}.jpg`]: small(`paged ${name}`),
    })),
    "/dot.jpg": small("dot"),
  });
  Object.assign(inline.routes, {
    "/inline/": page(images(...NAMES.map((name) => `${name}.jpg`), "/dot.jpg") + banners),
    ...each((name) => ({ [`/inline/${name}.jpg`]: full(`inline ${name}`) })),
    "/dot.jpg": small("dot"),
  });
  return { ...made, post, linked, paged, inline, sponsor };
}

export const picturesOf = (...galleries: string[]): string[] =>
  galleries.flatMap((gallery) => NAMES.map((name) => `/${gallery}/${name}.jpg`)).sort();
