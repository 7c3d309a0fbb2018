import type { Services } from "../browser/types.ts";
import type { ClaimedPage, NewPage, NewPicture, PageResult } from "../collection/types.ts";
import type { PageLoader } from "../pages/loader.ts";
import type { Loaded, PageRequest, ReadPage } from "../pages/types.ts";
import type { Guesses } from "../pictures/guesses.ts";
import { isPassing } from "../pictures/types.ts";
import type { Refusal } from "../reasons.ts";
import { type Plan, RANK, type Strategy } from "../strategies/types.ts";
import { namesImage } from "../urls/kinds.ts";
import type { JobContext } from "./context.ts";
import type { Search } from "./search.ts";
import type { SlideShow } from "./slide-show.ts";
import { PageTraps } from "./traps/page-traps.ts";
import { keepIfUnreadable } from "./unreadable.ts";
import { weigh } from "./weighing.ts";

/** These are decided without reading the page, so they do not use up a visit. */
const NO_VISIT = new Set<Refusal["reason"]>([
  "robots",
  "robots-unreachable",
  "private-address",
  "out-of-scope",
  "zero-weight",
  "host-blocked",
]);

/** The protocol allows two levels, and real sites have three. */
const MAX_SITEMAP_NESTING = 5;

const NO_IMAGES: Refusal = {
  reason: "refused",
  detail: "the page asks that its images be left alone; --ignore-robots lifts that",
};

export type VisitorParts = {
  readonly services: Services;
  readonly loader: PageLoader;
  readonly strategy: Strategy;
  readonly guesses: Guesses;
  readonly search: Search | undefined;
  readonly slides: SlideShow | undefined;
};

/** Takes one page from the queue, and puts back what the strategy makes of it. */
export class Visitor {
  readonly #context: JobContext;
  readonly #parts: VisitorParts;
  readonly #traps: PageTraps;
  #cookiesSaved: number;

  constructor(context: JobContext, parts: VisitorParts) {
    [this.#context, this.#parts] = [context, parts];
    this.#traps = new PageTraps(context.emit);
    this.#cookiesSaved = context.net.cookies.version;
  }

  /** Seconds to leave between pages of this one's host. Undefined when it will not be requested as a page. */
  async delayFor(page: ClaimedPage): Promise<number | undefined> {
    const { net, inputs, accessOf, pageSignal } = this.#context;
    if (isImageTarget(page) || inputs.bars(page.url) || this.#traps.objectionTo(page)) return undefined;
    const rules = net.hostRules(new URL(page.url), await accessOf(page.seed), pageSignal);
    return (await this.#unlessStopped(rules))?.pageDelay;
  }

  visit(page: ClaimedPage, hurried: boolean): Promise<void> {
    return this.#unlessStopped(this.#visit(page, hurried));
  }

  /** A page that a stop cuts short stays claimed, and goes back into the queue when the run ends. */
  #unlessStopped<T>(work: Promise<T>): Promise<T | undefined> {
    return work.catch((error: unknown) => {
      if (!this.#context.pageSignal.aborted) throw error;
      return undefined;
    });
  }

  async #visit(page: ClaimedPage, hurried: boolean): Promise<void> {
    const { frontier, limits, wake, pageSignal } = this.#context;
    const trap = this.#traps.objectionTo(page);
    if (trap) return this.#leave(page, trap);
    this.#parts.search?.begin(page);
    const loaded: Loaded = isImageTarget(page) ? { kind: "image", url: page.url } : await this.#load(page, hurried);
    if (loaded.kind !== "page" && (loaded.kind !== "refused" || NO_VISIT.has(loaded.refusal.reason)))
      limits.giveBack(page);
    if (loaded.kind !== "page") pageSignal.throwIfAborted();
    const result =
      loaded.kind === "page"
        ? await this.#take(page, loaded)
        : loaded.kind === "refused"
          ? this.#refuse(page, loaded.refusal)
          : resultOf(page, loaded);
    await this.#saveCookies();
    const woken = await frontier.completePage(page, result);
    this.#parts.search?.end(result, woken);
    wake(woken);
    if (result.state !== "left" && (loaded.kind === "page" || loaded.kind === "refused"))
      this.#context.noteOutcome(result.state);
  }

  async #leave(page: ClaimedPage, refusal: Refusal): Promise<void> {
    const { frontier, limits, wake } = this.#context;
    const result = { state: "left", refusal } as const;
    limits.giveBack(page);
    const woken = await frontier.completePage(page, result);
    this.#parts.search?.end(result, woken);
    wake(woken);
  }

  async #load(page: ClaimedPage, hurried: boolean): Promise<Loaded> {
    const { services, loader, strategy, slides } = this.#parts;
    const request = await this.#requestFor(page, hurried);
    const loaded = await loader.load(request, page.routed === 1);
    request.signal.throwIfAborted();
    const refusal = loaded.kind === "page" ? strategy.refuses?.(loaded) : undefined;
    if (refusal) return { kind: "refused", refusal };
    if (strategy.keepsUnreadable) await keepIfUnreadable(services, request, loaded, this.#context.emit);
    if (loaded.kind === "page") await slides?.show(loaded, request);
    return loaded;
  }

  async #requestFor(page: ClaimedPage, hurried: boolean): Promise<PageRequest> {
    const { frontier, hooks, wake, pageSignal: signal, accessOf } = this.#context;
    const { strategy } = this.#parts;
    const seed = this.#context.seed(page.seed);
    return {
      url: page.url,
      access: await accessOf(page.seed),
      referrer: page.referrer ?? undefined,
      thorough: page.thorough === 1,
      hurried,
      wantsContent: hooks.visit !== undefined || strategy.search !== undefined,
      signal,
      follows: (url) => strategy.followsRedirect(page, url, seed),
      landsAt: async (url) => {
        await this.#noteLanding(page, url);
        const { isNew, woken } = await frontier.land(page, url);
        wake(woken);
        return isNew;
      },
      onFirstLook: async (read) => {
        if (strategy.needsWholePage) return;
        // The whole page lifts the doubt, if it proves to have news.
        const links = this.#traps.withDoubts(page, (await this.#plan(page, read)).links, "nothing");
        wake(await frontier.addLinks(page, links));
      },
    };
  }

  async #noteLanding(page: ClaimedPage, url: string): Promise<void> {
    const seed = this.#context.seed(page.seed);
    if (page.role !== "seed" || url === (seed.landing ?? seed.url)) return;
    seed.landing = url;
    await this.#context.jobs.noteLanding(seed);
  }

  async #plan(page: ClaimedPage, read: ReadPage): Promise<Plan> {
    const { seed, inputs } = this.#context;
    const plan = weigh(await this.#parts.strategy.plan(page, read, seed(page.seed)), read.findings, inputs);
    const links = read.noFollow
      ? plan.links.map((link) => ({ ...link, leftOut: link.leftOut ?? ("refused" as const) }))
      : plan.links;
    return read.noImages ? { links, pictures: [], offers: [] } : { ...plan, links };
  }

  async #take(page: ClaimedPage, read: ReadPage): Promise<PageResult> {
    const { hooks, tallies, emit } = this.#context;
    const { url, way, findings, cutShort } = read;
    const seed = this.#context.seed(page.seed).url;
    await this.#noteLanding(page, url);
    const plan = await this.#plan(page, read);
    this.#parts.guesses.learnFrom(findings.pictures);
    await hooks.visit?.(new URL(url), read.content);

    const rendered = way === "lean" || way === "reference";
    tallies.count(page.seed, "pages");
    tallies.rendered += Number(rendered);
    emit({
      event: "page",
      url,
      seed,
      depth: page.depth,
      rendered,
      links: findings.links.length,
      pictures: plan.pictures.length,
    });
    if (cutShort !== undefined)
      emit({ event: "note", level: "warn", message: `${url} was cut short: ${cutShort}. What it had shown is kept.` });
    const judged = read.noImages ? findings.pictures.map((each) => ({ ...each, leftOut: NO_IMAGES })) : plan.pictures;
    for (const { sets, leftOut } of judged) {
      if (!leftOut) continue;
      tallies.miss(page.seed, "skipped", leftOut);
      emit({ event: "skipped", kind: "image", url: sets[0]![0]!.url.slice(0, 2048), page: url, seed, ...leftOut });
    }
    const links = [
      ...this.#traps.withDoubts(page, plan.links, this.#traps.note(page, findings)),
      ...(await this.#sitemapsOf(page, read)),
    ];
    const { encoding, hasFallbacks } = read;
    return { ...plan, state: "done", links, read: { url, way, encoding, title: findings.title, hasFallbacks } };
  }

  async #sitemapsOf(page: ClaimedPage, read: ReadPage): Promise<NewPage[]> {
    const { settings, net, frontier, accessOf, signal } = this.#context;
    const urls = [...read.sitemaps];
    if (settings.sitemap && page.role === "seed") {
      const { sitemaps } = await net.hostRules(new URL(read.url), await accessOf(page.seed), signal);
      urls.push(...(sitemaps.length > 0 ? sitemaps : [new URL("/sitemap.xml", read.url).href]));
    }
    const isTooDeep = urls.length > 0 && (await frontier.nestingOf(page)) >= MAX_SITEMAP_NESTING;
    const leftOut = isTooDeep ? "nested-too-deep" : undefined;
    return urls.map((url) => ({ url, depth: page.depth, role: "list", rank: RANK.list, leftOut }));
  }

  #refuse(page: ClaimedPage, refusal: Refusal): PageResult {
    const { tallies, emit } = this.#context;
    const isSeed = page.role === "seed";
    // A page beyond the scope that lets no one in has only cost a thumbnail its larger version.
    const isWalledOff = refusal.reason === "blocked" && page.role !== "page";
    const state = isSeed || (isPassing(refusal) && !isWalledOff) ? "failed" : "skipped";
    if (isSeed) tallies.of(page.seed).problem = refusal;
    tallies.miss(page.seed, state, refusal);
    emit({
      event: state,
      kind: "page",
      url: page.url,
      page: page.referrer ?? undefined,
      seed: this.#context.seed(page.seed).url,
      ...refusal,
    });
    return { state, refusal };
  }

  /** A resumed run needs them for the pictures that this page leaves queued. */
  async #saveCookies(): Promise<void> {
    const { net, jobs, job } = this.#context;
    if (net.cookies.version === this.#cookiesSaved) return;
    this.#cookiesSaved = net.cookies.version;
    await jobs.saveCookies(job, net.cookies.list());
  }
}

function isImageTarget({ role, url }: ClaimedPage): boolean {
  return role === "seed" && namesImage(url) && !/\/[A-Z]\w+:[^/]*$/.test(url);
}

function resultOf(page: ClaimedPage, { kind, url }: { kind: "image" | "known"; url: string }): PageResult {
  const picture: NewPicture = {
    sets: [[{ url, spare: false, shown: false }]],
    adopted: true,
    isTarget: page.role === "seed",
  };
  return { state: "done", pictures: kind === "image" ? [picture] : [] };
}
