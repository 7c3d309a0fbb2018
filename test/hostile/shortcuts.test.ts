import { beforeAll, describe, expect, test } from "vitest";
import { links, scripted, thumbnail } from "../support/markup.ts";
import { paths, photos, range } from "../support/photos.ts";
import { IN_BROWSER } from "../support/trial.ts";
import { type Watched, watchEach } from "./watch.ts";

const ROUTES = 8;

/** An app whose route `/n` shows picture n by `view`. It tells the server each time that it starts. */
function app(album: string, view: string, serverKnowsRoutes = true) {
  const shell = scripted(
    album,
    `const state = { views: 0 };
    fetch("/started");
    function route() {
      const n = Number(location.pathname.slice(1));
      main.innerHTML = "<h1>Album</h1>";
      if (n > 0) { state.views++; ${view} }
      else if (n === 0) for (let each = 1; each <= ${ROUTES}; each++) main.innerHTML += "<a href=/" + each + ">Read on</a>";
    }
    onpopstate = route;
    route();`,
  );
  const routes = { "/": shell, "/started": "", "/robots.txt": "", ...photos(album, ROUTES, 240) };
  return { routes: serverKnowsRoutes ? { ...routes, "*": shell } : routes, expected: paths(album, ROUTES) };
}

/** A chain of pages with one preview each. From page `from` on, the viewer holds a picture that no preview links to. */
function previews(album: string, from: number) {
  const script = `document.querySelector("a").onclick = (event) => {
    event.preventDefault();
    const n = Number(main.firstChild.title);
    const viewer = main.appendChild(document.createElement("dialog"));
    show(n, viewer);
    if (n >= ${from}) show(n + ${ROUTES} - ${from} + 1, viewer);
    viewer.showModal();
  }; fetch("/started");`;
  const pages = range(ROUTES).map((n) => {
    const preview = thumbnail(`/p/${album}/${n}.jpg`, `/p/${album}/${n}.jpg`);
    return [n === 1 ? "/" : `/${n}`, scripted(album, script, `<p title="${n}">${preview}</p>${links(`/${n + 1}`)}`)];
  });
  const count = 2 * ROUTES - from + 1;
  return {
    routes: { ...Object.fromEntries(pages), "/started": "", ...photos(album, count, 240) },
    expected: paths(album, count),
  };
}

const CASES = {
  "a sound app": app("sound", "show(n);"),
  "an app that keeps its first route's picture": app("stale", "show((state.first ??= n));"),
  "an app that goes stale after some routes": app("tiring", "show(state.views > 3 ? state.last : (state.last = n));"),
  "an app that shows a picture only once": app("once", "if (state.views === 1) show(n);"),
  "routes that the server answers with 404": app("unknown", "show(n);", false),
  "viewers that hold nothing more": previews("bare", ROUTES + 1),
  "viewers that hold more only on later pages": previews("later", 4),
};

describe("in a hurry, auto", () => {
  let watched: Record<string, Watched>;
  beforeAll(async () => {
    // One site at a time in one tab, so that each route follows another of its app.
    watched = {};
    for (const [name, site] of Object.entries(CASES))
      Object.assign(watched, await watchEach({ [name]: site }, { render: "auto", concurrency: 1 }));
  }, IN_BROWSER.timeout);

  test.for(Object.entries(CASES))("saves every picture of %s", ([name, { expected }]) => {
    expect(watched[name]?.saved).toEqual(expected.toSorted());
  });

  test("moves through a sound app without loading it for each route", () => {
    const starts = watched["a sound app"]?.requests.filter(({ url }) => url === "/started");
    expect(starts?.length).toBeLessThan(ROUTES / 2);
    expect(watched["a sound app"]?.notes).toBe("");
  });

  test("withdraws a shortcut that missed a picture, and reads the host's pages again", () => {
    const { notes, requests } = watched["viewers that hold more only on later pages"]!;
    expect(notes).toContain("A shortcut on");
    expect(requests.filter(({ url }) => url === "/2")).toHaveLength(2);
    expect(watched["viewers that hold nothing more"]?.notes).toBe("");
  });
});
