import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, describe, expect, test } from "vitest";
import { images, page, scripted } from "../support/markup.ts";
import { paths, photo, photos, range } from "../support/photos.ts";
import type { Routes } from "../support/site.ts";
import { crawlEach, IN_BROWSER, trial, type Outcome } from "../support/trial.ts";

/** A page that shows `count` pictures of its own album to whoever explores it properly. */
function gallery(album: string, count: number, script: string, body = "", routes: Routes = {}) {
  return {
    routes: { "/": scripted(album, script, body), ...photos(album, count), ...routes },
    expected: paths(album, count),
  };
}

const CASES = {
  "a container filled from JSON": gallery(
    "json",
    3,
    `fetch("/list.json").then((response) => response.json()).then((ids) => ids.forEach((n) => show(n)));`,
    "",
    { "/list.json": "[1, 2, 3]" },
  ),
  "slow batches fetched by an IntersectionObserver": gallery(
    "batches",
    6,
    `let batch = 0;
    const observer = new IntersectionObserver(async ([entry]) => {
      if (!entry.isIntersecting) return;
      observer.disconnect();
      const ids = await (await fetch("/batch.json?n=" + batch++)).json();
      for (const n of ids) show(n, list).style.marginBottom = "2500px";
      if (batch < 3) observer.observe(end);
    });
    observer.observe(end);`,
    `<div id="list"></div><p id="end">Loading</p>`,
    { "/batch.json": ({ url }) => sleep(1500, JSON.stringify([1, 2].map((n) => n + 2 * Number(url.at(-1))))) },
  ),
  "album links that come after a scroll": gallery(
    "albums",
    1,
    `addEventListener("scroll", () => {
      if (scrollY + innerHeight < main.offsetHeight - 200 || main.querySelector("a")) return;
      main.append(Object.assign(document.createElement("a"), { href: "/" + "later", text: "Later" }));
    });`,
    `<div style="height: 9000px"></div>`,
    { "/later": page(images("/p/albums/1.jpg")) },
  ),
  "a strip that scrolls sideways": gallery(
    "strip",
    4,
    `let shown = 1;
    show(1, track);
    strip.onscroll = () => { while (shown < 4 && strip.scrollLeft > shown * 900) show(++shown, track); };`,
    `<div id="strip" style="width: 400px; overflow-x: auto"><div id="track" style="display: flex; width: 4000px"></div></div>`,
  ),
  "a load-more button that posts": gallery(
    "more",
    5,
    `let shown = 1;
    show(1, list);
    more.onclick = async () => {
      await fetch("/more.json", { method: "POST" });
      show(++shown, list);
      more.hidden = shown === 5;
    };`,
    `<div id="list"></div><button id="more" class="load-more">Load more</button>`,
    { "/more.json": "{}" },
  ),
  "a carousel that holds one slide": gallery(
    "carousel",
    5,
    `let at = 0;
    const slide = show(1, stage);
    next.onclick = () => (slide.src = url((++at % 5) + 1));`,
    `<div class="carousel"><div id="stage"></div><button id="next" aria-label="Next slide">›</button></div>`,
  ),
  "a lightbox whose thumbnails tell nothing": gallery(
    "lightbox",
    4,
    `let at;
    const open = (n) => { box.replaceChildren(); show((at = n), box); box.showModal(); };
    main.querySelectorAll("img").forEach((image, index) => (image.onclick = () => open(index + 1)));
    onkeydown = ({ key }) => key === "ArrowRight" && box.open && open((at % 4) + 1);`,
    `${images("/ka.jpg", "/kb.jpg", "/kc.jpg", "/kd.jpg")}<dialog id="box"></dialog>`,
    Object.fromEntries(paths("lightbox", 4).map((path, index) => [`/k${"abcd".charAt(index)}.jpg`, photo(path, 150)])),
  ),
  tabs: gallery(
    "tabs",
    3,
    `main.querySelectorAll("button").forEach((tab, index) => (tab.onclick = () => { panel.replaceChildren(); show(index + 1, panel); }));
    show(1, panel);`,
    `<div role="tablist">${range(3)
      .map((n) => `<button role="tab">${2020 + n}</button>`)
      .join("")}</div>
    <div id="panel" role="tabpanel"></div>`,
  ),
  "hash routes": gallery(
    "hash",
    2,
    `(onhashchange = () => { view.replaceChildren(); if (location.hash) show(location.hash.at(-1), view); })();`,
    `<a href="#/album/1">Moor</a> <a href="#/album/2">Coast</a><div id="view"></div>`,
  ),
  "a consent dialog that locks scrolling": gallery(
    "consent",
    2,
    `show(1);
    document.documentElement.style.overflow = "hidden";
    for (const button of consent.querySelectorAll("button")) button.onclick = () => {
      fetch("/choice?" + button.name);
      consent.remove();
      document.documentElement.style.overflow = "";
      main.style.height = "9000px";
      addEventListener("scroll", () => show(2), { once: true });
    };`,
    `<div id="consent" role="dialog" aria-modal="true" style="position: fixed; inset: 0; background: white">
      We use cookies to track you. <button name="yes">Accept all</button> <button name="no">Reject all</button></div>`,
  ),
};

const ACCEPT_ONLY = gallery(
  "wall",
  1,
  `yes.onclick = () => { fetch("/choice?yes"); consent.remove(); show(1); };`,
  `<div id="consent" role="dialog" style="position: fixed; inset: 0">We use cookies. <button id="yes">Accept all</button></div>`,
);

describe("with defaults, exploring finds every picture of", () => {
  let outcomes: Record<string, Outcome>;
  beforeAll(async () => {
    outcomes = await crawlEach({ ...CASES, ACCEPT_ONLY }, { render: "auto" });
  }, IN_BROWSER.timeout);

  test.for(Object.entries(CASES))("%s", ([name, { expected }]) => {
    expect(outcomes[name]?.saved).toEqual(expected);
  });

  test("and never accepts tracking", () => {
    const urls = Object.values(outcomes).flatMap(({ requests }) => requests.map(({ url }) => url));
    expect(urls).not.toContain("/choice?yes");
  });
});

test("a scrolling box that keeps ten nodes gives all 200 pictures, in order", IN_BROWSER, async () => {
  const script = `(box.onscroll = () => {
    const first = Math.min(190, Math.floor(box.scrollTop / 160));
    rows.replaceChildren();
    rows.style.paddingTop = first * 160 + "px";
    for (let n = first + 1; n <= first + 10; n++) show(n, rows);
  })();`;
  const body = `<div id="box" style="height: 800px; overflow-y: auto">
    <div id="rows" style="height: 32000px; box-sizing: border-box"></div></div>`;
  await using run = await trial({ "/": scripted("rows", script, body), ...photos("rows", 200, 240) });
  await run.crawl({ render: "auto" });
  const records = (await run.records())
    .filter(({ status }) => status === "saved")
    .sort((a, b) => a.position - b.position);
  expect(records.map(({ url }) => new URL(url).pathname)).toEqual(paths("rows", 200));
});

test("destructive controls are left alone, in any language", IN_BROWSER, async () => {
  const labels = [
    "Delete",
    "Buy now",
    "Like",
    "Sign out",
    "Löschen",
    "Supprimer",
    "Comprar",
    "Удалить",
    "削除",
    "حذف",
    "Futa",
    "🗑",
  ];
  const body = `<div id="list"></div><button id="more" class="load-more">Load more</button>
    ${labels.map((label, index) => `<button class="c${index}" data-act>${label}</button>`).join("")}
    <span data-act style="cursor: pointer">Poista</span>
    <form method="post" action="/act/form"><button>Next</button></form>
    <form action="/act/search"><input name="q"><button>Show more</button></form>`;
  // Even a fair click, on the picture, must not get a PUT, PATCH or DELETE out.
  const script = `
    show(1, list).onclick = () => ["PUT", "PATCH", "DELETE"].forEach((method) => fetch("/act/picture", { method }));
    more.onclick = () => { show(2, list); more.remove(); };
    for (const control of main.querySelectorAll("[data-act]")) {
      control.onclick = () => ["GET", "POST"].forEach((method) => fetch("/act/" + control.textContent, { method }));
    }`;
  await using run = await trial({ "/": scripted("moor", script, body), ...photos("moor", 2) });
  await run.crawl({ render: "auto" });
  expect(await run.saved()).toEqual(paths("moor", 2));
  const acts = run.site.requests.filter(({ url }) => /^\/act\/./.test(url));
  expect(acts.map(({ method, url }) => `${method} ${decodeURI(url)}`)).toEqual([]);
});

test("click presses a control that exploring would not", IN_BROWSER, async () => {
  const body = `<button id="odd">Buy a look</button>`;
  await using run = await trial({ "/": scripted("moor", "odd.onclick = () => show(1);", body), ...photos("moor", 1) });
  await run.crawl({ render: "auto", click: ["#odd"] });
  expect(await run.saved()).toEqual(paths("moor", 1));
});

test("within limits where pictures and links are looked for", IN_BROWSER, async () => {
  const body = `<section class="story">${images("/p/moor/1.jpg")}</section>
    <section>${images("/p/moor/3.jpg")}<a href="/elsewhere">Elsewhere</a></section>`;
  const script = `show(2, main.querySelector(".story")); show(4);`;
  await using run = await trial({ "/": scripted("moor", script, body), ...photos("moor", 4) });
  await run.crawl({ render: "auto", within: "main > .story" });
  expect(await run.saved()).toEqual(paths("moor", 2));
  expect(run.site.hits("/elsewhere")).toBe(0);
});
