import { hash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sharp from "sharp";
import { links, scripted } from "../../test/support/markup.ts";

export const PICTURES_PER_PAGE = 10;
const SESSION = "visitor=soak";

/** Cheap to make, as the server shares the cores with the crawl, and unlike every other. */
export function smallPicture(name: string, width = 120): Promise<Buffer> {
  const pixels = hash("shake128", name, { outputEncoding: "buffer", outputLength: 9 * 6 * 3 });
  return sharp(pixels, { raw: { width: 9, height: 6, channels: 3 } })
    .resize(width)
    .jpeg()
    .toBuffer();
}

/** Pages whose pictures only a browser finds, behind a session cookie that the first of them sets. */
export async function serveSoak(pages: number) {
  const server = createServer(({ url = "/", headers }, response) => {
    const number = url === "/" ? 1 : Number(/^\/page\/(\d+)$/.exec(url)?.[1]);
    if (url === "/") response.setHeader("set-cookie", SESSION);
    else if (!number && !/^\/p\/\d+\/\d+\.jpg$/.test(url)) return void response.writeHead(404).end();
    else if (headers.cookie !== SESSION) return void response.writeHead(403).end();
    if (!number) return void smallPicture(url).then((bytes) => response.end(bytes));
    const below = [2 * number, 2 * number + 1].filter((next) => next <= pages).map((next) => `/page/${next}`);
    const script = `for (let n = 1; n <= ${PICTURES_PER_PAGE}; n++) show(n);`;
    response.writeHead(200, { "content-type": "text/html" }).end(scripted(String(number), script, links(...below)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}
