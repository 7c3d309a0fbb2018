import { ProxyError } from "./failures.ts";
import type { Proxy } from "./parse.ts";

const SET_ASIDE_MS = 30_000;

/** Chooses a proxy for each request that names none: the least busy of those that work. */
export class ProxyPool {
  readonly #states: { readonly proxy: Proxy; busy: number; asideUntil: number }[];

  constructor(proxies: readonly Proxy[]) {
    this.#states = proxies.map((proxy) => ({ proxy, busy: 0, asideUntil: 0 }));
  }

  /** Runs `work` through one proxy after another while the proxy is what fails. With no proxies, it runs directly. */
  use<T>(work: (proxy: Proxy | undefined) => Promise<T>): Promise<T> {
    return this.#states.length === 0 ? work(undefined) : this.#useInTurn(work);
  }

  async #useInTurn<T>(work: (proxy: Proxy) => Promise<T>): Promise<T> {
    const untried = new Set(this.#states);
    while (true) {
      const now = Date.now();
      const chosen = [...untried].sort(
        (a, b) => Number(a.asideUntil > now) - Number(b.asideUntil > now) || a.busy - b.busy,
      )[0]!;
      untried.delete(chosen);
      chosen.busy++;
      try {
        return await work(chosen.proxy);
      } catch (error) {
        if (!(error instanceof ProxyError)) throw error;
        chosen.asideUntil = Date.now() + SET_ASIDE_MS;
        if (untried.size === 0) throw error;
      } finally {
        chosen.busy--;
      }
    }
  }
}
