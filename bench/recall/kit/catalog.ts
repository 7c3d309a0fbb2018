import { globSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { benchRoot } from "./cache.ts";
import type { SiteDefinition } from "./index.ts";
import { listen } from "./server.ts";
import { Site } from "./site.ts";
import type { Handler } from "./routes.ts";

export type SiteEntry = { readonly set: string; readonly name: string; readonly file: string };

/** Both filters are comma-separated names. */
export function findSites(filter: { set?: string; site?: string }): SiteEntry[] {
  let entries = globSync("sites/*/*.ts", { cwd: benchRoot })
    .toSorted()
    .map((file) => ({ set: basename(dirname(file)), name: basename(file, ".ts"), file: join(benchRoot, file) }));
  for (const [key, wanted] of [
    ["set", filter.set?.split(",")],
    ["name", filter.site?.split(",")],
  ] as const) {
    if (!wanted) continue;
    const known = new Set(entries.map((entry) => entry[key]));
    const unknown = wanted.find((value) => !known.has(value));
    if (unknown !== undefined) throw new Error(`"${unknown}" is not one of: ${[...known].join(", ")}.`);
    entries = entries.filter((entry) => wanted.includes(entry[key]));
  }
  return entries;
}

export async function startSite({ name, file }: SiteEntry) {
  const definition: SiteDefinition = (await import(pathToFileURL(file).href)).default;
  await using starting = new AsyncDisposableStack();
  const handle: Handler = (...exchange) => site.routes.handle(...exchange);
  const own = starting.use(await listen("127.0.0.1", handle));
  const other = starting.use(await listen("localhost", handle));
  const site: Site = new Site(name, own.origin, other.origin, starting.use(new AsyncDisposableStack()));
  await definition.build(site);
  await site.routes.ready();

  // Several URLs may be right for one picture; the first names it in reports.
  const answers = new Map<string, string>();
  for (const { url, role } of site.routes.images.values()) {
    if (role.kind === "answer") answers.getOrInsert(role.picture, url);
  }
  const unanswered = site.allPhotos.find((photo) => !answers.has(photo.id));
  if (unanswered) throw new Error(`${unanswered.title} has no right answer. Publish it with full().`);

  const running = starting.move();
  return {
    url: new URL(definition.start ?? "/", own.origin).href,
    tour: definition.tour,
    routes: site.routes,
    /** The URL of each picture's right answer, by the picture's id. */
    answers,
    [Symbol.asyncDispose]: () => running.disposeAsync(),
  };
}

export type RunningSite = Awaited<ReturnType<typeof startSite>>;
