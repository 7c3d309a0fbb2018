import type { Refusal } from "../reasons.ts";
import type { Reach } from "./address-guard.ts";
import { statusRefusal } from "./body.ts";
import { TransferError } from "./failures.ts";
import { parseRobots, type RobotsFile } from "./robots-file.ts";
import { type Access, NetError, type NetResponse } from "./types.ts";
import { unlessAborted } from "./waiting.ts";

// The first two are from RFC 9309.
const MAX_BYTES = 512 * 1024;
const KEEP_MS = 24 * 3_600_000;
/** Long enough that a host's queue does not ask once for each URL, and short enough to notice that it is back. */
const KEEP_FAILURE_MS = 10_000;
const MAX_ORIGINS = 2048;

type Fetch = <T>(url: URL, access: Access, consume: (response: NetResponse) => Promise<T>) => Promise<T>;
type Outcome = RobotsFile | Refusal;
type Entry = { readonly pending: Promise<Outcome>; outcome?: Outcome; expires: number };

/** The files that other workers have read. `age` is in milliseconds. */
export type RobotsCopies = {
  get(key: string): Promise<{ text: string; age: number } | undefined>;
  set(key: string, text: string): Promise<void>;
};

export type RobotsQuery = {
  readonly url: URL;
  readonly access: Access;
  readonly reach: Reach;
  readonly userAgent: string;
  readonly signal: AbortSignal;
};

/** Each origin's robots.txt, fetched once however many requests wait for it. */
export class RobotsCache {
  readonly #entries = new Map<string, Entry>();
  readonly #fetch: Fetch;
  readonly #copies: RobotsCopies | undefined;

  constructor(fetch: Fetch, copies?: RobotsCopies) {
    [this.#fetch, this.#copies] = [fetch, copies];
  }

  /** Throws unless the URL may be fetched. */
  async check(query: RobotsQuery): Promise<void> {
    const outcome = await this.read(query);
    if ("reason" in outcome) throw new NetError(outcome);
    const objection = outcome.objectionTo(query.url);
    if (objection === undefined) return;
    const detail = `${query.url.origin}/robots.txt ${objection}; --ignore-robots disregards it`;
    throw new NetError({ reason: "robots", detail });
  }

  /** The file, or why nothing may be fetched from that origin for now. */
  async read(query: RobotsQuery): Promise<Outcome> {
    // What one reach cannot connect to, another may.
    const key = `${query.reach} ${query.url.origin}`;
    let entry = this.#entries.get(key);
    if (!entry || entry.expires <= Date.now()) entry = this.#start(key, query, entry?.outcome);
    // Inserting anew keeps the map in order of last use.
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    if (this.#entries.size > MAX_ORIGINS) this.#entries.delete(this.#entries.keys().next().value ?? key);
    return entry.outcome ?? (await unlessAborted(entry.pending, query.signal));
  }

  #start(key: string, query: RobotsQuery, previous: Outcome | undefined): Entry {
    const url = new URL("/robots.txt", query.url.origin);
    const pending = this.#obtain(key, url, query.access).then(({ text, age }) => {
      const outcome = typeof text === "string" ? parseRobots(text, url, query.userAgent) : text;
      const failed = "reason" in outcome;
      entry.expires = Date.now() + (failed ? KEEP_FAILURE_MS : KEEP_MS - age);
      // An old copy may stand in while the file cannot be reached.
      entry.outcome = failed && previous && !("reason" in previous) ? previous : outcome;
      return entry.outcome;
    });
    const entry: Entry = { pending, expires: Infinity };
    return entry;
  }

  async #obtain(key: string, url: URL, access: Access): Promise<{ text: string | Refusal; age: number }> {
    const copy = await this.#copies?.get(key);
    if (copy && copy.age < KEEP_MS) return copy;
    const text = await this.#load(url, access);
    if (typeof text === "string") await this.#copies?.set(key, text);
    return { text, age: 0 };
  }

  async #load(url: URL, access: Access): Promise<string | Refusal> {
    const unreadable = (why: string): Refusal => ({
      reason: "robots-unreachable",
      detail: `${url.href} could not be read: ${why}; --ignore-robots goes on without it`,
    });
    try {
      return await this.#fetch(url, access, async (response) => {
        const refusal = statusRefusal(response.status);
        if (refusal && response.status >= 500) return unreadable(refusal.detail);
        return refusal ? "" : await readStart(response);
      });
    } catch (error) {
      if (!(error instanceof NetError)) throw error;
      if (error.refusal.reason === "bad-redirect") return "";
      // A host that is down, or that the guard keeps us from, is reported as that: ignoring robots would not help.
      const hostIsDown = error instanceof TransferError && !error.connected && error.origin === url.origin;
      return hostIsDown || error.refusal.reason === "private-address" ? error.refusal : unreadable(error.message);
    }
  }
}

async function readStart({ body }: NetResponse): Promise<string> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of body) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > MAX_BYTES) break;
  }
  const text = Buffer.concat(chunks).toString("utf8", 0, MAX_BYTES);
  // A rule that was cut in half would match more than it says.
  return length > MAX_BYTES ? text.slice(0, Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r"), 0)) : text;
}
