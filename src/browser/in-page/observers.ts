import { activity } from "./activity.ts";
import { now } from "./clock.ts";
import { guarded, Map, Set } from "./natives.ts";

// A tab that draws no frames runs no observers, so these stand in for them.

abstract class Imitation<Entry> {
  /** What was last reported of each target. */
  readonly targets = new Map<Element, string | undefined>();
  readonly #callback: (entries: Entry[], observer: unknown) => void;

  constructor(callback: (entries: Entry[], observer: unknown) => void) {
    this.#callback = callback;
  }

  /** The target's state, and how to tell the page of it. */
  protected abstract look(target: Element): [string, () => Entry];

  observe(target: Element): void {
    if (!(target instanceof Element)) throw new TypeError("The target is not an Element.");
    if (!this.targets.has(target)) this.targets.set(target, undefined);
    observers.add(this);
    activity.mutations++;
  }

  unobserve(target: Element): void {
    this.targets.delete(target);
  }

  disconnect(): void {
    this.targets.clear();
    observers.delete(this);
  }

  takeRecords(): Entry[] {
    return [];
  }

  deliver(): boolean {
    const entries: Entry[] = [];
    for (const [target, last] of this.targets) {
      const [state, entry] = this.look(target);
      if (state === last) continue;
      this.targets.set(target, state);
      entries.push(entry());
    }
    if (entries.length > 0) guarded(() => this.#callback.call(this, entries, this));
    return entries.length > 0;
  }
}

const observers = new Set<{ deliver(): boolean }>();
let allOutOfView = false;

class Intersections extends Imitation<IntersectionObserverEntry> {
  readonly root: Element | Document | null;
  readonly rootMargin: string;
  readonly thresholds: number[];

  constructor(callback: (entries: IntersectionObserverEntry[]) => void, options?: IntersectionObserverInit) {
    super(callback);
    this.root = options?.root ?? null;
    this.rootMargin = options?.rootMargin || "0px";
    this.thresholds = [options?.threshold ?? 0].flat();
  }

  protected look(target: Element): [string, () => IntersectionObserverEntry] {
    const box = target.getBoundingClientRect();
    const view =
      this.root instanceof Element ? this.root.getBoundingClientRect() : new DOMRect(0, 0, innerWidth, innerHeight);
    // Margins that shrink the view are left out: our steps are long, and would jump over so narrow a band.
    const margin = Math.max(
      0,
      ...this.rootMargin.split(" ").map((m) => Number.parseFloat(m) * (m.endsWith("%") ? view.height / 100 : 1) || 0),
    );
    const overlaps =
      box.bottom >= view.top - margin &&
      box.top <= view.bottom + margin &&
      box.right >= view.left - margin &&
      box.left <= view.right + margin;
    const isIntersecting = !allOutOfView && overlaps && target.getClientRects().length > 0;
    const entry = (): IntersectionObserverEntry => ({
      target,
      isIntersecting,
      intersectionRatio: Number(isIntersecting),
      boundingClientRect: box,
      intersectionRect: isIntersecting ? box : new DOMRect(),
      rootBounds: view,
      time: now(),
    });
    return [String(isIntersecting), entry];
  }
}

class Resizes extends Imitation<ResizeObserverEntry> {
  protected look(target: Element): [string, () => ResizeObserverEntry] {
    const { clientWidth, clientHeight } = target;
    const entry = (): ResizeObserverEntry => {
      const { width, height } = target.getBoundingClientRect();
      const inner = [{ inlineSize: clientWidth, blockSize: clientHeight }];
      return {
        target,
        contentRect: new DOMRect(0, 0, clientWidth, clientHeight),
        borderBoxSize: [{ inlineSize: width, blockSize: height }],
        contentBoxSize: inner,
        devicePixelContentBoxSize: inner,
      };
    };
    return [`${clientWidth} ${clientHeight}`, entry];
  }
}

export function deliverObservations(): boolean {
  return [...observers].filter((observer) => observer.deliver()).length > 0;
}

/** Takes all out of view for a moment. In so tall a window, the marker at the end of a list may never leave it. */
export function blink(): void {
  allOutOfView = true;
  deliverObservations();
  allOutOfView = false;
}

export function imitateObservers(): void {
  Object.assign(window, { IntersectionObserver: Intersections, ResizeObserver: Resizes });
}
