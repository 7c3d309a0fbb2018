import { setTimeout as sleep } from "node:timers/promises";
import type { Extractor } from "../extract/extractor.ts";
import { probe } from "../images/probe.ts";
import { headerOf, readBody } from "../net/body.ts";
import { NetError, type NetResponse } from "../net/types.ts";
import { answerOf, type Held } from "./answers.ts";
import type { Asset } from "./assets.ts";
import { within } from "./deadline.ts";
import { MAX_DATA_BYTES, MAX_DATA_REQUESTS, secondsFor } from "./limits.ts";
import { type Cause, isPermitted } from "./permissions.ts";
import type { Answer, BrowserRequest } from "./tab.ts";
import type { Services, Visit } from "./types.ts";

/** How long an event stream is listened to before the page is handed what came. */
const STREAM_MILLISECONDS = 1000;
const EMPTY_FRAME: Answer = { status: 200, headers: [{ name: "content-type", value: "text/html" }], base64: "" };

/** Answers the requests of one rendering of a page, and keeps what they tell of pictures. */
export class Traffic {
  cause: Cause = "loading";
  readonly scripts: Asset[] = [];
  /** What the page asked for and had to do without, so that it may not have shown everything. */
  shortfall: string | undefined;
  readonly #services: Services;
  readonly #visit: Visit;
  readonly #pageUrl: URL;
  readonly #signal: AbortSignal;
  readonly #pullCookies: () => Promise<void>;
  readonly #times = new Map<string, number>();
  readonly #unseen = new Set<Promise<unknown>>();
  readonly #data = { requests: 0, bytes: 0 };
  #delivered: string[] = [];
  #heard: ((extractor: Extractor) => void)[] = [];
  #document: "wanted" | "leaving" | "served" = "wanted";
  #cookieHeader: string | undefined;
  #cookiesPulled: Promise<void> | undefined;

  constructor(services: Services, visit: Visit, signal: AbortSignal, pullCookies: () => Promise<void>) {
    [this.#services, this.#visit, this.#signal, this.#pullCookies] = [services, visit, signal, pullCookies];
    this.#pageUrl = new URL(visit.url);
  }

  expectDocument(): void {
    [this.#document, this.cause] = ["wanted", "loading"];
    this.#times.clear();
  }

  /** While an app takes its view down, only its code may load. */
  expectNothing(): void {
    this.#document = "leaving";
  }

  expectRoute(): void {
    this.#document = "served";
    this.flush(undefined);
  }

  /** Takes on the scripts that the app had loaded for an earlier page. */
  inherit(scripts: readonly Asset[], extractor: Extractor): void {
    for (const script of new Set(scripts).difference(new Set(this.scripts))) {
      this.scripts.push(script);
      extractor.readDigest(script.digest("script", this.#visit.url));
    }
  }

  get awaitsScripts(): boolean {
    return this.#unseen.size > 0;
  }

  /** Waits for the scripts that are on their way, and lists those handed over since the last call. */
  async takeDelivered(): Promise<string[]> {
    if (this.#unseen.size > 0) await Promise.allSettled(this.#unseen);
    const urls = this.#delivered;
    this.#delivered = [];
    return urls;
  }

  /** Passes on what was heard since the last call. With no extractor, drops it. */
  flush(extractor: Extractor | undefined): void {
    const heard = this.#heard;
    this.#heard = [];
    if (extractor) for (const tell of heard) tell(extractor);
  }

  readonly respond = async (request: BrowserRequest): Promise<Answer | undefined> => {
    if (request.type === "Document") return this.#answerDocument(request);
    // Until its successor has arrived, the last page in this tab may still be asking.
    if (this.#document === "wanted" || !isPermitted(request, this.#pageUrl, this.cause)) return undefined;
    if (this.#services.isBarred?.(request.url)) return undefined;
    if (request.type === "Image") return this.#answerImage(request);
    if (request.type === "Script" || request.type === "Stylesheet") {
      const answer = this.#answerAsset(request);
      this.#unseen.add(answer);
      return answer.finally(() => this.#unseen.delete(answer));
    }
    return this.#document === "leaving" ? undefined : this.#answerData(request);
  };

  #answerDocument({ inMainFrame, url, method }: BrowserRequest): Answer | undefined {
    if (inMainFrame && this.#document === "wanted") {
      this.#document = "served";
      return answerOf(this.#visit.document);
    }
    if (method === "GET" && !inMainFrame) {
      this.#heard.push((extractor) =>
        extractor.addLink({ url, kind: "frame", text: "", wrapsImage: false, pages: false, advert: false }),
      );
    }
    return inMainFrame ? undefined : EMPTY_FRAME;
  }

  async #answerAsset({ url, headers, type }: BrowserRequest): Promise<Answer> {
    // Other pages may come to wait for this request, so it does not end with our visit.
    const loading = this.#services.assets.get({ url, headers, access: this.#visit.access, signal: this.#visit.signal });
    const asset = await within(secondsFor(this.#services.settings).script, loading, () => {
      throw new NetError({ reason: "timeout", detail: `${url} did not arrive` });
    }).catch((error: unknown) => {
      if (type === "Script" && error instanceof NetError && error.refusal.reason === "timeout")
        this.shortfall ??= `its script ${url.slice(0, 200)} did not arrive in time`;
      throw error;
    });
    if (type === "Script") {
      this.scripts.push(asset);
      this.#heard.push((extractor) => extractor.readDigest(asset.digest("script", this.#visit.url)));
      // Chromium asks for a module as it does for any cross-origin resource, with an Origin.
      if ("origin" in headers) this.#delivered.push(url);
    }
    return asset.answer;
  }

  async #answerImage({ url, headers }: BrowserRequest): Promise<Answer | undefined> {
    if (headers.cookie !== undefined && headers.cookie !== this.#cookieHeader) {
      [this.#cookieHeader, this.#cookiesPulled] = [headers.cookie, this.#pullCookies()];
    }
    await this.#cookiesPulled;
    const { access, url: referrer, signal } = this.#visit;
    const body = await this.#services.images.forBrowser({
      url,
      access,
      referrer,
      referrerPolicy: headers.referer ? undefined : "no-referrer",
      signal,
    });
    if (!body) return undefined;
    const type = /^\s*</.test(body.toString("latin1", 0, 64)) ? "image/svg+xml" : "image/jpeg";
    return answerOf({ status: 200, headers: { "content-type": type, "access-control-allow-origin": "*" }, body });
  }

  async #answerData(request: BrowserRequest): Promise<Answer | undefined> {
    const { url, method, body, isRelayed } = request;
    if (isRelayed && new URL(url).origin !== this.#pageUrl.origin) return undefined;
    const cookie = isRelayed ? this.#services.net.cookies.headerFor(new URL(url)) : undefined;
    const headers = cookie === undefined ? request.headers : { ...request.headers, cookie };
    if (!this.#spend(1, url.length + (body?.length ?? 0))) return undefined;
    // The same request may have a new answer each time, so a second rendering replays them in their order.
    const key = `${method} ${url} ${body?.toString("latin1") ?? ""}`;
    const time = (this.#times.get(key) ?? 0) + 1;
    this.#times.set(key, time);
    const sent = {
      url,
      method,
      headers,
      body,
      access: this.#visit.access,
      kind: "subresource",
      signal: this.#signal,
    } as const;
    const ask = (): Promise<Held> => this.#services.net.fetch(sent, (each) => this.#hold(each));
    const { responses } = this.#visit;
    // The other rendering may end, and with it a request that this one is waiting for.
    const answer = responses.get(`${time} ${key}`)?.catch(ask) ?? ask();
    responses.set(`${time} ${key}`, answer);
    const response = await answer;
    if (!this.#spend(0, response.body.length)) {
      responses.delete(`${time} ${key}`);
      return undefined;
    }
    if (response.status === 200) await this.#listen(url, response);
    return answerOf(response);
  }

  /** False once the page has had its share. */
  #spend(requests: number, bytes: number): boolean {
    this.#data.requests += requests;
    this.#data.bytes += bytes;
    if (this.#data.requests <= MAX_DATA_REQUESTS && this.#data.bytes <= MAX_DATA_BYTES) return true;
    this.shortfall ??= `its scripts asked for more than ${MAX_DATA_REQUESTS} answers or ${MAX_DATA_BYTES} bytes`;
    return false;
  }

  async #hold(response: NetResponse): Promise<Held> {
    const { status, headers } = response;
    if (!headerOf(response, "content-type")?.startsWith("text/event-stream")) {
      const body = await readBody(response, this.#services.settings.maxPageBytes);
      return { status: body ? status : 502, headers, body: body ?? Buffer.of() };
    }
    response.releaseSlot();
    const chunks: Uint8Array[] = [];
    let isListening = true;
    const listen = async (): Promise<void> => {
      for await (const chunk of response.body) if (!isListening || chunks.push(chunk) > 1000) break;
    };
    await Promise.race([listen().catch(() => undefined), sleep(STREAM_MILLISECONDS)]);
    isListening = false;
    return { status, headers, body: Buffer.concat(chunks) };
  }

  async #listen(url: string, response: Held): Promise<void> {
    const type = headerOf(response, "content-type") ?? "";
    if (!/json|html|text\/|xml|javascript/.test(type) && (type.startsWith("image/") || probe(response.body))) {
      await this.#services.images.keep(url, response.body, response.headers);
      this.#heard.push((extractor) => extractor.addImage(url));
    } else if (!response.body.subarray(0, 512).includes(0)) {
      this.#heard.push((extractor) => extractor.readResponse(response.body.toString()));
    }
  }
}
