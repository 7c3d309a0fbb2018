import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page, Route } from "playwright";
import { launchBrowser } from "../browser/launch.ts";
import type { Services } from "../browser/types.ts";
import { messageOf, UsageError } from "../errors.ts";
import type { PageRequest, ReadPage } from "../pages/types.ts";

type Slide = { readonly read: ReadPage; readonly request: PageRequest; isServed: boolean };

/** A window that displays pages as they were read. It runs no script, and all that it loads comes through `net`. */
export class SlideShow implements AsyncDisposable {
  readonly #services: Services;
  readonly #browser: Browser;
  readonly #window: Page;
  readonly #seconds: number;
  #slide: Slide | undefined;

  private constructor(services: Services, browser: Browser, window: Page, seconds: number) {
    [this.#services, this.#browser, this.#window, this.#seconds] = [services, browser, window, seconds];
  }

  static async open(services: Services, seconds: number): Promise<SlideShow> {
    const { server } = await services.net.openBrowserProxy();
    const { browser } = await launchBrowser(services.settings, server, false, true).catch((error: unknown) => {
      const hasNoScreen = /X ?server|\$DISPLAY/i.test(messageOf((error as Error).cause));
      if (!hasNoScreen) throw error;
      throw new UsageError("--show needs a screen, and there is none here. Use --no-show.", { cause: error });
    });
    const context = await browser.newContext({ viewport: null, javaScriptEnabled: false, offline: true });
    const show = new SlideShow(services, browser, await context.newPage(), seconds);
    await context.route("**", (route) => show.#answer(route).catch(() => route.abort().catch(() => undefined)));
    return show;
  }

  /** Once the user has closed the window, the search goes on without it. */
  async show(read: ReadPage, request: PageRequest): Promise<void> {
    const { signal } = request;
    this.#slide = { read, request, isServed: false };
    await this.#window
      .goto(read.url, { signal, timeout: this.#services.settings.timeout * 1000 })
      .catch(() => undefined);
    if (!this.#window.isClosed()) await sleep(this.#seconds * 1000, undefined, { signal }).catch(() => undefined);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#browser.close();
  }

  async #answer(route: Route): Promise<void> {
    const slide = this.#slide!;
    const { access, signal } = slide.request;
    const asked = { url: route.request().url(), access, signal, referrer: slide.read.url };
    const type = route.request().resourceType();
    if (type === "document") {
      // No content leaves the slide in place when it refreshes itself or is clicked.
      if (slide.isServed) return route.fulfill({ status: 204 });
      slide.isServed = true;
      return route.fulfill({ contentType: "text/html; charset=utf-8", body: slide.read.content });
    }
    if (type === "stylesheet") {
      const { answer } = await this.#services.assets.follow(asked);
      return route.fulfill({ contentType: "text/css", body: Buffer.from(answer.base64, "base64") });
    }
    const body = type === "image" && !slide.read.noImages ? await this.#services.images.forBrowser(asked) : undefined;
    return body ? route.fulfill({ body }) : route.abort();
  }
}
