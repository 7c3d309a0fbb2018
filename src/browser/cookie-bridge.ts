import type { BrowserContext } from "playwright";
import type { Cookies } from "../net/net.ts";
import type { PlainCookie } from "../net/types.ts";

const idOf = ({ name, domain, path }: PlainCookie): string => `${domain} ${path} ${name}`;

/** Keeps a browser's cookies and our jar alike, by passing on only what each has changed. */
export class CookieBridge {
  readonly #context: BrowserContext;
  readonly #jar: Cookies;
  readonly #agreed = new Map<string, PlainCookie>();
  #version = -1;
  #sending: Promise<unknown> = Promise.resolve();

  constructor(context: BrowserContext, jar: Cookies) {
    [this.#context, this.#jar] = [context, jar];
  }

  async toBrowser(): Promise<void> {
    if (this.#version !== this.#jar.version) {
      this.#version = this.#jar.version;
      const changed = this.#agree(this.#jar.list());
      // One by one only when the browser turns the batch down for a single bad cookie.
      const add = (cookies: PlainCookie[]): Promise<void> => this.#context.addCookies(cookies);
      if (changed.length > 0)
        this.#sending = add(changed).catch(() => Promise.allSettled(changed.map((cookie) => add([cookie]))));
    }
    await this.#sending;
  }

  async fromBrowser(): Promise<void> {
    await this.#sending;
    const version = this.#version;
    const cookies = await this.#context.cookies();
    // A cookie sent to the browser meanwhile is newer than this reading of it.
    const changed = this.#agree(
      version === this.#version ? cookies : cookies.filter((each) => !this.#agreed.has(idOf(each))),
    );
    if (changed.length > 0) this.#jar.add(changed);
  }

  #agree(cookies: readonly PlainCookie[]): PlainCookie[] {
    const changed = cookies.filter((cookie) => this.#agreed.get(idOf(cookie))?.value !== cookie.value);
    for (const cookie of changed) this.#agreed.set(idOf(cookie), cookie);
    return changed;
  }
}
