import type { CDPSession, Page } from "playwright";
import type { Resident } from "./habits.ts";
import type { Action, PageReport } from "./in-page/protocol.ts";

export type BrowserRequest = {
  readonly url: string;
  readonly method: string;
  /** In lower case. */
  readonly headers: Record<string, string>;
  readonly body: Buffer | undefined;
  /** As Chromium names it: Document, Script, XHR, Image and so on. */
  readonly type: string;
  readonly inMainFrame: boolean;
};

export type Answer = {
  readonly status: number;
  readonly headers: readonly { name: string; value: string }[];
  readonly base64: string;
};

/** Answers a page's requests. Undefined fails one. */
export type Responder = (request: BrowserRequest) => Promise<Answer | undefined>;

const KEY_CODES = { ArrowRight: 39, Escape: 27 };

/** One reused Playwright page, driven through its CDP session, which costs less than Playwright's own calls. */
export class Tab {
  readonly lean: boolean;
  uses = 0;
  resident: Resident | undefined;
  readonly #page: Page;
  readonly #session: CDPSession;
  readonly #broken = Promise.withResolvers<never>();
  #responder: Responder | undefined;
  #userAgent = "";

  private constructor(page: Page, session: CDPSession, lean: boolean) {
    [this.#page, this.#session, this.lean] = [page, session, lean];
    this.#broken.promise.catch(() => undefined);
    page.on("crash", () => this.#broken.reject(new Error("the tab crashed")));
    page.on("popup", (popup) => void popup.close().catch(() => undefined));
  }

  static async open(page: Page, lean: boolean): Promise<Tab> {
    const session = await page.context().newCDPSession(page);
    const tab = new Tab(page, session, lean);
    const [{ frameTree }] = await Promise.all([session.send("Page.getFrameTree"), session.send("Fetch.enable")]);
    session.on("Fetch.requestPaused", ({ requestId, request, resourceType, frameId }) => {
      const parts = request.postDataEntries?.map(({ bytes = "" }) => Buffer.from(bytes, "base64"));
      void tab.#answer(requestId, {
        url: request.url,
        method: request.method,
        headers: Object.fromEntries(
          Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]),
        ),
        body: parts && Buffer.concat(parts),
        type: resourceType,
        inMainFrame: frameId === frameTree.frame.id,
      });
    });
    return tab;
  }

  get isClosed(): boolean {
    return this.#page.isClosed();
  }

  /** Lays pages out for this size, while only the real window's few pixels are drawn. */
  async emulateWindow({ width, height }: { width: number; height: number }): Promise<void> {
    const screen = { screenWidth: width, screenHeight: height, deviceScaleFactor: 1, mobile: false };
    await this.#session.send("Emulation.setDeviceMetricsOverride", {
      width,
      height,
      ...screen,
      dontSetVisibleSize: true,
    });
  }

  onSocket(listener: (url: string) => void): void {
    this.#page.on("websocket", (socket) => listener(socket.url()));
  }

  async goTo(url: string, userAgent: string, responder: Responder): Promise<void> {
    if (userAgent !== this.#userAgent) await this.#session.send("Emulation.setUserAgentOverride", { userAgent });
    // Between two hash routes a browser would keep the document, with all that we did to it.
    if (url.includes("#") && this.#page.url() !== "about:blank")
      await this.#session.send("Page.navigate", { url: "about:blank" });
    [this.#userAgent, this.#responder] = [userAgent, responder];
    const { errorText } = await this.#guard(this.#session.send("Page.navigate", { url }));
    if (errorText) throw new Error(errorText);
  }

  stay(responder: Responder): void {
    this.#responder = responder;
  }

  leave(): void {
    this.#responder = undefined;
  }

  async step(action: Action): Promise<PageReport> {
    return JSON.parse((await this.#evaluate(`__bowerbird.step(${JSON.stringify(action)})`)) as string) as PageReport;
  }

  /** Clicks with the mouse. False when something else lies over the control. */
  async click(key: string): Promise<boolean> {
    const point = (await this.#evaluate(`__bowerbird.aim(${JSON.stringify(key)})`)) as
      { x: number; y: number } | undefined;
    if (!point) return false;
    const press = { ...point, button: "left", clickCount: 1 } as const;
    await this.#guard(
      Promise.all([
        this.#session.send("Input.dispatchMouseEvent", { ...point, type: "mouseMoved" }),
        this.#session.send("Input.dispatchMouseEvent", { ...press, type: "mousePressed" }),
        this.#session.send("Input.dispatchMouseEvent", { ...press, type: "mouseReleased" }),
      ]),
    );
    return true;
  }

  async press(key: keyof typeof KEY_CODES): Promise<void> {
    const event = { key, code: key, windowsVirtualKeyCode: KEY_CODES[key] };
    for (const type of ["rawKeyDown", "keyUp"] as const)
      await this.#guard(this.#session.send("Input.dispatchKeyEvent", { ...event, type }));
  }

  content(): Promise<string> {
    return this.#guard(this.#page.content());
  }

  /** Whatever is waiting on the tab fails with `reason`. */
  async close(reason = new Error("the tab was closed")): Promise<void> {
    this.#broken.reject(reason);
    await this.#page.close().catch(() => undefined);
  }

  #guard<T>(work: Promise<T>): Promise<T> {
    return Promise.race([work, this.#broken.promise]);
  }

  async #evaluate(expression: string): Promise<unknown> {
    const options = { expression, awaitPromise: true, returnByValue: true };
    const { result, exceptionDetails } = await this.#guard(this.#session.send("Runtime.evaluate", options));
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
    return result.value;
  }

  async #answer(requestId: string, request: BrowserRequest): Promise<void> {
    const answer = await this.#responder?.(request).catch(() => undefined);
    try {
      if (!answer) throw new Error("no answer");
      const { status: responseCode, headers, base64: body } = answer;
      await this.#session.send("Fetch.fulfillRequest", {
        requestId,
        responseCode,
        responsePhrase: "-",
        responseHeaders: [...headers],
        body,
      });
    } catch {
      // "Aborted" leaves the page in place, where any other reason would show an error page. The tab may be gone by now.
      const errorReason = request.type === "Document" ? "Aborted" : "Failed";
      await this.#session.send("Fetch.failRequest", { requestId, errorReason }).catch(() => undefined);
    }
  }
}
