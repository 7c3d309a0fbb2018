import { availableParallelism } from "node:os";
import { LRUCache } from "lru-cache";
import type { Extractor } from "../extract/extractor.ts";
import { messageOf } from "../errors.ts";
import type { BrowserProxy } from "../net/net.ts";
import { settingsFor } from "../settings/for-host.ts";
import type { Asset } from "./assets.ts";
import type { CookieBridge } from "./cookie-bridge.ts";
import { Driver } from "./driver.ts";
import { Explorer } from "./explorer.ts";
import { Habits } from "./habits.ts";
import { TabPool } from "./pool.ts";
import type { Profile } from "./profile.ts";
import type { Tab } from "./tab.ts";
import { Traffic } from "./traffic.ts";
import type { Services, Visit } from "./types.ts";

export type Rendering = {
  /** The DOM at the end, if it was asked for. */
  readonly html: string | undefined;
  readonly blobs: ReadonlyMap<string, string>;
  readonly scripts: readonly Asset[];
  /** Why exploring ended early, if it did. What was found until then stands. */
  readonly cutShort: string | undefined;
  readonly usedHabit: boolean;
  readonly wasIgnored: boolean;
  readonly wantsReload: boolean;
  readonly consentWall: boolean;
  readonly handlesErrors: boolean;
};

export type RenderOptions = { readonly lean: boolean; readonly byHabit: boolean; readonly wantsHtml: boolean };

const MAX_PAGE_MINUTES = 10;
/** On top of --timeout: the longest that a healthy page takes to load and settle. */
const SETTLING_SECONDS = 10;

/** Renders and explores pages, in lean tabs or the reference way. */
export class Renderer {
  readonly #services: Services;
  readonly #lean: TabPool;
  readonly #reference: TabPool;
  readonly #visits = new WeakMap<Tab, Visit>();
  readonly #habits = new LRUCache<string, Habits>({ max: 1000, memoMethod: () => new Habits() });
  #proxy: Promise<BrowserProxy> | undefined;

  constructor(services: Services, profile: Profile | undefined) {
    this.#services = services;
    const { settings, net } = services;
    const shared = {
      settings,
      profile,
      cookies: net.cookies,
      size: settings.concurrency || Math.min(16, Math.max(2, availableParallelism())),
      proxy: async () => (await (this.#proxy ??= net.openBrowserProxy())).server,
      onSocket: (tab: Tab, url: string) => void this.#allowSocket(url, this.#visits.get(tab)),
    };
    this.#lean = new TabPool({ ...shared, lean: true });
    this.#reference = new TabPool({ ...shared, lean: false });
  }

  /** Feeds `extractor` as it goes. Throws when the page could not be shown at all. */
  render(visit: Visit, extractor: Extractor, options: RenderOptions): Promise<Rendering> {
    const pool = options.lean ? this.#lean : this.#reference;
    return pool.use((tab, cookies) => this.#renderIn(tab, cookies, visit, extractor, options), visit.signal);
  }

  /** Ends the browsers. They start again when next needed. */
  async close(): Promise<void> {
    await Promise.all([this.#lean.close(), this.#reference.close()]);
  }

  async #allowSocket(url: string, visit: Visit | undefined): Promise<void> {
    if (visit) (await this.#proxy)?.allowSocket(url, visit.access);
  }

  async #renderIn(
    tab: Tab,
    cookies: CookieBridge,
    visit: Visit,
    extractor: Extractor,
    options: RenderOptions,
  ): Promise<Rendering> {
    const url = new URL(visit.url);
    const settings = settingsFor(this.#services.settings, url);
    const ended = new AbortController();
    const traffic = new Traffic(this.#services, visit, ended.signal, () => cookies.fromBrowser());
    const giveUp = (reason: string) => (): void => void tab.close(new Error(reason));
    const silence = setTimeout(giveUp("the page stopped answering"), (settings.timeout + SETTLING_SECONDS) * 1000);
    const deadline = setTimeout(giveUp(`it went on for ${MAX_PAGE_MINUTES} minutes`), MAX_PAGE_MINUTES * 60_000);
    visit.signal.addEventListener("abort", giveUp("the run ended"), { signal: ended.signal });
    const habits = this.#habits.memo(url.host);
    const driver = new Driver({
      tab,
      traffic,
      visit,
      extractor,
      settings,
      habits,
      onProgress: () => void silence.refresh(),
    });
    this.#visits.set(tab, visit);
    try {
      await Promise.all([cookies.toBrowser(), this.#allowSocket(visit.url, visit)]);
      const resident =
        options.byHabit && tab.resident && habits.mayMove(tab.resident, visit) ? tab.resident : undefined;
      const hasMoved = resident !== undefined && (await driver.move());
      if (resident) habits.noteMove(hasMoved);
      if (hasMoved) traffic.inherit(resident.scripts, extractor);
      else await driver.load();
      const explorer = new Explorer(driver, habits, options.byHabit);
      const cutShort = await explorer.explore().then(() => undefined, messageOf);
      visit.signal.throwIfAborted();
      const html = options.wantsHtml && cutShort === undefined ? await tab.content() : undefined;
      if (cutShort !== undefined) await tab.close();
      if (driver.hasSetCookie) await cookies.fromBrowser();
      tab.resident = {
        visit: { url: visit.url, document: visit.document, access: visit.access },
        scripts: traffic.scripts,
      };
      const { blobs, wasIgnored, wantsReload, report } = driver;
      const { consentWall, handlesErrors } = report;
      return {
        html,
        blobs,
        scripts: traffic.scripts,
        cutShort,
        usedHabit: hasMoved || explorer.usedHabit,
        wasIgnored,
        wantsReload,
        consentWall,
        handlesErrors,
      };
    } finally {
      clearTimeout(silence);
      clearTimeout(deadline);
      tab.leave();
      ended.abort();
    }
  }
}
