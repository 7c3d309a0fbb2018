import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempDir } from "../support/folder.ts";
import { images, links, page, scripted, thumbnail } from "../support/markup.ts";
import { paths, photo, photos, range } from "../support/photos.ts";
import { redirect, serve, typed, type Request, type Routes } from "../support/site.ts";
import { IN_BROWSER, trial } from "../support/trial.ts";

const cookieLine = (name: string, value: string, expiry = 0) =>
  `127.0.0.1\tFALSE\t/\tFALSE\t${expiry}\t${name}\t${value}`;

async function cookieFile(dir: string, ...lines: string[]): Promise<string> {
  const path = join(dir, "cookies.txt");
  await writeFile(path, ["# Netscape HTTP Cookie File", ...lines, ""].join("\r\n"));
  return path;
}

test("a URL is requested exactly as the page spells it", async () => {
  const url = "/oak.jpg?z=1&a=%252f&flag";
  await using run = await trial({ "/": page(images(url.replaceAll("&", "&amp;"))), [url]: photo("oak") });
  await run.crawl();
  expect(await run.saved()).toEqual([url]);
});

test("a Shift_JIS page gives the requests that a browser makes, and readable names", async () => {
  // 花 is 89 D4 and 海 is 8A 43. A browser sends a path as UTF-8, and a query in the page's encoding.
  const markup = page(images("/\x89\xd4.jpg?n=\x89\xd4", "/%8A%43.jpg"), `<meta charset="Shift_JIS">`);
  await using run = await trial({
    "/": typed("text/html", Buffer.from(markup, "latin1")),
    "/%E8%8A%B1.jpg?n=%89%D4": photo("flower"),
    "/%8A%43.jpg": photo("sea"),
  });
  await run.crawl({ name: "{name}.{ext}" });
  expect(await run.paths()).toEqual(["海.jpg", "花.jpg"]);
});

test("a CRLF cookies.txt is read, with its HttpOnly and session cookies", async () => {
  await using home = await tempDir();
  await using run = await trial({ "/": page("") });
  const cookies = await cookieFile(home.path, `#HttpOnly_${cookieLine("a", "1", 4_100_000_000)}`, cookieLine("b", "2"));
  await run.crawl({ cookies });
  const { headers } = run.site.requests.find(({ url }) => url === "/") ?? {};
  expect(headers?.cookie?.split("; ").sort()).toEqual(["a=1", "b=2"]);
  expect(headers?.["user-agent"]).toMatch(/^bowerbird\/\d/);
});

test("cookies and headers reach neither another site nor the records", async () => {
  await using home = await tempDir();
  await using other = await serve(photos("away", 2), "localhost");
  await using run = await trial({
    "/": page(images(other.url("/p/away/1.jpg"), "/moved.jpg")),
    "/moved.jpg": redirect(other.url("/p/away/2.jpg")),
  });
  const cookies = await cookieFile(home.path, cookieLine("session", "hush-cookie"));
  const events = await Array.fromAsync(run.crawl({ cookies, header: ["X-Key: hush-header"] }));
  expect(await run.paths()).toHaveLength(2);
  expect(run.site.requests.find(({ url }) => url === "/moved.jpg")?.headers).toMatchObject({ "x-key": "hush-header" });
  expect(JSON.stringify([other.requests, events, await run.records()])).not.toContain("hush");
});

test("an image that needs its page's Referer and cookie is saved, also after a resume", async () => {
  let down = true;
  const guarded = ({ url, headers }: Request) =>
    headers.referer?.endsWith("/album") && headers.cookie === "seen=1" ? photo(url) : { status: 403 };
  await using run = await trial({
    "/album": { headers: { "set-cookie": "seen=1; Path=/" }, body: page(images("/elm.jpg", "/oak.jpg")) },
    "/elm.jpg": guarded,
    "/oak.jpg": (request) => (down ? { status: 503 } : guarded(request)),
  });
  expect(await run.crawl({ seeds: [run.site.url("/album")] })).toMatchObject({ saved: 1, ok: false });
  down = false;
  expect(await run.goOn()).toMatchObject({ saved: 1, ok: true });
  expect(await run.saved()).toEqual(["/elm.jpg", "/oak.jpg"]);
});

test("a sign-in that lapses is reported as blocked, and a fresh cookie gets the rest", async () => {
  const routes: Routes = {
    ...photos("moor", 10, 300),
    "/login": page(`<h1>Sign in</h1><form method="post"><input name="user"><input type="password" name="pass"></form>`),
  };
  for (const n of range(10)) {
    const content = page(images(`/p/moor/${n}.jpg`) + (n < 10 ? links(`/${n + 1}`) : ""));
    routes[n === 1 ? "/" : `/${n}`] = ({ headers: { cookie } }) =>
      cookie === "session=fresh" || (cookie === "session=old" && n < 5) ? content : redirect(`/login?next=/${n}`);
  }
  await using home = await tempDir();
  await using run = await trial(routes);

  const report = await run.crawl({ cookies: await cookieFile(home.path, cookieLine("session", "old")) });
  expect(report).toMatchObject({ saved: 4, ok: false, failed: { blocked: 1 } });
  await run.crawl({ cookies: await cookieFile(home.path, cookieLine("session", "fresh")) });
  expect(await run.saved()).toEqual(paths("moor", 10).sort());
});

test("when signed in, links that act on the account are not followed", async () => {
  const actions = ["/logout", "/photo/7/delete", "/photo?id=7&action=remove", "/vote?id=7&csrf_token=9f12ab77c0de"];
  await using home = await tempDir();
  await using run = await trial({ "/": page(links(...actions, "/album")), "/album": page("") });
  const report = await run.crawl({ cookies: await cookieFile(home.path, cookieLine("session", "1")) });
  expect(run.site.requests.map(({ url }) => url)).toEqual(["/robots.txt", "/", "/album"]);
  expect(report.leftOut).toEqual({ action: 4 });
});

test("a thumbnail that the page pairs with something larger is never fetched", async () => {
  await using run = await trial({
    "/": page(`${thumbnail("/thumbs/oak.jpg", "/full/oak.jpg")}<img srcset="/e1.jpg 300w, /e2.jpg 900w">`),
    "/thumbs/oak.jpg": photo("oak", 180),
    "/full/oak.jpg": photo("oak", 900),
    "/e1.jpg": photo("elm", 300),
    "/e2.jpg": photo("elm", 900),
  });
  await run.crawl();
  expect(await run.saved()).toEqual(["/e2.jpg", "/full/oak.jpg"]);
  expect(run.site.hits("/thumbs/oak.jpg") + run.site.hits("/e1.jpg")).toBe(0);
});

test.for(["auto", "always"] as const)(
  "under render %s, each picture crosses the wire once, with the browser's cookie, and visit gets the DOM",
  IN_BROWSER,
  async (render) => {
    const urls = paths("moor", 3);
    const guarded = ({ url, headers }: Request) => (headers.cookie === "js=1" ? photo(url) : { status: 403 });
    await using run = await trial({
      "/": scripted("moor", `document.cookie = "js=1"; [1, 2, 3].forEach((n) => show(n));`),
      ...Object.fromEntries(urls.map((url) => [url, guarded])),
    });
    const contents: string[] = [];
    await run.crawl({ render, visit: (_, content) => void contents.push(content) });
    expect(await run.saved()).toEqual(urls);
    expect(urls.map((url) => run.site.hits(url))).toEqual([1, 1, 1]);
    expect(contents).toEqual([expect.stringContaining("/p/moor/3.jpg")]);
  },
);

test("a redirect that asks for a wait gets it", async () => {
  let isReady = false;
  await using run = await trial({
    "/": page(images("/soon.jpg")),
    "/soon.jpg": () => {
      setTimeout(() => (isReady = true), 200);
      return { status: 302, headers: { location: "/oak.jpg", "retry-after": "0.3" } };
    },
    "/oak.jpg": async () => (isReady ? await photo("oak") : { status: 404 }),
  });
  await run.crawl();
  expect(await run.paths()).toHaveLength(1);
});
