import { crawl, type Run } from "../../dist/index.js";
import { filesIn, tempDir } from "../support/folder.ts";
import { type Routes, serve, type Site } from "../support/site.ts";
import type { Options } from "../support/trial.ts";

/** The messages of a run's notes, once it has ended. */
export async function notesOf(run: Run): Promise<string[]> {
  const events = await Array.fromAsync(run);
  return events.flatMap((each) => (each.event === "note" ? each.message : []));
}

export type Watched = { saved: string[]; notes: string; requests: Site["requests"] };

/** Crawls many small sites in one run, and tells what each gave and what was said of it. */
export async function watchEach(cases: Record<string, { routes: Routes }>, options: Options) {
  await using stack = new AsyncDisposableStack();
  const { path: dir } = stack.use(await tempDir());
  const sites = new Map<string, Site>();
  for (const [name, { routes }] of Object.entries(cases)) sites.set(name, stack.use(await serve(routes)));

  const seeds = [...sites.values()].map((site) => site.url());
  const notes = await notesOf(crawl({ frequency: 0, retries: 0, seeds, dir, ...options }));

  const files = await filesIn(dir);
  const watched: Record<string, Watched> = {};
  for (const [name, site] of sites) {
    watched[name] = {
      saved: files.flatMap((file) => site.served.get(file.sha256) ?? []).sort(),
      notes: notes.filter((note) => note.includes(site.url(""))).join("\n"),
      requests: site.requests,
    };
  }
  return watched;
}
