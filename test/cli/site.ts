import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import sharp from "sharp";
import { onTestFinished } from "vitest";

/** Text is served as HTML, and bytes as a JPEG. The site may be changed while it is served. */
export type Pages = Record<string, string | Buffer | RequestListener>;

export async function serve(pages: Pages): Promise<{ url: string; requests: IncomingMessage[] }> {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    requests.push(request);
    const page = pages[request.url ?? ""];
    if (typeof page === "function") return page(request, response);
    const type = Buffer.isBuffer(page) ? "image/jpeg" : "text/html; charset=utf-8";
    response.writeHead(page === undefined ? 404 : 200, { "content-type": type }).end(page);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}

/** Unlike any other, so that no two are merged. */
export function photo(width = 400, height = 300): Promise<Buffer> {
  const raw = { width: 8, height: 8, channels: 3 } as const;
  return sharp(randomBytes(192), { raw }).resize(width, height, { fit: "fill" }).jpeg().toBuffer();
}

/** Two large pictures on two pages, a small one, and a link that leads out of the album. */
export async function album(): Promise<Pages> {
  return {
    "/album/": '<img src="/a.jpg" alt="A"><img src="/small.jpg"><a href="/album/more">More</a><a href="/shop">Shop</a>',
    "/album/more": '<img src="/b.jpg">',
    "/a.jpg": await photo(),
    "/b.jpg": await photo(),
    "/small.jpg": await photo(200, 150),
  };
}
