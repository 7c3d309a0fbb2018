import { setTimeout as sleep } from "node:timers/promises";
import { images, page, scripted } from "./markup.ts";
import { paths, photos } from "./photos.ts";
import type { Routes } from "./site.ts";

function trap(album: string, script: string, body = "", routes: Routes = {}) {
  return { routes: { "/": scripted(album, script, body), ...photos(album, 1), ...routes }, expected: paths(album, 1) };
}

const MORE = `<button id="more" class="load-more">Load more</button>`;

/** Pages written to defeat a shortcut in rendering. Each shows one picture to a real browser with a patient user. */
export const TRAPS = {
  "rendering scheduled through MessageChannel": trap(
    "channel",
    `const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => (data < 200 ? port2.postMessage(data + 1) : show(1));
    port2.postMessage(0);`,
  ),
  "observers that report after the animation frame": trap(
    "order",
    `let framed = false;
    new ResizeObserver(() => framed && !main.querySelector("img") && show(1)).observe(main);
    requestAnimationFrame(() => (framed = true));`,
    "Loading",
  ),
  "a slow dynamic import": trap("import", `import("/" + "part.js").then((part) => show(part.id));`, "", {
    "/part.js": () => sleep(600, "export const id = 1;"),
  }),
  "a worker": trap("worker", `new Worker("/worker.js").onmessage = ({ data }) => show(data);`, "", {
    "/worker.js": "setTimeout(() => postMessage(1), 400);",
  }),
  "an idle callback": trap("idle", "requestIdleCallback(() => requestIdleCallback(() => show(1)));"),
  "a short page that listens for scrolling": trap(
    "short",
    `addEventListener("scroll", () => scrollY > 100 && !main.querySelector("img") && show(1));`,
    `<div style="height: 1800px"></div>`,
  ),
  "an observed element of no size": trap(
    "zero",
    "new IntersectionObserver(([entry], observer) => entry.isIntersecting && (observer.disconnect(), show(1))).observe(dot);",
    `<div id="dot" style="width: 0; height: 0"></div>`,
  ),
  "a library that replaces built-ins": trap(
    "old",
    `window.Event = window.MouseEvent = window.CustomEvent = {};
    Array.prototype.toJSON = () => "[]";
    Array.from = () => [];
    more.onclick = () => { more.remove(); show(1); };`,
    MORE,
  ),
  "a control that wants a hover before the click": trap(
    "hover",
    "more.onmouseenter = () => (more.onclick = () => { more.remove(); show(1); });",
    MORE,
  ),
  "a framework root that handles every click": trap(
    "root",
    `main.addEventListener("click", ({ target }) => target.id === "more" && (more.remove(), show(1)));`,
    MORE,
  ),
  "a page with no script": trap("plain", "", "", { "/": page(images("/p/plain/1.jpg")) }),
  "a picture added when another has loaded": trap(
    "loaded",
    `const probe = new Image();
    probe.onload = () => probe.decode().then(() => probe.complete && probe.naturalWidth > 0 && show(1));
    probe.src = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7";`,
  ),
  "a picture added when a transition ends": trap(
    "transition",
    `fade.ontransitionend = () => show(1);
    requestAnimationFrame(() => requestAnimationFrame(() => (fade.style.opacity = 0)));`,
    `<p id="fade" style="transition: opacity 0.4s">Loading</p>`,
  ),
  "an onerror fallback": trap(
    "fallback",
    `const image = show("missing");
    image.onerror = () => { image.onerror = null; image.src = url(1); };`,
  ),
  "a control that checks isTrusted": trap(
    "trusted",
    "more.onclick = ({ isTrusted }) => isTrusted && (more.remove(), show(1));",
    MORE,
  ),
  "a picture drawn on a canvas": trap(
    "canvas",
    `const image = new Image();
    image.onload = () => easel.getContext("2d").drawImage(image, 0, 0);
    image.src = url(1);`,
    `<canvas id="easel" width="480" height="320"></canvas>`,
  ),
  "a fetched bitmap drawn on a canvas": trap(
    "bitmap",
    `fetch(url(1)).then((response) => response.blob()).then(createImageBitmap)
      .then((bitmap) => easel.getContext("2d").drawImage(bitmap, 0, 0));`,
    `<canvas id="easel" width="480" height="320"></canvas>`,
  ),
  "a picture that comes seconds late": trap("late", "setTimeout(() => show(1), 3000);"),
  "a picture that comes after polling": trap(
    "polled",
    `const timer = setInterval(async () => {
      if ((await (await fetch("/ready.json")).json()) && !main.querySelector("img")) { clearInterval(timer); show(1); }
    }, 400);`,
    "",
    { "/ready.json": "true" },
  ),
};
