import type { Renderer } from "../browser/renderer.ts";
import type { Services } from "../browser/types.ts";
import { messageOf, UsageError } from "../errors.ts";
import { headerOf, headersOf, statusRefusal } from "../net/body.ts";
import { refusalsIn } from "../net/robots-tags.ts";
import type { Refusal } from "../reasons.ts";
import { settingsFor } from "../settings/for-host.ts";
import { pageKey } from "../urls/page-key.ts";
import { fetchDocument } from "./fetch-document.ts";
import { type OnWithdrawn, PageReader } from "./reader.ts";
import { Served } from "./served.ts";
import { traitsOf } from "./traits.ts";
import type { Loaded, PageRequest, ReadPage } from "./types.ts";
import { type Reading, Ways } from "./ways.ts";

const SIGN_IN_PATH = /log-?[io]n|sign[-_]?in|auth|session|sso|anmeld/i;

/** Turns a URL into findings: fetches it, has it read, and tells a wall from a page. */
export class PageLoader {
  readonly #services: Services;
  readonly #renderer: Renderer;
  readonly #reader: PageReader;

  constructor(services: Services, renderer: Renderer, onWithdrawn: OnWithdrawn) {
    this.#services = services;
    this.#reader = new PageReader(services.settings, onWithdrawn);
    this.#renderer = renderer;
  }

  /** `mayBeRoute` says that the link was seen in a rendered page, whose scripts may be all that knows it. */
  async load(request: PageRequest, mayBeRoute: boolean, isReload = false): Promise<Loaded> {
    const fetched = await fetchDocument(this.#services, request);
    if (fetched.kind !== "document") return fetched;
    const served = new Served(fetched.url, fetched);
    if (fetched.status >= 300) {
      const route = fetched.status === 404 && mayBeRoute ? await this.#loadRoute(request) : undefined;
      return route ?? { kind: "refused", refusal: refusalOf(fetched.status, served) };
    }
    const hasMoved = pageKey(served.url) !== pageKey(request.url);
    const wall = hasMoved ? served.readInto(served.extractor()).findings().wall : undefined;
    if (wall) return { kind: "refused", refusal: { reason: "blocked", detail: `it redirects to ${wall}` } };
    if (hasMoved && !isReload && !(await request.landsAt(served.url))) return { kind: "known", url: served.url };

    const cookies = this.#services.net.cookies.version;
    const reading = await this.#read(served, request, undefined);
    if ("reason" in reading) return { kind: "refused", refusal: reading };
    // A page that sets a cookie and reloads itself has something else to show.
    if (reading.rendering?.wantsReload && !isReload && cookies !== this.#services.net.cookies.version)
      return this.load(request, false, true);
    const blocked = blockOf(reading, request);
    return blocked
      ? { kind: "refused", refusal: { reason: "blocked", detail: blocked } }
      : this.#pageOf(served, reading);
  }

  /** Reaches a route from the page that linked to it, by the browser's history. */
  async #loadRoute(request: PageRequest): Promise<Loaded | undefined> {
    const { origin } = new URL(request.url);
    if (
      !request.referrer?.startsWith(`${origin}/`) ||
      settingsFor(this.#services.settings, new URL(origin)).render === "never"
    )
      return undefined;
    for (const url of new Set([request.referrer, request.access.target])) {
      const shell = url.startsWith(origin) ? await fetchDocument(this.#services, { ...request, url }) : undefined;
      if (shell?.kind !== "document" || shell.status !== 200) continue;
      const served = new Served(request.url, shell);
      if (traitsOf(served.elements, url).scripts.size === 0) return undefined;
      const reading = await this.#read(served, { ...request, hurried: false }, shell.url);
      const isPage = !("reason" in reading) && reading.findings.pictures.length + reading.findings.links.length > 0;
      return isPage ? this.#pageOf(served, reading) : undefined;
    }
    return undefined;
  }

  async #read(served: Served, request: PageRequest, startAt: string | undefined): Promise<Reading | Refusal> {
    const { access, signal } = request;
    const visit = { url: served.url, startAt, document: served.response, access, signal, responses: new Map() };
    const onFirstLook = (reading: Reading): Promise<void> => request.onFirstLook(this.#pageOf(served, reading));
    const ways = new Ways(this.#services, this.#renderer, served, visit, request.wantsContent);
    try {
      return await this.#reader.read({ ways, request, onFirstLook });
    } catch (error) {
      if (error instanceof UsageError || signal.aborted) throw error;
      const detail = messageOf(error).split("\n", 1)[0]!;
      const { within } = settingsFor(this.#services.settings, new URL(served.url));
      // What the server sent is still worth having.
      const salvaged = startAt === undefined && within === undefined ? await ways.asServed("plain") : undefined;
      const isWorthKeeping =
        salvaged &&
        (salvaged.findings.links.length > 0 || salvaged.findings.pictures.some(({ doubtful }) => !doubtful));
      return isWorthKeeping ? { ...salvaged, cutShort: detail } : { reason: "render-failed", detail };
    }
  }

  #pageOf(served: Served, { findings, way, rendering, cutShort }: Reading): ReadPage {
    const { ignoreRobots, userAgent } = settingsFor(this.#services.settings, new URL(served.url));
    const tags = [
      ...headersOf(served.response, "x-robots-tag"),
      ...(findings.meta.robots ?? []),
      ...(findings.meta.bowerbird ?? []),
    ];
    const referrerPolicy = findings.meta.referrer?.at(-1) ?? headerOf(served.response, "referrer-policy");
    const pictures = referrerPolicy
      ? findings.pictures.map((each) => ({ ...each, referrerPolicy: each.referrerPolicy ?? referrerPolicy }))
      : findings.pictures;
    return {
      kind: "page",
      url: served.url,
      encoding: served.encoding,
      findings: { ...findings, pictures },
      way,
      content: rendering?.html ?? served.text,
      sitemaps: served.sitemaps,
      ...refusalsIn(ignoreRobots ? [] : tags, userAgent),
      hasFallbacks:
        way === "unrendered" ? /onerror/i.test(served.text) : way === "lean" && rendering?.handlesErrors === true,
      cutShort: cutShort ?? findings.cutShort,
    };
  }
}

function refusalOf(status: number, served: Served): Refusal {
  const wall = served.response.headers["cf-mitigated"]
    ? "a bot challenge"
    : status === 404
      ? undefined
      : served.readInto(served.extractor()).findings().wall;
  if (wall || status === 401)
    return { reason: "blocked", detail: `the server answered ${status} with ${wall ?? "a demand to sign in"}` };
  return statusRefusal(status)!;
}

function blockOf({ findings, rendering }: Reading, { url, referrer }: PageRequest): string | undefined {
  // A site's own sign-in page, reached by its link, stands in front of nothing.
  const isSignInPage =
    findings.wall === "a sign-in form" &&
    referrer !== undefined &&
    SIGN_IN_PATH.test(url.replace(/^\w+:\/\/[^/]*/, ""));
  if (findings.wall && !isSignInPage) return `it shows ${findings.wall}`;
  const isEmpty = findings.pictures.every(({ furniture, doubtful }) => furniture !== undefined || doubtful);
  return rendering?.consentWall && isEmpty && referrer === undefined
    ? "it shows a consent dialog that can only be accepted"
    : undefined;
}
