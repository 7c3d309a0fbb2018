import { LRUCache } from "lru-cache";
import type { NetRequest } from "./types.ts";
import { unlessAborted } from "./waiting.ts";

const LONGEST_OUTAGE_MS = 10 * 60_000;
const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 30_000;
/** A request sits out no more outages than this, in case it is what brings the host down. */
export const MAX_OUTAGES = 3;

/** A URL that has been answered. If it fails too, the fault is the host's. */
export type Witness = Pick<NetRequest, "access" | "kind" | "proxy"> & { readonly url: URL };

type Host = {
  /** The latest of each kind, as a site's pages can be down while its static files are not. */
  readonly witnesses: Map<NetRequest["kind"], Witness>;
  check?: Promise<boolean>;
};

type Parts = {
  /** Waits for any pause of the host to end, and asks once. */
  answers(witness: Witness): Promise<boolean>;
  pause(url: URL, until: number): void;
};

/** Tells a host that has gone down from a URL that is broken, and waits for the host. */
export class Outages {
  readonly #hosts = new LRUCache<string, Host>({ max: 4096, memoMethod: () => ({ witnesses: new Map() }) });
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  noteAnswer(url: URL, { access, kind, proxy }: NetRequest): void {
    if (kind !== "subresource") this.#hosts.memo(url.origin).witnesses.set(kind, { url, access, kind, proxy });
  }

  /** True when the host was down and is back. A host that has never answered is not waited for. */
  async sitOut(url: URL, { kind, signal }: Pick<NetRequest, "kind" | "signal">): Promise<boolean> {
    const host = this.#hosts.get(url.origin);
    if (!host || kind === "subresource") return false;
    host.check ??= this.#check(host, url, kind).finally(() => (host.check = undefined));
    return await unlessAborted(host.check, signal);
  }

  async #check({ witnesses }: Host, failing: URL, kind: NetRequest["kind"]): Promise<boolean> {
    const giveUpAt = Date.now() + LONGEST_OUTAGE_MS;
    for (let pauses = 0; ; pauses++) {
      const witness = [witnesses.get(kind), ...witnesses.values()].find((one) => one && one.url.href !== failing.href);
      if (!witness || (await this.#parts.answers(witness))) return pauses > 0;
      if (Date.now() >= giveUpAt) break;
      this.#parts.pause(failing, Date.now() + Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** pauses));
    }
    // The rest of its queue now fails at the usual pace.
    witnesses.clear();
    return false;
  }
}
