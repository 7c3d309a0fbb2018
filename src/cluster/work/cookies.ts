import { hash } from "node:crypto";
import PQueue from "p-queue";
import { all, type Catalog, lock, runEach, type Steps } from "../../collection/catalog.ts";
import { type Cookies, isLive } from "../../net/cookies.ts";
import type { PlainCookie } from "../../net/types.ts";
import { LOCK } from "../database/locks.ts";

const keyOf = ({ domain, path, name }: PlainCookie): string => `${domain}\n${path}\n${name}`;

/** One that has expired removes the one of its name, in each jar that it reaches. */
export function* storeCookies(job: number, cookies: readonly PlainCookie[]): Steps<void> {
  // Under the lock, versions are committed in order, so that a reader misses none.
  yield* lock(`select pg_advisory_xact_lock(${LOCK.cookies}, :job)`, [{ job }]);
  yield* runEach(
    `insert into cookies (job, key, cookie) values (:job, :key, :cookie)
     on conflict (job, key) do update set cookie = :cookie, version = excluded.version`,
    cookies.map((cookie) => ({ job, key: hash("sha256", keyOf(cookie)), cookie: JSON.stringify(cookie) })),
  );
}

export function* cookiesSince(job: number, version: number): Steps<{ version: number; cookie: PlainCookie }[]> {
  const rows = yield* all<{ version: number; cookie: string }>(
    "select version, cookie from cookies where job = :job and version > :version order by version",
    { job, version },
  );
  return rows.map((row) => ({ ...row, cookie: JSON.parse(row.cookie) as PlainCookie }));
}

/** Keeps a worker's jar and the job's alike, by passing on only what each has changed. */
export class CookieExchange {
  readonly #catalog: Catalog;
  readonly #job: number;
  readonly #jar: Cookies;
  readonly #agreed = new Map<string, PlainCookie>();
  readonly #turns = new PQueue({ concurrency: 1 });
  #pushed = 0;
  #pulled = 0;

  constructor(catalog: Catalog, job: number, jar: Cookies) {
    [this.#catalog, this.#job, this.#jar] = [catalog, job, jar];
  }

  /** Comes before any work is queued that could need the cookies. */
  async push(): Promise<void> {
    if (this.#jar.version !== this.#pushed) await this.#turns.add(() => this.#push());
  }

  /** Comes after each claim. */
  pull(): Promise<void> {
    return this.#turns.add(async () => {
      const rows = await this.#catalog.look(() => cookiesSince(this.#job, this.#pulled));
      const wasPushed = this.#jar.version === this.#pushed;
      this.#pulled = rows.at(-1)?.version ?? this.#pulled;
      const news = rows.map(({ cookie }) => cookie).filter((cookie) => this.#isNews(cookie));
      this.#jar.add(news);
      this.#agree(news);
      if (wasPushed) this.#pushed = this.#jar.version;
    });
  }

  async #push(): Promise<void> {
    const { version } = this.#jar;
    if (version === this.#pushed) return;
    const held = new Map(this.#jar.list().map((cookie) => [keyOf(cookie), cookie]));
    const removed = [...this.#agreed.values()].filter((cookie) => isLive(cookie) && !held.has(keyOf(cookie)));
    const changed = [
      ...held.values().filter((cookie) => this.#isNews(cookie)),
      ...removed.map((cookie) => ({ ...cookie, value: "", expires: 0 })),
    ];
    if (changed.length > 0) await this.#catalog.changeSoon(() => storeCookies(this.#job, changed));
    this.#agree(changed);
    this.#pushed = version;
  }

  #isNews(cookie: PlainCookie): boolean {
    const agreed = this.#agreed.get(keyOf(cookie));
    return agreed?.value !== cookie.value || agreed.expires !== cookie.expires;
  }

  #agree(cookies: readonly PlainCookie[]): void {
    for (const cookie of cookies) this.#agreed.set(keyOf(cookie), cookie);
  }
}
