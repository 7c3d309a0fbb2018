import { expect, test } from "vitest";
import { links, scripted } from "../support/markup.ts";
import { paths, photos } from "../support/photos.ts";
import { IN_BROWSER, trial } from "../support/trial.ts";
import { notesOf } from "./watch.ts";

test.concurrent("a page of 100,000 elements is explored to its end", IN_BROWSER, async () => {
  const script = `list.innerHTML = "<button>Item</button>".repeat(5000) + "<p hidden>" + "<i></i>".repeat(95000);
    more.onclick = () => { more.remove(); show(1); };`;
  const body = `<div id="list"></div><button id="more" class="load-more">Load more</button>`;
  await using run = await trial({ "/": scripted("large", script, body), ...photos("large", 1) });
  expect(await notesOf(run.crawl({ render: "always" }))).toEqual([]);
  expect(await run.saved()).toEqual(paths("large", 1));
});

test.concurrent("a feed of 10,000 pictures is scrolled to its end", IN_BROWSER, async () => {
  const script = `let count = 0;
    const grow = () => {
      if (count === 10000) return;
      const batch = main.appendChild(document.createElement("div"));
      batch.style.height = "5000px";
      for (let n = 0; n < 100; n++) batch.appendChild(new Image(40, 40)).dataset.src = "/skipped/" + ++count + ".j" + "pg";
      if (count === 10000) show(1);
    };
    grow(); addEventListener("scroll", grow);`;
  await using run = await trial({ "/": scripted("long", script), ...photos("long", 1) });
  const events = await Array.fromAsync(run.crawl({ render: "auto", exclude: ["/skipped/"] }));
  expect(events.filter(({ event }) => event === "note")).toEqual([]);
  expect(await run.saved()).toEqual(paths("long", 1));
});

test.concurrent("a page that eats memory loses its tab, and keeps what it had shown", IN_BROWSER, async () => {
  const script = `show(1); more.onclick = () => { for (const hoard = []; ; ) hoard.push(new Array(2e7).fill(0.5)); };`;
  await using run = await trial({
    "/": scripted("hog", script, `<button id="more" class="load-more">Load more</button>${links("/after")}`),
    "/after": scripted("hog", "show(2)"),
    ...photos("hog", 2),
  });
  expect(await notesOf(run.crawl({ render: "always" }))).toEqual([expect.stringMatching(/cut short: its tab/)]);
  expect(await run.saved()).toEqual(paths("hog", 2));
});
