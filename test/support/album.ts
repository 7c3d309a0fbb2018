import { images, links, page } from "./markup.ts";
import { photo } from "./photos.ts";
import { redirect, typed } from "./site.ts";
import { trial } from "./trial.ts";

export const HOSTILE = `=1+1;=2+2 </figure><img src=x onerror="document.title='owned'"> & "so" \u001b[31m on`;
const attribute = (text: string) => text.replaceAll("&", "&amp;").replaceAll('"', "&quot;");

export const SCRIPTED_SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="300" height="300">
  <rect width="300" height="300" fill="teal"/><script>document.documentElement.setAttribute("data-ran", "yes")</script></svg>`;

/** The saved pictures of `crawledAlbum`, in reading order. */
export const ALBUM = ["/p/img08.jpg", "/p/img09.jpg", "/p/img10.jpg", "/p/tall.png", "/p/two.jpg", "/p/ten.jpg"];

/** A small site with one of each fate, crawled. Its page 10 is found before its page 2. */
export async function crawledAlbum() {
  const album = await trial({
    "/": page(`<img src="/p/img08.jpg" alt="${attribute(HOSTILE)}">
      <figure><a href="/p/img09.jpg"><img src="/small/heron.jpg" alt="A heron" title="Un étang"></a><figcaption>Heron at dawn</figcaption></figure>
      ${images("/p/img10.jpg", "/p/tall.png", "/p/narrow.jpg", "/p/gone.jpg", "/p/broken.jpg")}
      ${links("/page/10", "/old", "/private/diary")}`),
    "/old": redirect("/page/2"),
    "/page/2": page(images("/p/two.jpg") + links("/page/2/notes")),
    "/page/10": page(images("/p/ten.jpg")),
    "/p/img08.jpg": () => photo("eight", 600),
    "/p/img09.jpg": () => photo("heron", 1200),
    "/small/heron.jpg": () => photo("heron", 240),
    "/p/img10.jpg": () => photo("ten", 600),
    "/p/tall.png": () => photo("tall", 300, { height: 450, format: "png" }),
    "/p/narrow.jpg": () => photo("narrow", 150),
    "/p/broken.jpg": { status: 500 },
    "/p/two.jpg": () => photo("page two", 480),
    "/p/ten.jpg": () => photo("page ten", 480),
    "/drawing.svg": typed("image/svg+xml", SCRIPTED_SVG),
  });
  await album.crawl({ minWidth: 200, depth: 1, exclude: "private" });
  return album;
}

export type Album = Awaited<ReturnType<typeof crawledAlbum>>;
