import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { refererFor } from "../../src/net/referrer.ts";
import { siteOf } from "../../src/urls/sites.ts";
import { answerOk, get, openNet, refusalOf, serve } from "./harness.ts";

/** Redirects to its `to` parameter, with the status in `status`. */
const redirector = () =>
  serve((request, response) => {
    const query = new URL(request.url ?? "", "http://any").searchParams;
    const location = query.get("to");
    if (location) response.writeHead(Number(query.get("status") ?? 302), { location }).end();
    else void text(request).then((body) => response.end(body));
  });

test.each(["/a.jpg?z=1&a=%252f&flag", "/page?", "//a//b%2fc/%7e", "/a|b?c=[1]&d=%"])(
  "%s is sent as written",
  async (path) => {
    const site = await serve(answerOk);
    await get(openNet(), `${site.origin}${path}#fragment`);
    expect(site.paths()).toEqual([path]);
  },
);

test("Accept never names WebP or AVIF, even when the browser's does", async () => {
  const site = await serve(answerOk);
  const net = openNet();
  await get(net, site.origin, { kind: "image" });
  await get(net, site.origin, { kind: "subresource", headers: { accept: "image/avif,image/webp,image/*,*/*;q=0.8" } });
  expect(site.requests[0]?.headers.accept).toMatch(/^image\/(?!.*(webp|avif))/);
  expect(site.requests[1]?.headers.accept).toBe("image/*,*/*;q=0.8");
});

test("--header stays on the target's site, and credentials on its origin", async () => {
  const site = await redirector();
  const net = openNet({ header: ["X-Token: sécret"] });
  const [www, cdn, other] = ["www.a.example", "cdn.a.example", "b.example"].map((h) => `http://${h}:${site.port}`);
  const access = await net.admit(new URL(`http://me:p%40ss@www.a.example:${site.port}/`));
  await get(net, `${www}/?to=${encodeURIComponent(`${cdn}/?to=${other}/`)}`, { access });

  expect(access.target).toBe(`${www}/`);
  const token = Buffer.from("sécret").toString("latin1");
  expect(site.requests.map(({ headers }) => [headers["x-token"], headers.authorization])).toEqual([
    [token, `Basic ${btoa("me:p@ss")}`],
    [token, undefined],
    [undefined, undefined],
  ]);
});

test("a host's section sets its agent and headers, for that host alone", async () => {
  const site = await serve(answerOk);
  const net = openNet({ hosts: { "b.example": { userAgent: "other/1", header: ["X-Key: b"] } } });
  await get(net, `http://img.b.example:${site.port}/`);
  await get(net, site.origin);
  expect(site.requests.map(({ headers }) => [headers["user-agent"], headers["x-key"]])).toEqual([
    ["other/1", "b"],
    [expect.stringMatching(/^bowerbird\//), undefined],
  ]);
});

test.each([
  ["https://a.example/b", undefined, "https://a.example/p?q"],
  ["https://b.example/", undefined, "https://a.example/"],
  ["http://a.example/", undefined, undefined],
  ["https://a.example/", "no-referrer", undefined],
  ["https://b.example/", "same-origin", undefined],
  ["https://b.example/", "no-referrer-when-downgrade", "https://a.example/p?q"],
  ["http://b.example/", "origin", "https://a.example/"],
  ["http://b.example/", "no-referrer, Unsafe-URL, unheard-of", "https://a.example/p?q"],
  ["https://a.example/", "never", undefined],
])("the Referer for %s under %s is %s", (url, policy, expected) => {
  expect(refererFor("https://me:pw@a.example/p?q#f", new URL(url), policy)).toBe(expected);
});

test("a redirect to another host is followed, and cuts the Referer to its origin", async () => {
  const [first, second] = [await redirector(), await serve(answerOk)];
  const referrer = `${first.origin}/album`;
  const response = await get(openNet(), `${first.origin}/?to=${second.origin}/a.jpg`, { kind: "image", referrer });
  expect(response).toMatchObject({ url: `${second.origin}/a.jpg`, text: "ok" });
  expect([first, second].map((site) => site.requests[0]?.headers.referer)).toEqual([referrer, `${first.origin}/`]);
});

test("a redirect is the response for a subresource, and when `follows` declines", async () => {
  const site = await redirector();
  const net = openNet();
  expect((await get(net, `${site.origin}/?to=/b`, { kind: "subresource" })).status).toBe(302);
  expect((await get(net, `${site.origin}/?to=/b`, { follows: (url) => url.pathname !== "/b" })).status).toBe(302);
  expect(site.paths()).not.toContain("/b");
});

test.each([
  [302, "GET", ""],
  [303, "GET", ""],
  [307, "POST", "data"],
])("a POST redirected with %i goes on as %s", async (status, method, echoed) => {
  const site = await redirector();
  const post = { method: "POST", body: Buffer.from("data") };
  expect((await get(openNet(), `${site.origin}/?to=/b&status=${status}`, post)).text).toBe(echoed);
  expect(site.requests[1]?.method).toBe(method);
});

test("a Location in raw UTF-8 is asked for by the same bytes", async () => {
  const location = Buffer.from("/é.jpg").toString("latin1");
  const site = await serve(({ url }, response) => response.writeHead(url === "/" ? 301 : 200, { location }).end());
  await get(openNet(), site.origin);
  expect(site.paths()).toEqual(["/", "/%C3%A9.jpg"]);
});

test("endless redirects, other schemes and overlong URLs are refused without a retry", async () => {
  const loop = await serve((_, response) => response.writeHead(302, { location: "/" }).end());
  const site = await redirector();
  const net = openNet({ retries: 3 });
  const urls = ["?to=data:,a", "?to=http://[", "a".repeat(40_000)].map((path) => `${site.origin}/${path}`);
  for (const url of [loop.origin, ...urls]) expect((await refusalOf(get(net, url)))?.reason).toBe("bad-redirect");
  expect([loop.requests.length, site.requests.length]).toEqual([21, 2]);
});

test.each([
  ["www.a.co.uk", "a.co.uk"],
  ["img.me.blogspot.com", "me.blogspot.com"],
  ["localhost:8000", "localhost"],
  ["127.0.0.1", "127.0.0.1"],
  ["[::1]", "[::1]"],
])("the site of %s is %s", (host, site) => {
  expect(siteOf(new URL(`http://${host}/`))).toBe(site);
});

test("blanks after a header's value are no part of it, but the last byte of a UTF-8 letter is", async () => {
  const head = 'HTTP/1.1 200 OK\r\nETag: "a" \t\r\nX-Twice: 1 \r\nX-Twice: 2\t\r\nX-Name: voilà \r\nContent-Length: 0';
  const site = await serve(({ socket }) => socket.end(`${head}\r\n\r\n`));
  expect((await get(openNet(), site.origin)).headers).toMatchObject({
    etag: '"a"',
    "x-twice": ["1", "2"],
    "x-name": Buffer.from("voilà").toString("latin1"),
  });
});
