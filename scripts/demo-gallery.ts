import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sharp from "sharp";

export const ALBUMS = ["dawn", "dusk"];
export const PER_ALBUM = 6;

/** The HTML holds no picture and no link: the script asks for them, a few at a time as the page is scrolled. */
const PAGE = `<!doctype html>
<meta charset="utf-8"><title>Hills</title>
<style>main a { display: block; min-height: 70vh } footer { height: 1px }</style>
<nav></nav><main></main><footer></footer>
<script type="module">
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const get = async (path) => (await fetch(path)).json();
  for (const name of await get("/api/albums")) {
    document.querySelector("nav").append(make("a", { href: "/" + name, textContent: name }), " ");
  }
  const footer = document.querySelector("footer");
  let next = location.pathname === "/" ? null : "/api" + location.pathname + "/0";
  const watcher = new IntersectionObserver(async ([{ isIntersecting }]) => {
    if (!isIntersecting || !next) return;
    watcher.unobserve(footer);
    const batch = await get(next);
    for (const name of batch.photos) {
      const link = make("a", { href: "/photos/" + name + ".jpg" });
      link.append(make("img", { src: "/thumbs/" + name + ".jpg", alt: name, loading: "lazy", width: 300, height: 200 }));
      document.querySelector("main").append(link);
    }
    next = batch.next;
    watcher.observe(footer);
  });
  watcher.observe(footer);
</script>`;

const BATCH = 3;
const PHOTOS = ALBUMS.flatMap((album) => Array.from({ length: PER_ALBUM }, (_, index) => `${album}-${index + 1}`));

export async function serveDemoGallery(): Promise<{ url: string } & AsyncDisposable> {
  const server = createServer(async (request, response) => {
    const [type, body] = (await answer(request.url ?? "/")) ?? [];
    response.writeHead(type ? 200 : 404, { "content-type": type ?? "text/plain" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return { url, [Symbol.asyncDispose]: () => server[Symbol.asyncDispose]() };
}

async function answer(path: string): Promise<[type: string, body: string | Buffer] | undefined> {
  const [, first = "", second = "", third] = path.split("/");
  if (path === "/" || ALBUMS.includes(first)) return ["text/html", PAGE];
  if (path === "/api/albums") return ["application/json", JSON.stringify(ALBUMS)];
  if (first === "api") {
    const end = Number(third) + BATCH;
    const photos = PHOTOS.filter((name) => name.startsWith(second)).slice(Number(third), end);
    return ["application/json", JSON.stringify({ photos, next: end < PER_ALBUM ? `/api/${second}/${end}` : null })];
  }
  const index = PHOTOS.indexOf(second.replace(/\.jpg$/, ""));
  if (index < 0 || (first !== "photos" && first !== "thumbs")) return undefined;
  const picture = sharp(Buffer.from(hills(index))).resize(first === "thumbs" ? 300 : 1200);
  return ["image/jpeg", await picture.jpeg().toBuffer()];
}

function hills(index: number): string {
  const hue = index * 30;
  const ridges = [0, 1, 2, 3].map((ridge) => {
    const height = (x: number) => 380 + ridge * 100 + 70 * Math.sin(x / (90 + ridge * 45) + index * (ridge + 1.3));
    const points = Array.from({ length: 121 }, (_, step) => `${step * 10},${height(step * 10)}`);
    return `<polygon points="0,800 ${points.join(" ")} 1200,800" fill="hsl(${hue + 180},35%,${55 - ridge * 12}%)"/>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="800">
    <rect width="1200" height="800" fill="hsl(${hue},70%,80%)"/>
    <circle cx="${150 + ((index * 370) % 900)}" cy="${130 + ((index * 70) % 140)}" r="70" fill="#fffbe6"/>${ridges.join("")}
  </svg>`;
}
