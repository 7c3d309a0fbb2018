import { expect, test } from "vitest";
import { page } from "../support/markup.ts";
import { photo } from "../support/photos.ts";
import { redirect, typed, type Request } from "../support/site.ts";
import { IN_BROWSER, trial } from "../support/trial.ts";

const SCRIPT = `
  const tell = async (response) =>
    [response.status, new URL(response.url).pathname, response.headers.get("content-type"), await response.text()];
  const seen = {};
  seen.plain = await tell(await fetch("/echo#part", { headers: { "X-Token": "t" } }));
  seen.request = await tell(await fetch(new Request("/echo", { headers: { "X-Token": "r" } })));
  seen.anonymous = await tell(await fetch("/echo", { credentials: "omit" }));
  seen.moved = await tell(await fetch("/moved"));
  seen.missing = (await fetch("/missing")).status;
  seen.bytes = [...(await (await fetch("/bytes")).bytes())];
  seen.long = (await (await fetch("/long")).text()).length;
  await fetch("/enter");
  seen.given = [document.cookie, await tell(await fetch("/echo"))];
  const stop = new AbortController();
  const stopped = fetch("/bytes?again", { signal: stop.signal }).catch((error) => error.name);
  stop.abort();
  seen.stopped = await stopped;
  document.cookie = "own=3";
  seen.own = await tell(await fetch("/echo"));
  await fetch("/seen", { headers: { "X-Seen": encodeURI(JSON.stringify(seen)) } });
  document.body.innerHTML = '<img src="/oak.jpg">';`;

const echo = ({ headers }: Request) =>
  typed("text/plain", [headers["x-token"], headers.cookie, headers.referer?.replace(/.*\//, "/")].join("|"));

test.for(["auto", "always"] as const)("a page's fetch works as in a browser, under %s", IN_BROWSER, async (render) => {
  await using run = await trial({
    "/": {
      headers: { "content-type": "text/html", "set-cookie": "first=1; HttpOnly" },
      body: page(`<script type="module">${SCRIPT}</script>`),
    },
    "/echo": echo,
    "/moved": redirect("/end"),
    "/end": typed("text/plain", "größer"),
    "/bytes": typed("application/octet-stream", Buffer.of(0, 200, 255)),
    "/long": typed("text/plain", "x".repeat(2_000_000)),
    "/enter": { headers: { "set-cookie": "second=2" } },
    "/seen": "",
    "/oak.jpg": photo("oak"),
  });
  await run.crawl({ render });
  const requestsFor = (path: string) => run.site.requests.filter(({ url }) => url === path);
  const echoed = (text: string) => [200, "/echo", "text/plain", text];
  expect(JSON.parse(decodeURI(String(requestsFor("/seen")[0]?.headers["x-seen"])))).toEqual({
    plain: echoed("t|first=1|/"),
    request: echoed("r|first=1|/"),
    anonymous: echoed("||/"),
    moved: [200, "/end", "text/plain", "größer"],
    missing: 404,
    bytes: [0, 200, 255],
    long: 2_000_000,
    given: ["second=2", echoed("|first=1; second=2|/")],
    stopped: "AbortError",
    own: echoed("|first=1; second=2; own=3|/"),
  });
  expect(["/moved", "/missing", "/long", "/enter"].map((path) => requestsFor(path).length)).toEqual([1, 1, 1, 1]);
  expect(await run.saved()).toEqual(["/oak.jpg"]);
});

test("a shared worker may read, and may change nothing", IN_BROWSER, async () => {
  const worker = `onconnect = async ({ ports }) => {
    await Promise.allSettled([fetch("/account/logout"), ...["DELETE", "PUT", "POST"].map((method) => fetch("/item", { method }))]);
    ports[0].postMessage(await (await fetch("/which")).text());
  };`;
  await using run = await trial({
    "/": page(
      `<img id="shown"><script>new SharedWorker("/w.js").port.onmessage = ({ data }) => (shown.src = data)</script>`,
    ),
    "/w.js": typed("text/javascript", worker),
    "/which": typed("text/plain", "/oak.jpg"),
    "/oak.jpg": photo("oak"),
  });
  await run.crawl({ render: "auto" });
  expect(await run.saved()).toEqual(["/oak.jpg"]);
  expect(["/item", "/account/logout"].map((path) => run.site.hits(path))).toEqual([0, 0]);
});
