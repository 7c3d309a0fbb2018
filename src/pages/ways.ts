import { TabLost } from "../browser/failures.ts";
import type { Renderer, Rendering } from "../browser/renderer.ts";
import type { Services, Visit } from "../browser/types.ts";
import type { Extractor } from "../extract/extractor.ts";
import type { Findings } from "../extract/types.ts";
import { settingsFor } from "../settings/for-host.ts";
import type { Served } from "./served.ts";
import type { Way } from "./types.ts";

export type Reading = {
  readonly findings: Findings;
  readonly way: Way;
  readonly rendering?: Rendering;
  readonly cutShort?: string;
};

const MAX_SHEETS = 100;
/** A page that loses its tab this often is taken to be the cause. */
const TABS_PER_PAGE = 3;

/** The ways in which one served page can be read. */
export class Ways {
  readonly served: Served;
  readonly visit: Visit;
  readonly #services: Services;
  readonly #renderer: Renderer;
  readonly #wantsHtml: boolean;

  constructor(services: Services, renderer: Renderer, served: Served, visit: Visit, wantsHtml: boolean) {
    [this.#services, this.#renderer, this.served, this.visit, this.#wantsHtml] = [
      services,
      renderer,
      served,
      visit,
      wantsHtml,
    ];
  }

  async asServed(way: Way): Promise<Reading> {
    const extractor = this.served.readInto(this.served.extractor());
    await this.#readSheets(extractor);
    return { findings: extractor.findings(), way };
  }

  /** With `byHabit`, a lean tab may lean on what the site's other pages have shown. A lost tab is replaced. */
  async rendered(way: "lean" | "reference", byHabit = false): Promise<Reading> {
    let best: Reading | undefined;
    for (let tabs = 1; ; tabs++) {
      try {
        const reading = await this.#renderOnce(way, byHabit, tabs > 1);
        if (!(reading.rendering?.failure instanceof TabLost)) return reading;
        best = fullerOf(reading, best ?? reading);
        if (tabs === TABS_PER_PAGE) return best;
      } catch (error) {
        if (this.visit.signal.aborted) throw error;
        if (error instanceof TabLost && tabs < TABS_PER_PAGE) continue;
        if (best) return best;
        throw error;
      }
    }
  }

  async #renderOnce(way: "lean" | "reference", byHabit: boolean, fresh: boolean): Promise<Reading> {
    const { served, visit } = this;
    const extractor = served.extractor();
    const options = { lean: way === "lean", byHabit, wantsHtml: this.#wantsHtml, fresh };
    const rendering = await this.#renderer.render(visit, extractor, options);
    const { within } = settingsFor(this.#services.settings, new URL(served.url));
    // Scripts may have removed what the server sent before we first looked.
    if (within === undefined && visit.startAt === undefined) served.readInto(extractor);
    await this.#readSheets(extractor);
    const findings = withBlobs(extractor.findings(within !== undefined), rendering.blobs);
    return { findings, way, rendering, cutShort: rendering.cutShort };
  }

  async #readSheets(extractor: Extractor): Promise<void> {
    const { access, signal, url: referrer } = this.visit;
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

/** Of two readings of a page, the one that found more, or else the first. */
export function fullerOf(first: Reading, second: Reading): Reading {
  const sizeOf = ({ findings }: Reading): number => findings.pictures.length + findings.links.length;
  return sizeOf(second) > sizeOf(first) ? second : first;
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
