import { LRUCache } from "lru-cache";
import type { Renderer, Rendering } from "../browser/renderer.ts";
import type { Services, Visit } from "../browser/types.ts";
import { UsageError } from "../errors.ts";
import type { Extractor } from "../extract/extractor.ts";
import type { Findings } from "../extract/types.ts";
import { settingsFor } from "../settings/for-host.ts";
import type { Served } from "./served.ts";
import { missedBy, Shortcuts } from "./shortcuts.ts";
import { shapesOf, type Traits, traitsOf } from "./traits.ts";
import type { PageRequest, Way } from "./types.ts";

export type Reading = {
  readonly findings: Findings;
  readonly way: Way;
  readonly rendering?: Rendering;
  readonly cutShort?: string;
};

/** A shortcut was caught missing `missed`, so the pages of `origin` that took it must be read again. */
export type OnWithdrawn = (origin: string, way: Way, missed: string) => Promise<void>;

type Task = { served: Served; visit: Visit; request: PageRequest; onFirstLook(reading: Reading): Promise<void> };

const MAX_SHEETS = 100;

/** Reads a served page in the cheapest way that loses nothing, and checks that it does not. */
export class PageReader {
  readonly #services: Services;
  readonly #renderer: Renderer;
  readonly #onWithdrawn: OnWithdrawn;
  readonly #hosts = new LRUCache<string, Shortcuts>({ max: 1000, memoMethod: () => new Shortcuts() });

  constructor(services: Services, renderer: Renderer, onWithdrawn: OnWithdrawn) {
    [this.#services, this.#renderer, this.#onWithdrawn] = [services, renderer, onWithdrawn];
  }

  async read(task: Task): Promise<Reading> {
    const { served, request } = task;
    const url = new URL(served.url);
    const { render, within, click } = settingsFor(this.#services.settings, url);
    if (render === "never" || !served.isHtml) return this.#asServed(task, "plain");
    if (render === "always") return this.#render(task, "reference");
    const traits = traitsOf(served.elements, served.url);
    if (traits.scripts.size === 0 && within === undefined) return this.#asServed(task, "plain");
    if (request.thorough) return this.#render(task, "reference");

    const shortcuts = this.#hosts.memo(url.origin);
    if (!request.hurried || within !== undefined || click.length > 0 || url.hash !== "")
      return this.#renderChecked(task, traits, shortcuts);
    const shapes = shapesOf(served.elements);
    const isInert = await shortcuts.isInert(traits, shapes);
    if (isInert && !shortcuts.isSample(`unrendered ${traits.kind}`)) {
      const reading = await this.#asServed(task, "unrendered");
      if (shortcuts.skipping) return reading;
    }
    const reading = this.#renderChecked(task, traits, shortcuts);
    const wasInert = reading.then(async ({ findings, rendering }) => {
      if (task.visit.responses.keys().some((key) => key.includes(" GET ")) && !isInert) return false;
      const missed = missedBy((await this.#asServed(task, "unrendered")).findings, findings);
      if (missed === undefined) return shortcuts.noteInert(traits, shapes, rendering?.scripts ?? []);
      if (isInert && shortcuts.skipping) await this.#withdraw(task, shortcuts, "unrendered", missed);
      return false;
    });
    shortcuts.try(traits, wasInert);
    await wasInert;
    return reading;
  }

  async #renderChecked(task: Task, traits: Traits, shortcuts: Shortcuts): Promise<Reading> {
    if (!shortcuts.lean) return this.#render(task, "reference");
    const lean = await this.#render(task, "lean").catch((error: unknown) => {
      if (error instanceof UsageError || task.visit.signal.aborted) throw error;
    });
    if (!lean?.rendering || !shortcuts.lean) return this.#render(task, "reference");
    const { wasIgnored, cutShort, consentWall } = lean.rendering;
    const isEmpty = lean.findings.pictures.length === 0;
    if (!shortcuts.isSample(`${traits.kind} ${wasIgnored} ${consentWall} ${isEmpty} ${cutShort !== undefined}`))
      return lean;

    await task.onFirstLook(lean);
    const reference = await this.#render(task, "reference").catch(() => lean);
    const missed = missedBy(lean.findings, reference.findings);
    if (missed === undefined) return { ...lean, way: "reference" };
    if (shortcuts.lean) await this.#withdraw(task, shortcuts, "lean", missed);
    return reference;
  }

  #withdraw({ served }: Task, shortcuts: Shortcuts, way: "lean" | "unrendered", missed: string): Promise<void> {
    const { origin } = new URL(served.url);
    if (way === "lean") shortcuts.lean = false;
    // What was learnt in lean tabs about inert scripts falls with them.
    shortcuts.skipping = false;
    return this.#onWithdrawn(origin, way, missed);
  }

  /** What the server sent, for a page that no tab could show. */
  async salvage(task: Task, problem: string): Promise<Reading> {
    return { ...(await this.#asServed(task, "plain")), cutShort: problem };
  }

  async #asServed(task: Task, way: Way): Promise<Reading> {
    const extractor = task.served.readInto(task.served.extractor());
    await this.#readSheets(task, extractor);
    return { findings: extractor.findings(), way };
  }

  async #render(task: Task, way: "lean" | "reference"): Promise<Reading> {
    const { served, visit, request } = task;
    const extractor = served.extractor();
    const rendering = await this.#renderer.render(visit, extractor, {
      lean: way === "lean",
      wantsHtml: request.wantsContent,
    });
    const { within } = settingsFor(this.#services.settings, new URL(served.url));
    // Scripts may have removed what the server sent before we first looked.
    if (within === undefined && visit.startAt === undefined) served.readInto(extractor);
    await this.#readSheets(task, extractor);
    return { findings: withBlobs(extractor.findings(within !== undefined), rendering.blobs), way, rendering };
  }

  async #readSheets({ visit: { access, signal, url: referrer } }: Task, extractor: Extractor): Promise<void> {
    const read = new Set<string>();
    // Each sheet may import more.
    while (read.size < Math.min(MAX_SHEETS, extractor.styleSheets.size)) {
      const urls = [...extractor.styleSheets.difference(read)].slice(0, MAX_SHEETS);
      for (const url of urls) read.add(url);
      const sheets = urls
        .filter((url) => url.startsWith("http") && !this.#services.isBarred?.(url))
        .map((url) => this.#services.assets.follow({ url, access, signal, referrer }));
      for (const sheet of await Promise.allSettled(sheets)) {
        if (sheet.status === "fulfilled") extractor.readDigest(sheet.value.digest("style", referrer));
      }
    }
    signal.throwIfAborted();
  }
}

/** A blob: URL means nothing outside its page, so its bytes take its place. */
function withBlobs(findings: Findings, blobs: ReadonlyMap<string, string>): Findings {
  const pictures = findings.pictures.flatMap((picture) => {
    const sets = picture.sets
      .map((set) =>
        set
          .map((each) => ({ ...each, url: blobs.get(each.url) ?? each.url }))
          .filter(({ url }) => !url.startsWith("blob:")),
      )
      .filter((set) => set.length > 0);
    return sets.length > 0 ? { ...picture, sets } : [];
  });
  return { ...findings, pictures };
}
