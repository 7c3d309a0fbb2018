import type { CDPSession, Page } from "playwright";
import { within } from "./deadline.ts";
import { isVerdict, LimitReached, PageStuck, TabLost, Unreadable } from "./failures.ts";
import type { Resident } from "./habits.ts";
import { type Action, RELAY_BINDING } from "./in-page/protocol.ts";
import { MAX_REPORT_CHARACTERS } from "./limits.ts";
import { Relay } from "./relay.ts";

export type BrowserRequest = {
  readonly url: string;
  readonly method: string;
  /** In lower case. */
  readonly headers: Record<string, string>;
  readonly body: Buffer | undefined;
  /** As Chromium names it: Document, Script, XHR, Image and so on. */
  readonly type: string;
  readonly inMainFrame: boolean;
  /** It did not pass through the browser, and so lacks its cookies. */
  readonly isRelayed?: boolean;
};

export type Answer = {
  readonly status: number;
  readonly headers: readonly { name: string; value: string }[];
  readonly base64: string;
};

/** Answers a page's requests. Undefined fails one. */
export type Responder = (request: BrowserRequest) => Promise<Answer | undefined>;

const KEY_CODES = { ArrowRight: 39, Escape: 27 };
const SALVAGE_SECONDS = 5;

/** One reused Playwright page, driven through its CDP session, which costs less than Playwright's own calls. */
export class Tab {
  readonly lean: boolean;
  uses = 0;
  resident: Resident | undefined;
  /** How long the page may take over any one call. */
  answerSeconds: number;
  readonly #page: Page;
  readonly #session: CDPSession;
  readonly #waiting = new Set<(reason: Error) => void>();
  readonly #relay = new Relay();
  #ended: Error | undefined;
  /** A navigation is answered before the page that it replaces has run its last handlers. */
  #holdsLastPage = false;
  #responder: Responder | undefined;
  #userAgent = "";
  /** A report that came after its step had been given up. */
  #lateReport: string | undefined;

  private constructor(page: Page, session: CDPSession, lean: boolean, answerSeconds: number) {
    [this.#page, this.#session, this.lean, this.answerSeconds] = [page, session, lean, answerSeconds];
    page.on("crash", () => this.close(new TabLost("its tab crashed")));
    page.on("close", () => this.close(new TabLost("the browser went away")));
    page.on("framenavigated", (frame) => (this.#holdsLastPage &&= frame !== page.mainFrame()));
    page.on("popup", (popup) => void popup.close().catch(() => undefined));
  }

  static async open(page: Page, lean: boolean, answerSeconds: number): Promise<Tab> {
    const session = await page.context().newCDPSession(page);
    const tab = new Tab(page, session, lean, answerSeconds);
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
    if (lean) await tab.#openRelay();
    return tab;
  }

  async #openRelay(): Promise<void> {
    this.#session.on("Runtime.bindingCalled", ({ payload }) => void this.#answerRelayed(payload));
    await Promise.all([
      this.#session.send("Runtime.enable"),
      this.#session.send("Runtime.addBinding", { name: RELAY_BINDING }),
    ]);
  }

  async #answerRelayed(payload: string): Promise<void> {
    const reply = await this.#relay.answer(payload, (request) => this.#ask(request));
    if (!reply) return;
    const expression = `__bowerbird.answer(${reply.id}, ${JSON.stringify(reply.answer)})`;
    await this.#session.send("Runtime.evaluate", { expression, silent: true }).catch(() => undefined);
  }

  async #ask(request: BrowserRequest): Promise<Answer | undefined> {
    return this.#responder?.(request).catch(() => undefined);
  }

  get isClosed(): boolean {
    return this.#ended !== undefined;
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
    this.#holdsLastPage = this.uses > 0;
    const navigate = async (): Promise<string | undefined> => {
      if (userAgent !== this.#userAgent) await this.#session.send("Emulation.setUserAgentOverride", { userAgent });
      // Between two hash routes a browser would keep the document, with all that we did to it.
      if (url.includes("#") && this.#page.url() !== "about:blank")
        await this.#session.send("Page.navigate", { url: "about:blank" });
      [this.#userAgent, this.#responder] = [userAgent, responder];
      return (await this.#session.send("Page.navigate", { url })).errorText;
    };
    const errorText = await this.#guard(navigate());
    // We supply the document ourselves, so only the tab can have failed.
    if (errorText) throw new TabLost(`its tab did not load it (${errorText})`);
  }

  stay(responder: Responder): void {
    this.#responder = responder;
  }

  leave(): void {
    this.#responder = undefined;
    this.#relay.clear();
  }

  /** The page's report, as text that is yet to be checked. */
  async step(action: Action): Promise<string> {
    const report = this.#call(`step(${JSON.stringify(action)})`);
    try {
      return await this.#guard(report);
    } catch (error) {
      report.then((text) => (this.#lateReport = text)).catch(() => undefined);
      throw error;
    }
  }

  /** Breaks off the script that is running, which may let the last step end, and asks for one more report. */
  async salvage(): Promise<string[]> {
    this.answerSeconds = Math.min(this.answerSeconds, SALVAGE_SECONDS);
    const last = await this.#guard(this.#session.send("Runtime.terminateExecution"))
      .then(() => this.step({ do: "salvage" }))
      .catch(() => "");
    return [this.#lateReport ?? "", last].filter((text) => text !== "");
  }

  /** Clicks with the mouse. False when something else lies over the control. */
  async click(key: string): Promise<boolean> {
    const [x = NaN, y = NaN] = (await this.#guard(this.#call(`aim(${JSON.stringify(key)})`))).split(" ", 2).map(Number);
    if (!Number.isFinite(x + y)) return false;
    const point = { x, y };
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
  close(reason = new Error("the tab was closed")): void {
    if (this.#ended) return;
    this.#ended = reason;
    for (const reject of this.#waiting) reject(reason);
    this.#page.close().catch(() => undefined);
  }

  async #guard<T>(work: Promise<T>): Promise<T> {
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    // A call can fail, in many wordings, before Playwright tells of the crash that caused it.
    work.then(resolve, (cause: unknown) =>
      reject(isVerdict(cause) ? cause : new TabLost("its tab was lost", { cause })),
    );
    if (this.#ended) reject(this.#ended);
    this.#waiting.add(reject);
    try {
      return await within(this.answerSeconds, promise, () => {
        if (this.#holdsLastPage) throw new TabLost("the page before it would not leave its tab");
        throw new PageStuck("its scripts kept it from answering");
      });
    } finally {
      this.#waiting.delete(reject);
    }
  }

  /** The wrapper uses nothing that a page can replace, so that only text of a bounded length comes back. */
  async #call(call: string): Promise<string> {
    const expression = `(async () => { try {
      if (typeof __bowerbird !== "object") return null;
      const text = await __bowerbird.${call};
      return typeof text === "string" && (text.length > ${MAX_REPORT_CHARACTERS} || text);
    } catch { return false } })()`;
    const options = { expression, awaitPromise: true, returnByValue: true };
    const value: unknown = (await this.#session.send("Runtime.evaluate", options)).result.value;
    if (value === true) throw new LimitReached(`it holds more than ${MAX_REPORT_CHARACTERS} characters`);
    if (value === null) throw new TabLost("its tab lost the page");
    if (typeof value !== "string") throw new Unreadable("its scripts broke our reading of it");
    return value;
  }

  async #answer(requestId: string, request: BrowserRequest): Promise<void> {
    const answer = this.#relay.takeKept(request) ?? (await this.#ask(request));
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
