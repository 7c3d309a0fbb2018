import { availableParallelism } from "node:os";
import { LRUCache } from "lru-cache";
import type { Extractor } from "../extract/extractor.ts";
import type { BrowserProxy } from "../net/net.ts";
import { settingsFor } from "../settings/for-host.ts";
import type { Asset } from "./assets.ts";
import type { CookieBridge } from "./cookie-bridge.ts";
import { within } from "./deadline.ts";
import { Driver } from "./driver.ts";
import { Explorer } from "./explorer.ts";
import { LimitReached, PageStuck, TabLost } from "./failures.ts";
import { Habits } from "./habits.ts";
import { secondsFor } from "./limits.ts";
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
  /** Why the page may not have shown everything. What was found stands. */
  readonly cutShort: string | undefined;
  /** What ended exploring early, if anything did. */
  readonly failure: Error | undefined;
  readonly usedHabit: boolean;
  /** A viewer held more, though its like had been passed over on other pages. */
  readonly disprovedHabit: boolean;
  readonly wasIgnored: boolean;
  readonly wantsReload: boolean;
  readonly consentWall: boolean;
  readonly handlesErrors: boolean;
};

export type RenderOptions = {
  readonly lean: boolean;
  readonly byHabit: boolean;
  readonly wantsHtml: boolean;
  /** In a tab that has held no other page. */
  readonly fresh?: boolean;
};

type Browsers = { readonly lean: TabPool; readonly reference: TabPool; proxy(this: void): Promise<BrowserProxy> };

/** More than the cores, as a tab spends much of its time waiting for the site: most, if it moves by an app's router. */
const TABS = { loading: Math.min(16, availableParallelism() + 1), moving: Math.min(16, 2 * availableParallelism()) };

/** Renders and explores pages, in lean tabs or the reference way. */
export class Renderer {
  readonly #services: Services;
  readonly #profile: Profile | undefined;
  readonly #visits = new WeakMap<Tab, Visit>();
  readonly #habits = new LRUCache<string, Habits>({ max: 1000, memoMethod: () => new Habits() });
  readonly #browsers = new Map<string, Browsers>();

  constructor(services: Services, profile: Profile | undefined) {
    [this.#services, this.#profile] = [services, profile];
  }

  /** Feeds `extractor` as it goes. Throws when the page could not be shown at all. */
  render(visit: Visit, extractor: Extractor, options: RenderOptions): Promise<Rendering> {
    const pool = this.#browsersFor(visit)[options.lean ? "lean" : "reference"];
    return pool.use(
      (tab, cookies) => this.#renderIn(tab, cookies, visit, extractor, options),
      options.fresh ?? false,
      visit.signal,
    );
  }

  /** Ends the browsers. They start again when next needed. */
  async close(): Promise<void> {
    await Promise.all(this.#browsers.values().flatMap(({ lean, reference }) => [lean.close(), reference.close()]));
  }

  async #allowSocket(url: string, visit: Visit | undefined): Promise<void> {
    if (visit) (await this.#browsersFor(visit).proxy()).allowSocket(url, visit.access);
  }

  /** A proxy cannot tell which tab is asking, so pages of public seeds never share one with those that reach further. */
  #browsersFor({ access }: Visit): Browsers {
    const reach = `${access.loopback} ${access.privateHosts.length > 0}`;
    return this.#browsers.getOrInsertComputed(reach, () => {
      const { settings, net } = this.#services;
      let opened: Promise<BrowserProxy> | undefined;
      const proxy = (): Promise<BrowserProxy> => (opened ??= net.openBrowserProxy());
      const shared = {
        settings,
        profile: this.#profile,
        cookies: net.cookies,
        size: settings.concurrency || TABS.loading,
        isBarred: (url: string) => this.#services.isBarred?.(url) === true,
        proxy: async () => (await proxy()).server,
        onSocket: (tab: Tab, url: string) => void this.#allowSocket(url, this.#visits.get(tab)),
      };
      return {
        proxy,
        lean: new TabPool({ ...shared, lean: true }),
        reference: new TabPool({ ...shared, lean: false }),
      };
    });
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
    const seconds = secondsFor(this.#services.settings);
    const habits = this.#habits.memo(url.host);
    const driver = new Driver({ tab, traffic, visit, extractor, settings, habits });
    const explorer = new Explorer(driver, habits, options.byHabit, seconds.withoutNews);
    let hasMoved = false;
    const look = async (): Promise<undefined> => {
      await Promise.all([cookies.toBrowser(), this.#allowSocket(visit.url, visit)]);
      const resident =
        options.byHabit && tab.resident && habits.mayMove(tab.resident, visit) ? tab.resident : undefined;
      hasMoved = resident !== undefined && (await driver.move());
      if (resident) habits.noteMove(hasMoved);
      if (hasMoved) this.#browsersFor(visit).lean.resize(settings.concurrency || TABS.moving);
      if (resident && hasMoved) traffic.inherit(resident.scripts, extractor);
      else await driver.load();
      await explorer.explore();
    };
    visit.signal.addEventListener("abort", () => tab.close(), { signal: ended.signal });
    this.#visits.set(tab, visit);
    try {
      const failure = await within(seconds.page, look(), () => {
        tab.close();
        throw new LimitReached(`it went on for ${seconds.page} seconds`);
      }).catch((error: Error) => error);
      visit.signal.throwIfAborted();
      if (failure) await driver.salvage(failure instanceof PageStuck);
      if (failure && !driver.hasReported) throw failure;
      const isWhole = !failure || failure instanceof LimitReached;
      const html = options.wantsHtml && isWhole ? await tab.content().catch(() => undefined) : undefined;
      if (failure) tab.close();
      if (driver.hasSetCookie && !(failure instanceof TabLost))
        await within(seconds.answer, cookies.fromBrowser(), () => undefined).catch(() => undefined);
      const { scripts } = traffic;
      tab.resident = { visit: { url: visit.url, document: visit.document, access: visit.access }, scripts };
      const { blobs, wasIgnored, wantsReload, report } = driver;
      const { consentWall, handlesErrors } = report;
      const cutShort = failure?.message.split("\n", 1)[0] ?? shortfallOf(traffic, driver);
      return {
        html,
        blobs,
        scripts,
        cutShort,
        failure,
        wasIgnored,
        wantsReload,
        consentWall,
        handlesErrors,
        usedHabit: hasMoved || explorer.usedHabit,
        disprovedHabit: explorer.disprovedHabit,
      };
    } finally {
      tab.leave();
      ended.abort();
    }
  }
}

function shortfallOf({ shortfall }: Traffic, { unanswered }: Driver): string | undefined {
  return shortfall ?? (unanswered && `its request for ${unanswered.slice(0, 200)} was not answered in time`);
}
