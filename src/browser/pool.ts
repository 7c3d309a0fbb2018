import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import PQueue from "p-queue";
import type { Browser, BrowserContext, Page } from "playwright";
import type { Cookies } from "../net/net.ts";
import type { Settings } from "../settings/types.ts";
import { CookieBridge } from "./cookie-bridge.ts";
import { launchBrowser } from "./launch.ts";
import type { Profile } from "./profile.ts";
import { Tab } from "./tab.ts";

export type PoolOptions = {
  readonly lean: boolean;
  readonly size: number;
  readonly settings: Settings;
  readonly cookies: Cookies;
  readonly profile: Profile | undefined;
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
const USES_PER_TAB = 100;

/** The reused tabs of one browser, which starts when first needed and again after a crash. */
export class TabPool {
  readonly #options: PoolOptions;
  readonly #turns: PQueue;
  readonly #opening = new PQueue({ concurrency: 1 });
  #idle: Tab[] = [];
  #running: Promise<Running> | undefined;

  constructor(options: PoolOptions) {
    this.#options = options;
    this.#turns = new PQueue({ concurrency: options.size });
  }

  /** A tab whose work throws is not used again. */
  use<T>(work: (tab: Tab, cookies: CookieBridge) => Promise<T>, signal: AbortSignal): Promise<T> {
    return this.#turns.add(
      async () => {
        const running = await (this.#running ??= this.#start());
        this.#idle = this.#idle.filter(({ isClosed }) => !isClosed);
        const tab = this.#idle.pop() ?? (await this.#open(running));
        try {
          signal.throwIfAborted();
          const result = await work(tab, running.cookies);
          if (++tab.uses < USES_PER_TAB) this.#idle.push(tab);
          else await tab.close();
          return result;
        } catch (error) {
          void tab.close();
          throw error;
        }
      },
      { signal },
    );
  }

  /** The next use starts the browser again. */
  async close(): Promise<void> {
    const running = this.#running;
    this.#running = undefined;
    await running?.then(({ browser }) => browser.close()).catch(() => undefined);
  }

  async #open(running: Running): Promise<Tab> {
    const tab = await Tab.open(await running.newPage(), this.#options.lean);
    if (!running.frameless) await tab.emulateWindow(this.#options.lean ? LEAN_WINDOW : REAL_WINDOW);
    tab.onSocket((url) => this.#options.onSocket(tab, url));
    return tab;
  }

  async #start(): Promise<Running> {
    const { settings, lean, profile, cookies } = this.#options;
    const bundle = readFile(createRequire(import.meta.url).resolve("#in-page"), "utf8");
    const { browser, frameless } = await launchBrowser(settings, await this.#options.proxy(), lean);
    browser.on("disconnected", () => void this.#forget(browser));
    const context = await browser.newContext({
      viewport: null,
      serviceWorkers: "block",
      acceptDownloads: false,
      storageState: profile?.origins.length ? { cookies: [], origins: profile.origins } : undefined,
    });
    await context.addInitScript(`{const isLeanTab=${lean};${await bundle}}`);
    const newPage = frameless ? await this.#framelessPages(browser, context) : () => context.newPage();
    return { browser, frameless, context, cookies: new CookieBridge(context, cookies), newPage };
  }

  async #forget(browser: Browser): Promise<void> {
    const running = this.#running;
    if ((await running?.catch(() => undefined))?.browser === browser && running === this.#running)
      this.#running = undefined;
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
