import PQueue from "p-queue";
import type { Asset } from "../browser/assets.ts";
import type { Findings } from "../extract/types.ts";
import { pageKey } from "../urls/page-key.ts";
import { decidesByAddress, type Traits } from "./traits.ts";

/** The first page of a kind is checked, and then one in this many. */
const SAMPLE_EVERY = 100;
/** On a site where no two pages are alike, checks beyond these first are one page in ten. */
const FREE_CHECKS = 24;
const MAX_REMEMBERED = 50_000;

const readsAddress = new WeakMap<Asset, boolean>();

/** What one host's pages have shown about which shortcuts lose nothing there. */
export class Shortcuts {
  /** Lean tabs have not been caught missing anything. */
  lean = true;
  /** Nor has moving by an app's router, or passing over viewers that never held more. */
  habits = true;
  /** Nor has leaving out the browser. */
  skipping = true;
  readonly #inert = new Set<string>();
  readonly #trials = new Map<string, Promise<unknown>>();
  readonly #counts = new Map<string, number>();
  readonly #turns = new PQueue({ concurrency: 1 });
  #rendered = 0;
  #pages = 0;
  #checks = 0;

  /** True once. A host's first page is sure to be checked, so the check need not wait for the shortcut. */
  takeFirst(): boolean {
    return this.#rendered++ === 0;
  }

  /** One host's checks share a tab, in which its scripts are already compiled. */
  inTurn<T>(check: () => Promise<T>): Promise<T> {
    return this.#turns.add(check);
  }

  /** Whether this page is one of the samples of its kind. */
  isSample(kind: string): boolean {
    if (this.#counts.size >= MAX_REMEMBERED) this.#counts.clear();
    const count = (this.#counts.get(kind) ?? 0) + 1;
    const isDue = count % SAMPLE_EVERY === 1;
    this.#pages++;
    if (isDue && this.#checks >= FREE_CHECKS + this.#pages / 10) return false;
    this.#counts.set(kind, count);
    if (isDue) this.#checks++;
    return isDue;
  }

  /** Whether all its scripts and shapes were seen on pages to which the browser added nothing. */
  async isInert(traits: Traits, shapes: ReadonlySet<string>): Promise<boolean> {
    const isKnown = (): boolean =>
      this.skipping && traits.scripts.isSubsetOf(this.#inert) && shapes.isSubsetOf(this.#inert);
    if (!isKnown()) await this.#trials.get(traits.kind);
    return isKnown();
  }

  /** Has like pages wait until the returned function is called, unless their kind has been seen to need the browser. */
  beginTrial({ kind }: Traits): (wasInert: boolean) => void {
    if (this.#trials.has(kind) || this.#trials.size >= MAX_REMEMBERED) return () => undefined;
    const { promise, resolve } = Promise.withResolvers<boolean>();
    this.#trials.set(
      kind,
      promise.then((wasInert) => wasInert && this.#trials.delete(kind)),
    );
    return resolve;
  }

  /** Notes a page to which the browser added nothing. False if that says nothing of other pages. */
  noteInert(traits: Traits, shapes: ReadonlySet<string>, scripts: readonly Asset[]): boolean {
    const isFickle = (asset: Asset): boolean =>
      readsAddress.getOrInsertComputed(asset, () => decidesByAddress(asset.text));
    if (traits.inlineCode.some(decidesByAddress) || scripts.some(isFickle) || this.#inert.size >= MAX_REMEMBERED)
      return false;
    for (const each of [...traits.scripts, ...shapes]) this.#inert.add(each);
    return true;
  }
}

/** A picture or link that `full` has and `quick` lacks. */
export function missedBy(quick: Findings, full: Findings): string | undefined {
  const known = new Set(quick.pictures.flatMap(({ sets }) => sets.flat().map(({ url }) => url)));
  const wanted = full.pictures.flatMap(({ sets, furniture }) =>
    furniture?.maxArea ? [] : sets.map((set) => set[0]!.url),
  );
  const links = new Set(quick.links.map(({ url }) => url));
  const unknown = full.links.filter(({ url, advert }) => !advert && !links.has(url));
  const keys = new Set(unknown.length > 0 ? links.values().map(pageKey) : []);
  return wanted.find((url) => !known.has(url)) ?? unknown.find(({ url }) => !keys.has(pageKey(url)))?.url;
}
