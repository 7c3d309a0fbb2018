import type { Proxy } from "../proxies/parse.ts";

const FIRST_REST_MS = 15_000;
const LONGEST_REST_MS = 600_000;

/** One site through one proxy, with room for `width` downloads. */
export class Route {
  readonly label: string;
  readonly proxy: Proxy | undefined;
  readonly width: number;
  busy = 0;
  /** Failures since the last success. */
  strikes = 0;
  /** Bytes a millisecond. Unknown counts as fastest, so that every route is tried. */
  speed = Number.MAX_VALUE;
  #asideUntil = 0;
  #restMs = FIRST_REST_MS;

  constructor(site: string, proxy: Proxy | undefined, width: number) {
    this.label = proxy ? `${site} through ${proxy.label}` : site;
    this.proxy = proxy;
    this.width = width;
  }

  get isAside(): boolean {
    return this.#asideUntil > Date.now();
  }

  delivered(bytes: number, ms: number): void {
    const speed = bytes / Math.max(1, ms);
    this.speed = this.speed === Number.MAX_VALUE ? speed : this.speed * 0.7 + speed * 0.3;
    this.strikes = 0;
  }

  /** For longer each time. */
  setAside(): void {
    this.#asideUntil = Date.now() + this.#restMs;
    this.#restMs = Math.min(LONGEST_REST_MS, this.#restMs * 2);
  }
}

type Option = { readonly route: Route };

/** Hands free routes to waiting work. A fast route is free more often, which is all it takes to share by speed. */
export class Lanes {
  /** Each tries to settle its own wait, and says whether it did. */
  readonly #waiting = new Set<() => boolean>();

  /** The fastest of `options` that has room, once one has. They are asked for anew each time; none gives undefined. */
  async take<T extends Option>(options: () => readonly T[], signal: AbortSignal): Promise<T | undefined> {
    signal.throwIfAborted();
    const { promise, resolve, reject } = Promise.withResolvers<T | undefined>();
    const settle = () => {
      const all = options();
      const free = all.filter(({ route }) => route.busy < route.width);
      const [best] = free.sort((a, b) => b.route.speed - a.route.speed || a.route.busy - b.route.busy);
      if (!best && all.length > 0) return false;
      if (best) best.route.busy++;
      resolve(best);
      return true;
    };
    if (settle()) return await promise;
    const onAbort = () => {
      this.#waiting.delete(settle);
      reject(signal.reason);
    };
    signal.addEventListener("abort", onAbort);
    this.#waiting.add(settle);
    return await promise.finally(() => signal.removeEventListener("abort", onAbort));
  }

  release(route: Route): void {
    route.busy--;
    for (const settle of this.#waiting) {
      if (settle()) this.#waiting.delete(settle);
      // The rest get their look when it is next released.
      if (route.busy >= route.width) break;
    }
  }
}
