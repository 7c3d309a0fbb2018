import { hash } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { crawl } from "../../dist/index.js";
import { filesIn, sha256, tempDir } from "../support/folder.ts";
import { scripted } from "../support/markup.ts";
import { paths, photo, photos } from "../support/photos.ts";
import { serve } from "../support/site.ts";
import { IN_BROWSER, trial } from "../support/trial.ts";

async function listening(server: Server) {
  const sockets = new Set<Duplex>();
  server.on("connection", (socket) => sockets.add(socket.on("error", () => undefined)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = (): void => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  return { port: (server.address() as AddressInfo).port, sockets, [Symbol.dispose]: close };
}

/** Accepts a WebSocket, and sends it one short text. */
function greet(key: string, socket: Duplex, text: string): void {
  const accept = hash("sha1", `${key}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`, "base64");
  socket.write(
    `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
  );
  socket.write(Buffer.concat([Buffer.of(0x81, text.length), Buffer.from(text)]));
}

/** Tries `host` in each way that both a page and a worker have. */
const fromAnyScript = (host: string): string => `
  fetch("http://${host}/fetch", { mode: "no-cors" }).catch(() => {});
  fetch("/bounce", { mode: "no-cors" }).catch(() => {});
  new WebSocket("ws://${host}/socket");
  new EventSource("http://${host}/events");`;

test.concurrent.for(["auto", "always"] as const)(
  "under %s, a public page reaches its own site and nothing on loopback",
  IN_BROWSER,
  async (render) => {
    using inside = await listening(createServer((_, response) => response.end()));
    await using stun = createSocket("udp4");
    await once(stun.bind(0, "127.0.0.1"), "listening");
    let datagrams = 0;
    stun.on("message", () => datagrams++);
    await using folder = await tempDir();
    const local = join(folder.path, "private.jpg");
    await writeFile(local, await photo("private"));

    const host = `127.0.0.1:${inside.port}`;
    const body = `<iframe src="http://${host}/frame"></iframe><img src="http://localhost:${inside.port}/a.jpg">
    <object data="http://${host}/object"></object><script src="http://${host}/a.js" async></script>
    ${["prefetch", "preconnect", "modulepreload"].map((rel) => `<link rel="${rel}" href="http://${host}/${rel}">`).join("")}
    <script type="speculationrules">
      { "prefetch": [{ "urls": ["http://${host}/early"] }], "prerender": [{ "urls": ["http://${host}/earlier"] }] }
    </script>
    <img src="${pathToFileURL(local)}"><iframe src="${pathToFileURL(local)}"></iframe>`;
    const script = `${fromAnyScript(host)}
    const frame = main.appendChild(document.createElement("iframe")).contentWindow;
    frame.navigator.sendBeacon("http://${host}/beacon");
    frame.open("http://${host}/popup");
    const peer = new RTCPeerConnection({ iceServers: [
      { urls: "stun:127.0.0.1:${stun.address().port}" },
      { urls: "turn:${host}?transport=tcp", username: "a", credential: "b" },
    ] });
    peer.createDataChannel("probe");
    peer.setLocalDescription();
    new Worker("/worker.js").onmessage = ({ data }) => show(data);
    new SharedWorker("/shared.js").port.onmessage = ({ data }) => show(data);
    new WebSocket("ws://" + location.host).onmessage = ({ data }) => show(data);`;
    const asks = (n: number): string => `fetch("/echo?${n}").then((response) => response.text())`;
    const files: Record<string, [string, string]> = {
      "/": ["text/html", scripted("own", script, body)],
      "/worker.js": ["text/javascript", `${fromAnyScript(host)} ${asks(1)}.then((n) => postMessage(n));`],
      "/shared.js": [
        "text/javascript",
        `${fromAnyScript(host)} onconnect = ({ ports }) => ${asks(2)}.then((n) => ports[0].postMessage(n));`,
      ],
    };

    // The proxy is the public site. It passes nothing on, and notes what it was asked for.
    const asked: string[] = [];
    const proxy = createServer((request, response) => {
      const { pathname, search, hostname } = new URL(request.url!);
      asked.push(hostname);
      const [type, text] = files[pathname] ?? [];
      if (type) response.writeHead(200, { "content-type": type }).end(text);
      else if (pathname === "/echo") response.end(search.slice(1));
      else if (pathname === "/bounce") response.writeHead(302, { location: `http://${host}/bounced` }).end();
      else if (pathname.startsWith("/p/")) void photo(pathname).then((bytes) => response.end(bytes));
      else response.writeHead(404).end();
    });
    proxy.on("connect", (request: IncomingMessage, socket: Duplex) => {
      asked.push(request.url!.replace(/:\d+$/, ""));
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      socket.once("data", (head: Buffer) => greet(/websocket-key: (\S+)/i.exec(String(head))?.[1] ?? "", socket, "3"));
    });
    using outside = await listening(proxy);
    const dir = join(folder.path, "out");

    await crawl({
      seeds: ["http://gallery.test/"],
      dir,
      render,
      frequency: 0,
      retries: 0,
      proxy: [`http://127.0.0.1:${outside.port}`],
    });

    expect(new Set(asked)).toEqual(new Set(["gallery.test"]));
    expect([inside.sockets.size, datagrams]).toEqual([0, 0]);
    const own = await Promise.all(paths("own", 3).map(async (path) => sha256(await photo(path))));
    expect((await filesIn(dir)).map((file) => file.sha256).sort()).toEqual(own.sort());
  },
);

test.concurrent(
  "cookies and headers go only to their site, and robots.txt does not bind a page's scripts",
  IN_BROWSER,
  async () => {
    await using other = await serve({ "/lib.js": "", "/data": "[]" }, "localhost");
    const script = `fetch("${other.url("/data")}", { mode: "no-cors", credentials: "include" });
    fetch("/private/bounce", { mode: "no-cors", credentials: "include" });
    new SharedWorker("/private/shared.js").port.onmessage = ({ data }) => show(data);`;
    const body = `<script src="${other.url("/lib.js")}"></script><script src="/private/app.js"></script>`;
    await using run = await trial({
      "/": { headers: { "set-cookie": "session=secret" }, body: scripted("keys", script, body) },
      "/robots.txt": "User-agent: *\nDisallow: /private/",
      "/private/app.js": `addEventListener("load", () => show(1));`,
      "/private/shared.js": "onconnect = ({ ports }) => ports[0].postMessage(2);",
      "/private/bounce": { status: 302, headers: { location: other.url("/data?bounced") } },
      ...photos("keys", 2),
    });

    await run.crawl({ render: "auto", header: ["X-Key: secret"] });

    expect(await run.saved()).toEqual(paths("keys", 2));
    const own = run.site.requests.filter(({ url }) => url.startsWith("/private/"));
    expect(new Set(own.map(({ headers }) => `${headers.cookie} ${String(headers["x-key"])}`))).toEqual(
      new Set(["session=secret secret"]),
    );
    expect(new Set(other.requests.map(({ url }) => url))).toEqual(new Set(["/lib.js", "/data", "/data?bounced"]));
    expect(JSON.stringify(other.requests)).not.toContain("secret");
  },
);
