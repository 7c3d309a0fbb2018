import { expect, test } from "vitest";
import { images, links, page, thumbnail } from "../support/markup.ts";
import { artwork, photo, range } from "../support/photos.ts";
import { redirect, typed, type Routes } from "../support/site.ts";
import { trial } from "../support/trial.ts";

test("a preview that links to a file, or to a page that shows it, gives only the large file", async () => {
  await using run = await trial({
    "/": page(thumbnail("/k1.jpg", "/oak.jpg") + thumbnail("/k2.jpg", "/view")),
    "/view": page(images("/elm.jpg")),
    "/k1.jpg": photo("oak", 180),
    "/k2.jpg": photo("elm", 180),
    "/oak.jpg": photo("oak", 900),
    "/elm.jpg": photo("elm", 900),
  });
  await run.crawl();
  expect(await run.saved()).toEqual(["/elm.jpg", "/oak.jpg"]);
});

test("a full-size picture that links to the next picture is kept beside it", async () => {
  await using run = await trial({
    "/": page(thumbnail("/oak.jpg", "/elm.jpg")),
    "/oak.jpg": photo("oak", 1200),
    "/elm.jpg": photo("elm", 1200),
  });
  await run.crawl();
  expect(await run.saved()).toEqual(["/elm.jpg", "/oak.jpg"]);
});

test("rules for originals apply to link targets too", async () => {
  await using run = await trial({
    "/": page(thumbnail("/x/s640/oak.jpg", "/x/s1600/oak.jpg")),
    "/x/s640/oak.jpg": photo("oak", 640),
    "/x/s1600/oak.jpg": photo("oak", 1600),
    "/x/s0/oak.jpg": photo("oak", 2100),
  });
  await run.crawl();
  expect(await run.saved()).toEqual(["/x/s0/oak.jpg"]);
});

test("a guess that misses is no failure, and the next is tried", async () => {
  await using run = await trial({
    "/": page(images("/a-735x631.jpg.webp", "/b-300x200.jpg")),
    "/a-735x631.jpg.webp": photo("oak", 735, { height: 631, format: "webp" }),
    "/a.jpg": photo("oak", 1470, { height: 1262 }),
    "/b-300x200.jpg": photo("elm", 300),
  });
  const report = await run.crawl();
  expect(await run.saved()).toEqual(["/a.jpg", "/b-300x200.jpg"]);
  expect(report.ok).toBe(true);
  expect(report.failed).toEqual({});
});

test("a square crop below the filter still leads to its unlinked original", async () => {
  await using run = await trial({
    "/": page(images("/a-150x150.jpg")),
    "/a-150x150.jpg": photo("oak", 150, { height: 150 }),
    "/a.jpg": photo("oak", 3000),
  });
  await run.crawl({ minWidth: 1024 });
  expect(await run.saved()).toEqual(["/a.jpg"]);
});

test("a guess that shows another picture is not kept", async () => {
  await using run = await trial({
    "/": page(images("/a-300x200.jpg")),
    "/a-300x200.jpg": photo("oak", 300),
    "/a.jpg": photo("elm", 900),
  });
  await run.crawl();
  expect(await run.saved()).toEqual(["/a-300x200.jpg"]);
});

test("a user's rule finds originals", async () => {
  await using run = await trial({
    "/": page(images("/klein/oak.jpg")),
    "/klein/oak.jpg": photo("oak", 300),
    "/gross/oak.jpg": photo("oak", 900),
  });
  await run.crawl({ originals: [{ match: "/klein/(.+)", replace: "/gross/$1" }] });
  expect(await run.saved()).toEqual(["/gross/oak.jpg"]);
});

test("a site's own pairs reveal the originals of thumbnails that link nowhere", async () => {
  const pairs = range(3).map((n) => thumbnail(`/k/${n}_v.jpg`, `/scans/${n}.jpg`));
  const routes: Routes = { "/": page(pairs.join("") + links("/rest")), "/rest": page(images("/k/4_v.jpg")) };
  for (const n of range(4)) {
    routes[`/k/${n}_v.jpg`] = photo(`${n}`, 240);
    routes[`/scans/${n}.jpg`] = photo(`${n}`, 900);
  }
  await using run = await trial(routes);
  await run.crawl();
  expect(await run.saved()).toEqual(range(4).map((n) => `/scans/${n}.jpg`));
});

test("a preview stands in while its original is down, and is replaced when it is back", async () => {
  await using run = await trial({
    "/": page(thumbnail("/k1.jpg", "/oak.jpg")),
    "/k1.jpg": photo("oak", 240),
    "/oak.jpg": { status: 503 },
  });
  await run.crawl();
  expect(await run.saved()).toEqual(["/k1.jpg"]);

  run.site.routes["/oak.jpg"] = photo("oak", 900);
  const events = await Array.fromAsync(run.crawl());
  expect(await run.saved()).toEqual(["/oak.jpg"]);
  expect(events.filter(({ event }) => event === "replaced")).toHaveLength(1);
});

test("a server that offers WebP to those who ask gives us its PNG", async () => {
  await using run = await trial({
    "/": page(images("/oak")),
    "/oak": ({ headers }) => {
      const format = headers.accept?.includes("webp") ? "webp" : "png";
      return typed(`image/${format}`, photo("oak", 480, { format }));
    },
  });
  await run.crawl();
  expect(await run.paths()).toEqual([expect.stringMatching(/oak\.png$/)]);
});

test("the largest candidate wins, and at equal size a JPEG before its WebP copy", async () => {
  await using run = await trial({
    "/": page(`
      <img src="/w_300,h_200/oak.jpg" srcset="data:image/gif;base64,R0lGODlhAQABAAAAACw= 1w,
        /w_900,h_600/oak.jpg 900w,/w_300,h_200/oak.jpg 300w">
      <picture><source type="image/webp" srcset="/elm.webp 900w"><img src="/elm.jpg" srcset="/elm.jpg 900w"></picture>`),
    "/w_300,h_200/oak.jpg": photo("oak", 300),
    "/w_900,h_600/oak.jpg": photo("oak", 900),
    "/elm.webp": photo("elm", 900, { format: "webp" }),
    "/elm.jpg": photo("elm", 900),
  });
  await run.crawl();
  expect(await run.saved()).toEqual(["/elm.jpg", "/w_900,h_600/oak.jpg"]);
});

test("identical bytes at three URLs are one file, with every URL and position recorded", async () => {
  const urls = ["/oak.jpg", "/tree.jpg", "/quercus.jpg"];
  await using run = await trial({ "/": page(images(...urls)), "*": photo("oak"), "/robots.txt": "" });
  await run.crawl();
  const [path, ...others] = await run.paths();
  const records = (await run.records()).toSorted((a, b) => a.position - b.position);
  expect(others).toEqual([]);
  expect(records).toMatchObject(urls.map((url, index) => ({ url: run.site.url(url), position: index + 1, path })));
  expect(records.map(({ status }) => status).sort()).toEqual(["duplicate", "duplicate", "saved"]);
});

test.for([
  ["renditions", ["/quercus.jpg"]],
  ["exact", ["/oak.jpg", "/quercus.jpg"]],
] as const)("two sizes that only their pixels connect, under dedupe %s", async ([dedupe, expected]) => {
  await using run = await trial({
    "/": page(images("/oak.jpg") + links("/later")),
    "/later": page(images("/quercus.jpg")),
    "/oak.jpg": photo("oak", 450),
    "/quercus.jpg": photo("oak", 900),
  });
  await run.crawl({ dedupe });
  expect(await run.saved()).toEqual(expected);
});

test("one notice that answers for many originals is dropped, and their thumbnails are kept", async () => {
  const routes: Routes = {
    "/": page(
      range(6)
        .map((n) => thumbnail(`/k/${n}.jpg`, `/scans/${n}.jpg`))
        .join(""),
    ),
    "/removed.png": artwork("#ddd", 900, 600),
  };
  for (const n of range(6)) {
    routes[`/k/${n}.jpg`] = photo(`${n}`, 240);
    routes[`/scans/${n}.jpg`] =
      n === 1 ? photo("1", 900) : n < 5 ? artwork("#ddd", 900, 600) : redirect("/removed.png");
  }
  await using run = await trial(routes);
  await run.crawl();
  expect(await run.saved()).toEqual(["/k/2.jpg", "/k/3.jpg", "/k/4.jpg", "/k/5.jpg", "/k/6.jpg", "/scans/1.jpg"]);
  expect((await run.records()).map(({ reason }) => reason)).toContain("notice");
});

test("an image URL that answers with its viewer page gives the picture on that page", async () => {
  await using run = await trial({
    "/": page(thumbnail("/k1.jpg", "/view/oak.jpg")),
    "/view/oak.jpg": typed("text/html", page(images("/files/9f12.jpg"))),
    "/k1.jpg": photo("oak", 180),
    "/files/9f12.jpg": photo("oak", 900),
  });
  await run.crawl();
  expect(await run.saved()).toEqual(["/files/9f12.jpg"]);
});

test("an expired signed URL is renewed from its page", async () => {
  const expired = "/oak.jpg?Expires=1600000000&Signature=9f12ab77c0de";
  const fresh = "/oak.jpg?Expires=4100000000&Signature=77c0de9f12ab";
  let loads = 0;
  await using run = await trial({
    "/": () => page(images(++loads === 1 ? expired : fresh)),
    "/oak.jpg": { status: 403, body: "Request has expired" },
    [fresh]: photo("oak"),
  });
  expect(await run.crawl()).toMatchObject({ ok: true, saved: 1 });
  expect(await run.saved()).toEqual([fresh]);
});
