import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import PQueue from "p-queue";
import type { Browser, BrowserContext, Page } from "playwright";
import { messageOf, UsageError } from "../errors.ts";
import type { Cookies } from "../net/net.ts";
import type { Settings } from "../settings/types.ts";
import { CookieBridge } from "./cookie-bridge.ts";
import { within } from "./deadline.ts";
import { TabLost } from "./failures.ts";
import { launchBrowser } from "./launch.ts";
import { secondsFor } from "./limits.ts";
import type { Profile } from "./profile.ts";
import { vetStrayRequests } from "./strays.ts";
import { Tab } from "./tab.ts";

export type PoolOptions = {
  readonly lean: boolean;
  readonly size: number;
  readonly settings: Settings;
  readonly cookies: Cookies;
  readonly profile: Profile | undefined;
  isBarred(this: void, url: string): boolean;
  proxy(): Promise<string>;
  onSocket(tab: Tab, url: string): void;
};

type Running = {
  browser: Browser;
  frameless: boolean;
  context: BrowserContext;
  cookies: CookieBridge;
  newPage(): Promise<Page>;
};

/** A tall window shows most pages whole. The reference has one like a person's. */
const LEAN_WINDOW = { width: 1280, height: 4000 };
const REAL_WINDOW = { width: 1280, height: 1000 };
/** A renderer's memory creeps up from page to page. */
const USES_PER_TAB = 60;
/** A page goes on running in its idle tab, and only closing the tab is sure to stop it. */
const IDLE_MS = 2000;
/** Opening a tab is the browser's own work, so --timeout does not shorten it. */
const OPENING_SECONDS = 30;
const CLOSING_SECONDS = 1;

/** The reused tabs of one browser, which starts when first needed and again after a crash. */
export class TabPool {
  readonly #options: PoolOptions;
  readonly #turns: PQueue;
  readonly #opening = new PQueue({ concurrency: 1 });
  /** The latest last, each with the timer that will close it. */
  readonly #idle = new Map<Tab, Disposable>();
  #running: Promise<Running> | undefined;

  constructor(options: PoolOptions) {
    this.#options = options;
    this.#turns = new PQueue({ concurrency: options.size });
  }

  /** A tab whose work throws is not used again. A `fresh` one has held no other page. */
  use<T>(work: (tab: Tab, cookies: CookieBridge) => Promise<T>, fresh: boolean, signal: AbortSignal): Promise<T> {
    return this.#turns.add(
      async () => {
        const [tab, { cookies }] = await this.#take(fresh, signal);
        try {
          signal.throwIfAborted();
          const result = await work(tab, cookies);
          if (++tab.uses < USES_PER_TAB) this.#park(tab);
          else tab.close();
          return result;
        } catch (error) {
          tab.close();
          throw error;
        }
      },
      { signal },
    );
  }

  resize(size: number): void {
    this.#turns.concurrency = size;
  }

  /** The next use starts the browser again. One that is slow to start or to end is not waited for. */
  async close(): Promise<void> {
    const running = this.#running;
    this.#forget();
    const closed = running?.then(({ browser }) => browser.close()).catch(() => undefined);
    if (closed) await within(CLOSING_SECONDS, closed, () => undefined);
  }

  #park(tab: Tab): void {
    const retire = (): void => {
      this.#idle.delete(tab);
      tab.close();
    };
    this.#idle.set(tab, setTimeout(retire, IDLE_MS).unref());
  }

  async #take(fresh: boolean, signal: AbortSignal): Promise<[Tab, Running]> {
    const starting = (this.#running ??= this.#start(signal));
    try {
      const running = await starting;
      const idle = fresh ? undefined : [...this.#idle.keys()].findLast(({ isClosed }) => !isClosed);
      if (idle) {
        this.#idle.get(idle)?.[Symbol.dispose]();
        this.#idle.delete(idle);
        return [idle, running];
      }
      const tab = await within(OPENING_SECONDS, this.#open(running), () => {
        throw new Error("it stopped answering");
      });
      return [tab, running];
    } catch (cause) {
      if (cause instanceof UsageError) throw cause;
      if (this.#running === starting) await this.close();
      throw new TabLost(`the browser gave no tab (${messageOf(cause).split("\n", 1)[0]})`, { cause });
    }
  }

  async #open(running: Running): Promise<Tab> {
    const tab = await Tab.open(await running.newPage(), this.#options.lean, secondsFor(this.#options.settings).answer);
    if (!running.frameless) await tab.emulateWindow(this.#options.lean ? LEAN_WINDOW : REAL_WINDOW);
    tab.onSocket((url) => this.#options.onSocket(tab, url));
    return tab;
  }

  async #start(signal: AbortSignal): Promise<Running> {
    const { settings, lean, profile, cookies } = this.#options;
    const bundle = readFile(createRequire(import.meta.url).resolve("#in-page"), "utf8");
    const { browser, frameless } = await launchBrowser(settings, await this.#options.proxy(), lean, false, signal);
    browser.on("disconnected", () => void this.#noteGone(browser));
    try {
      await vetStrayRequests(browser, this.#options.isBarred);
      const context = await browser.newContext({
        viewport: null,
        serviceWorkers: "block",
        acceptDownloads: false,
        storageState: profile?.origins.length ? { cookies: [], origins: profile.origins } : undefined,
      });
      await context.addInitScript(`{const isLeanTab=${lean},timeoutMs=${settings.timeout * 1000};${await bundle}}`);
      const newPage = frameless ? await this.#framelessPages(browser, context) : () => context.newPage();
      return { browser, frameless, context, cookies: new CookieBridge(context, cookies), newPage };
    } catch (error) {
      browser.close().catch(() => undefined);
      throw error;
    }
  }

  async #noteGone(browser: Browser): Promise<void> {
    const running = this.#running;
    if ((await running?.catch(() => undefined))?.browser === browser && running === this.#running) this.#forget();
  }

  #forget(): void {
    this.#running = undefined;
    for (const timer of this.#idle.values()) timer[Symbol.dispose]();
    this.#idle.clear();
  }

  /** Playwright cannot ask for a page that draws only on demand, but adopts one that was opened over CDP. */
  async #framelessPages(browser: Browser, context: BrowserContext): Promise<() => Promise<Page>> {
    const session = await browser.newBrowserCDPSession();
    const [browserContextId] = (await session.send("Target.getBrowserContexts")).browserContextIds;
    const target = {
      url: "about:blank",
      browserContextId,
      ...LEAN_WINDOW,
      enableBeginFrameControl: true,
      newWindow: true,
    };
    return () =>
      this.#opening.add(async () => {
        const [page] = await Promise.all([context.waitForEvent("page"), session.send("Target.createTarget", target)]);
        return page;
      });
  }
}
