import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, describe, expect, test } from "vitest";
import { links, scripted } from "../support/markup.ts";
import { paths, photos } from "../support/photos.ts";
import { type Routes, stall } from "../support/site.ts";
import { IN_BROWSER, trial } from "../support/trial.ts";
import { notesOf, type Watched, watchEach } from "./watch.ts";

type Extras = { body?: string; routes?: Routes; note?: RegExp; count?: number };

/** Shows a picture and misbehaves. The page that it links to has one more. */
function hostile(album: string, script: string, { body = "", routes, note, count = 2 }: Extras = {}) {
  const pages = { "/": scripted(album, script, body + links("/after")), "/after": scripted(album, "show(2)") };
  return { routes: { ...pages, ...photos(album, count), ...routes }, expected: paths(album, count), note };
}

const MORE = `<button id="more" class="load-more">Load more</button>`;
const STUCK = /cut short: its scripts kept it from answering/;
const SPIN = "for (;;);";

/** Has the next report that is written say something else. */
const forging = (change: string): string => `show(1); more.onclick = () => {
  Object.prototype.toJSON = function () { return "canScroll" in this ? ${change} : this; };
};`;

const SPINNING = {
  "an endless script at load": hostile("load", `show(1); ${SPIN}`, { note: STUCK }),
  "an endless script after a click": hostile("click", `more.onclick = () => { show(1); ${SPIN} };`, {
    body: MORE,
    note: STUCK,
  }),
  "an endless script in a timer": hostile("timer", `setTimeout(() => { show(1); ${SPIN} }, 2000);`, { note: STUCK }),
};

const OTHERS = {
  "dialogs, its own and a frame's": hostile(
    "dialogs",
    `const frame = main.appendChild(document.createElement("iframe")).contentWindow;
    for (const each of [window, frame]) { each.alert(1); each.confirm(1); each.prompt(1); }
    show(1);`,
  ),
  "a plea not to leave": hostile(
    "unload",
    `onbeforeunload = (event) => event.preventDefault(); more.onclick = () => { more.remove(); show(1); };`,
    { body: MORE },
  ),
  "pop-ups": hostile(
    "popups",
    `const frame = main.appendChild(document.createElement("iframe")).contentWindow;
    for (let n = 0; n < 50; n++) { open("/after"); frame.open("/popup"); }
    show(1);`,
  ),
  downloads: hostile(
    "downloads",
    `for (const href of ["/file.bin", URL.createObjectURL(new Blob(["bytes"]))])
      Object.assign(main.appendChild(document.createElement("a")), { href, download: "file.bin" }).click();
    show(1);`,
  ),
  "a reload loop": hostile(
    "reload",
    `show(1); document.cookie = "n=" + Math.random(); setInterval(() => location.reload(), 500);`,
  ),
  "a redirect loop": hostile("redirect", `show(1); location = "/back";`, {
    routes: { "/back": scripted("redirect", `location = "/";`) },
  }),
  "a feed without end or news": hostile(
    "dry",
    `show(1); const grow = () => main.insertAdjacentHTML("beforeend", "<p style='height: 9000px'>More</p>");
    grow(); addEventListener("scroll", grow);`,
    { note: /cut short: it (?:kept growing|showed nothing new)/ },
  ),
  "requests held open, one over the other": hostile(
    "held",
    `show(1); fetch("/poll"); setInterval(() => fetch("/poll"), 200);`,
    {
      routes: { "/poll": stall },
      note: /cut short: its request for \/poll was not answered/,
    },
  ),
  "a script that never arrives": hostile("stalled", "show(1);", {
    body: `<script src="/late.js"></script>`,
    routes: { "/late.js": stall },
    note: /cut short: its script .*late\.js did not arrive/,
  }),
  "a report of the wrong shape": hostile("shape", forging("{ ...this, elements: [null], controls: 7 }"), {
    body: MORE,
    note: /cut short: its scripts garbled/,
  }),
  "a report from another origin": hostile("origin", forging(`{ ...this, url: "file:///" }`), {
    body: MORE,
    note: /cut short: its scripts garbled/,
  }),
  "a report with wild values": hostile(
    "wild",
    forging(`{ ...this, navigations: ["http://", "httpx:"], elements: [{ tag: "img", attrs: { src: "blob:x" }, parent: 1e9 }],
      blobs: { "blob:x": "file:///" } }`),
    { body: MORE },
  ),
};

function holdsFor(cases: Record<string, ReturnType<typeof hostile>>, render: "always" | "auto"): void {
  let watched: Record<string, Watched>;
  beforeAll(async () => {
    watched = await watchEach(cases, { render, timeout: 3, concurrency: 6 });
  }, IN_BROWSER.timeout);

  test.for(Object.entries(cases))("keeps what it found and goes on after %s", ([name, { expected, note }]) => {
    expect(watched[name]?.saved).toEqual(expected);
    expect(watched[name]?.notes).toMatch(note ?? /^$/);
    expect(watched[name]?.requests.map(({ url }) => url)).not.toContain("/popup");
  });
}

describe.concurrent("a hostile page", () => {
  // A page that is stuck in a lean tab is given a real one too, so auto covers both.
  describe("that spins", () => holdsFor(SPINNING, "auto"));
  describe("under auto", () => holdsFor(OTHERS, "auto"));
});

test.concurrent("a page that spins as it is left costs the next page nothing", IN_BROWSER, async () => {
  const { routes, expected } = hostile("leaving", `show(1); onpagehide = () => { ${SPIN} };`);
  await using run = await trial(routes);
  expect(await notesOf(run.crawl({ render: "always", timeout: 3, concurrency: 1 }))).toEqual([]);
  expect(await run.saved()).toEqual(expected);
});

test.concurrent("a feed that always has new pictures ends at the page's time limit", IN_BROWSER, async () => {
  // A blocking request sets the pace, as so short a timeout would give up on any other when the machine is busy.
  const script = `let count = 0;
    const grow = () => {
      try { const request = new XMLHttpRequest(); request.open("GET", "/batch", false); request.send(); } catch {}
      show(++count).style.marginBottom = "9000px";
    };
    grow(); addEventListener("scrollend", grow);`;
  await using run = await trial({
    "/": scripted("endless", script),
    "/batch": () => sleep(100, "[]"),
    ...photos("endless", 3),
  });
  const notes = await notesOf(run.crawl({ render: "auto", timeout: 0.8 }));
  expect(notes).toEqual([expect.stringContaining("cut short: it went on for 16 seconds")]);
  expect(await run.saved()).toEqual(paths("endless", 3));
});
