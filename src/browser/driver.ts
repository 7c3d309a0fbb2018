import type { Extractor } from "../extract/extractor.ts";
import type { MarkupReader } from "../extract/markup.ts";
import type { Link } from "../extract/types.ts";
import type { Settings } from "../settings/types.ts";
import { namesImage } from "../urls/kinds.ts";
import { pageKey, withoutAnchor } from "../urls/page-key.ts";
import { LimitReached, TabLost } from "./failures.ts";
import type { Habits } from "./habits.ts";
import type { Action, Control, PageReport } from "./in-page/protocol.ts";
import { MAX_ELEMENTS, MAX_PAGE_CHARACTERS } from "./limits.ts";
import { parseReport } from "./report.ts";
import type { Tab } from "./tab.ts";
import type { Traffic } from "./traffic.ts";
import type { Visit } from "./types.ts";

/** What one action brought. `away` says that it led to another page, which is now a link. */
export type Result = {
  readonly images: number;
  readonly displayed: number;
  readonly links: number;
  readonly away: boolean;
};

export type Stage = {
  readonly tab: Tab;
  readonly traffic: Traffic;
  readonly visit: Visit;
  readonly extractor: Extractor;
  readonly settings: Settings;
  readonly habits: Habits;
};

const MAX_SCRIPT_ROUNDS = 30;

/** Acts on a page in a tab, waits for what follows, and feeds it to the extractor. */
export class Driver {
  readonly blobs = new Map<string, string>();
  /** A control did not answer to a made-up click. */
  wasIgnored = false;
  wantsReload = false;
  hasSetCookie = false;
  /** A path that the page asked for in vain, and that was not known to hold requests open. */
  unanswered: string | undefined;
  readonly #stage: Stage;
  /** As it was at the start: another rendering of this page may add to it meanwhile. */
  readonly #knownHeld: ReadonlySet<string>;
  readonly #read = { elements: 0, characters: 0 };
  /** Reports of the action under way. */
  readonly #pending: PageReport[] = [];
  readonly #tried: string[] = [];
  #reader: MarkupReader | undefined;
  #report: PageReport | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#knownHeld = new Set(stage.habits.held);
  }

  get report(): PageReport {
    return this.#report!;
  }

  get hasReported(): boolean {
    return this.#report !== undefined;
  }

  /** Takes in what a page had shown when its last action failed. A stuck one is asked once more. */
  async salvage(isStuck: boolean): Promise<void> {
    // One that is garbled, or past a limit, must not cost the others.
    for (const text of isStuck ? await this.#stage.tab.salvage() : [])
      await Promise.try(() => this.#take(text)).catch(() => undefined);
    this.#absorb(this.#pending.splice(0), "anchor");
  }

  async load(): Promise<void> {
    const { tab, traffic, visit, extractor, settings, habits } = this.#stage;
    this.#reader = extractor.reader(true);
    traffic.expectDocument();
    await tab.goTo(visit.startAt ?? visit.url, settings.userAgent, traffic.respond);
    const options = { click: settings.click, within: settings.within, held: [...habits.held], tried: this.#tried };
    if (visit.startAt === undefined) {
      this.#absorb(await this.#run({ do: "load", options }), "redirect");
    } else {
      this.#discard(await this.#run({ do: "load", options }));
      this.#absorb(await this.#enter(), "redirect");
    }
  }

  /** Reaches the page by the router of the app that the tab holds. False when that shows no sign of having worked. */
  async move(): Promise<boolean> {
    const { tab, traffic, extractor } = this.#stage;
    tab.stay(traffic.respond);
    traffic.expectNothing();
    // What goes wrong here is the doing of the page before.
    const [left] = await this.#run({ do: "leave" }).catch((cause: unknown) => {
      throw new TabLost("the page before it would not leave its tab", { cause });
    });
    if (!left?.hasChanged) return false;
    traffic.expectRoute();
    const reports = await this.#enter();
    // An app that keeps stale state shows an earlier route's pictures again.
    if (!reports.some(({ hasFirsts }) => hasFirsts)) {
      this.#discard(reports);
      return false;
    }
    this.#absorb(reports, "redirect");
    return extractor.displayedCount > 0;
  }

  #enter(): Promise<PageReport[]> {
    this.#reader = this.#stage.extractor.reader(true);
    return this.#run({ do: "route", url: this.#stage.visit.url });
  }

  async act(action: Action): Promise<Result> {
    const { tab, traffic } = this.#stage;
    traffic.cause = action.do === "scroll" ? "loading" : action.do === "close" ? "guessed control" : "known control";
    if (action.do !== "key" || tab.lean) return this.#absorb(await this.#run(action), "anchor");
    await tab.press(action.key);
    return this.#absorb(await this.#run({ ...action, sent: true }), "anchor");
  }

  async click({ key, kind, sure }: Control): Promise<Result> {
    const { tab, traffic, extractor } = this.#stage;
    const from = this.report.url;
    const isPicture = kind === "picture" || kind === "preview";
    if (isPicture || kind === "tab") this.#tried.push(key);
    traffic.cause = sure ? "known control" : "guessed control";
    const reports = await this.#run({ do: "click", key, sent: !tab.lean && (await tab.click(key)) });
    const { outcome, url } = this.report;
    const clicked = isPicture && outcome?.element !== undefined ? [outcome.element] : [];
    const stopped = reports.flatMap(({ navigations }) => navigations);
    this.wasIgnored ||= outcome?.ignored === true && stopped.length === 0 && kind !== "preview";

    if (outcome?.gone && (isPicture || kind === "tab") && pageKey(url) !== pageKey(from)) {
      // The route is crawled as a page of its own, so that it has its own scope and folder.
      this.#discard(reports);
      const links = extractor.linkCount;
      this.#link(url, "route", isPicture);
      extractor.markOpeners(clicked, withoutAnchor(url));
      this.#discard(await this.#run({ do: "back" }));
      if (pageKey(this.report.url) !== pageKey(from)) await this.load();
      return { images: 0, displayed: 0, links: extractor.linkCount - links, away: true };
    }
    const result = this.#absorb(reports, "anchor", isPicture, kind === "next" || kind === "more");
    const opened = stopped[0];
    if (opened) extractor.markOpeners(clicked, namesImage(opened) ? undefined : withoutAnchor(opened));
    else if (isPicture && outcome?.showed) extractor.markOpeners(outcome.members);
    return { ...result, away: opened !== undefined };
  }

  async #run(action: Action): Promise<PageReport[]> {
    const { tab, traffic } = this.#stage;
    for (let next: Action | undefined = action; next;) {
      const { isLoading } = this.#take(await tab.step(next));
      const wasHeldUp: boolean = isLoading && traffic.awaitsScripts;
      const urls = await traffic.takeDelivered();
      next =
        (urls.length > 0 || wasHeldUp) && this.#pending.length < MAX_SCRIPT_ROUNDS ? { do: "wait", urls } : undefined;
    }
    return this.#pending.splice(0);
  }

  #take(text: string): PageReport {
    const { visit, habits } = this.#stage;
    const report = (this.#report = parseReport(text, new URL(visit.url).origin));
    this.#pending.push(report);
    this.hasSetCookie ||= report.hasSetCookie;
    for (const path of report.held) {
      if (!this.#knownHeld.has(path)) this.unanswered ??= path;
      habits.noteHeld(path);
    }
    this.#read.elements += report.elements.length;
    this.#read.characters += text.length;
    if (this.#read.elements > MAX_ELEMENTS) throw new LimitReached(`it made more than ${MAX_ELEMENTS} elements`);
    if (this.#read.characters > MAX_PAGE_CHARACTERS)
      throw new LimitReached(`it made more than ${MAX_PAGE_CHARACTERS} characters of markup`);
    return report;
  }

  #discard(reports: readonly PageReport[]): void {
    for (const { elements } of reports) this.#reader?.read(elements, true);
    this.#stage.traffic.flush(undefined);
  }

  #absorb(reports: readonly PageReport[], navigation: Link["kind"], wrapsImage = false, pages = false): Result {
    const { extractor, traffic } = this.#stage;
    const { imageCount, displayedCount, linkCount } = extractor;
    for (const { url, elements, blobs, navigations } of reports) {
      this.#reader?.moveTo(url);
      this.#reader?.read(elements);
      for (const [blob, data] of Object.entries(blobs)) this.blobs.set(blob, data);
      for (const target of navigations) {
        if (target === url) this.wantsReload ||= navigation === "redirect";
        else this.#link(target, navigation, wrapsImage, pages);
      }
    }
    traffic.flush(extractor);
    return {
      images: extractor.imageCount - imageCount,
      displayed: extractor.displayedCount - displayedCount,
      links: extractor.linkCount - linkCount,
      away: false,
    };
  }

  #link(url: string, kind: Link["kind"], wrapsImage: boolean, pages = false): void {
    const { extractor } = this.#stage;
    if (namesImage(url)) extractor.addImage(url);
    else extractor.addLink({ url: withoutAnchor(url), kind, text: "", wrapsImage, pages, advert: false });
  }
}
