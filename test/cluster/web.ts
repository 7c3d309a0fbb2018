import { once } from "node:events";
import { createServer, type IncomingMessage, type OutgoingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout } from "node:timers/promises";
import { images, links, page, thumbnail } from "../support/markup.ts";
import { photo as paint, range } from "../support/photos.ts";

type Reply = { status?: number; headers?: OutgoingHttpHeaders; body?: string | Buffer | undefined };

export type Host = Disposable & {
  readonly origin: string;
  /** The most requests that it had at once, each from its arrival until it was answered or its connection closed. */
  most: number;
  requests: number;
};

/** A host that answers after `latency` milliseconds, and counts. */
export async function slowHost(latency: number, reply: (request: IncomingMessage) => Reply): Promise<Host> {
  let open = 0;
  const server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    host.requests++;
    host.most = Math.max(host.most, ++open);
    const answering = Promise.race([setTimeout(latency), once(response, "close")]);
    void answering.then(() => {
      open--;
      const { body, status = body === undefined ? 404 : 200, headers } = reply(request);
      response.writeHead(status, { "content-type": typeof body === "string" ? "text/html" : "image/jpeg", ...headers });
      response.end(body);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const host = { origin, most: 0, requests: 0, [Symbol.dispose]: () => server.close().closeAllConnections() };
  return host;
}

/** Webs have most of their pictures in common. */
const painted = new Map<string, Promise<Buffer>>();
const photo = (subject: string, width: number) =>
  painted.getOrInsertComputed(`${subject} ${width}`, () => paint(subject, width));

export type Web = Disposable & { readonly seeds: string[]; readonly hosts: Host[]; readonly pictures: number };

/**
 * Sites of albums that share one host for originals, which lets in only those who bring the album's cookie. Every
 * site also shows the same few pictures, each at a size of its own, and one with the very same bytes.
 */
export async function serveWeb({ sites = 6, albums = 3, latency = 20 } = {}): Promise<Web> {
  using opened = new DisposableStack();
  const originals = new Map<string, Buffer>();
  const store = opened.use(
    await slowHost(latency, ({ url = "", headers: { cookie = "" } }) =>
      cookie.includes(`site${url.split("/")[1]}=in`) || url === "/robots.txt"
        ? { body: originals.get(url) }
        : { status: 403 },
    ),
  );
  const hosts: Host[] = [];
  for (const site of range(sites)) {
    const bodies = new Map<string, string | Buffer>([["/", page(links(...range(albums).map((n) => `/${n}/`)))]]);
    for (const n of range(albums)) {
      const own = (name: string, width: number) => photo(`${name} ${site} ${n}`, width);
      originals.set(`/${site}/${n}.jpg`, await own("linked", 450));
      const previews = thumbnail("k.jpg", `${store.origin}/${site}/${n}.jpg`) + thumbnail("m.jpg", "detail");
      const parts = {
        "": page(images("plain.jpg", "copy.jpg", "common.jpg") + previews),
        detail: page(images("behind.jpg")),
        "plain.jpg": await own("plain", 300),
        "copy.jpg": await photo(`copy ${n}`, 300),
        "common.jpg": await photo(`common ${n}`, 360 + 60 * site),
        "k.jpg": await own("linked", 150),
        "m.jpg": await own("behind", 150),
        "behind.jpg": await own("behind", 450),
      };
      for (const [name, body] of Object.entries(parts)) bodies.set(`/${n}/${name}`, body);
    }
    const headersFor = (url: string) => (url.endsWith("/") ? { "set-cookie": `site${site}=in; path=/` } : {});
    hosts.push(
      opened.use(await slowHost(latency, ({ url = "" }) => ({ body: bodies.get(url), headers: headersFor(url) }))),
    );
  }
  const kept = opened.move();
  return {
    seeds: hosts.map(({ origin }) => `${origin}/`),
    hosts: [...hosts, store],
    pictures: albums * (3 * sites + 2),
    [Symbol.dispose]: () => kept.dispose(),
  };
}
