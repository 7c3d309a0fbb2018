import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, mkdtempDisposable, readFile, rename, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import type { Browser, BrowserContext, LaunchOptions } from "playwright";
import { messageOf, UsageError } from "../errors.ts";
import { parseProxy } from "../net/proxies/parse.ts";
import { absolutePath } from "../settings/text-kinds.ts";
import { parseUrl, shown } from "../targets/parse-url.ts";
import { findBrowsers, NO_BROWSER_REMEDY } from "./find.ts";

export type LoginOptions = {
  readonly url: string | URL;
  /** Where to store the sign-in. By default, `~/.bowerbird-profiles/<host>.json`. */
  readonly profile?: string;
  readonly browser?: string;
  readonly sandbox?: boolean;
  /** Of several, the first is used. */
  readonly proxy?: string | readonly string[];
  /** Called once the window is open. */
  readonly onOpen?: () => void;
  /** Aborting rejects, and stores nothing. */
  readonly signal?: AbortSignal;
};

export type LoginResult = { readonly profile: string; readonly cookies: number; readonly origins: number };

type State = Awaited<ReturnType<BrowserContext["storageState"]>>;

/** Opens a window on `url`, waits until the user closes it, and stores its cookies and local storage. */
export async function login(options: LoginOptions): Promise<LoginResult> {
  const url = parseUrl(String(options.url));
  if (!url) throw new UsageError(`${shown(String(options.url))} is not a URL. Start it with https://.`);
  const profile = absolutePath(
    options.profile ?? join(homedir(), ".bowerbird-profiles", `${url.host.replaceAll(/[^\w.-]/g, "_")}.json`),
  );

  const proxy = browserProxy([options.proxy ?? []].flat()[0]);

  // Staged first, so that nobody signs in only to learn that it cannot be stored.
  await using staging = await stage(profile);
  await using browser = await openWindowed(options, proxy);
  const state = await signIn(browser, url, options);

  const draft = join(staging.path, "profile.json");
  await writeFile(draft, JSON.stringify(state), { mode: 0o600 });
  await rename(draft, profile);
  return { profile, cookies: state.cookies.length, origins: state.origins.length };
}

async function stage(profile: string) {
  if (existsSync(profile) && !/^\s*\{\s*"cookies"/.test(await readFile(profile, "utf8").catch(() => ""))) {
    throw new UsageError(`${profile} exists and is not a stored sign-in. Choose another file with --profile.`);
  }
  try {
    await mkdir(dirname(profile), { recursive: true, mode: 0o700 });
    return await mkdtempDisposable(join(dirname(profile), ".partial-"));
  } catch (cause) {
    const remedy = "Choose another file with --profile.";
    throw new UsageError(`Cannot write ${profile} (${messageOf(cause)}). ${remedy}`, { cause });
  }
}

function browserProxy(text: string | undefined): LaunchOptions["proxy"] {
  if (text === undefined) return undefined;
  const { protocol, label, username, password } = parseProxy(text);
  if (protocol === "socks4a" || (protocol.startsWith("socks") && username)) {
    throw new UsageError(`A browser cannot use ${label}: it has no socks4a and no SOCKS passwords. Use an HTTP proxy.`);
  }
  return { server: label, ...(username && { username, password }) };
}

async function openWindowed(
  { browser, sandbox = true }: LoginOptions,
  proxy: LaunchOptions["proxy"],
): Promise<Browser> {
  const { chromium } = await import("playwright");
  const paths = (await findBrowsers(browser)).filter((found) => !found.headlessShell).map((found) => found.path);
  if (browser === undefined && existsSync(chromium.executablePath())) paths.push(chromium.executablePath());
  if (paths.length === 0) throw new UsageError(`Signing in needs a browser with a window. ${NO_BROWSER_REMEDY}`);

  const failures: unknown[] = [];
  for (const executablePath of new Set(paths)) {
    try {
      return await chromium.launch({
        executablePath,
        headless: false,
        proxy,
        chromiumSandbox: sandbox && process.getuid?.() !== 0,
        handleSIGINT: false,
        handleSIGTERM: false,
        handleSIGHUP: false,
      });
    } catch (error) {
      failures.push(error);
    }
  }
  const [cause] = failures;
  throw new UsageError(`${paths[0]} did not start. ${remedyFor(messageOf(cause))}`, { cause });
}

function remedyFor(failure: string): string {
  if (/X ?server|\$DISPLAY/i.test(failure)) {
    return "There is no screen here: sign in on a desktop and copy the profile over, or use --cookies.";
  }
  if (/sandboxing failed|No usable sandbox/i.test(failure)) return "Allow it user namespaces, or pass --no-sandbox.";
  return "Name another with --browser.";
}

async function signIn(browser: Browser, url: URL, { onOpen, signal }: LoginOptions): Promise<State> {
  const context = await browser.newContext({ viewport: null });
  const windows = new EventTarget();
  const gone = () => windows.dispatchEvent(new Event("gone"));
  browser.on("disconnected", gone);
  // Signing in through another site often opens a second window.
  context.on("page", (page) => page.on("close", () => context.pages().length === 0 && gone()));

  // Quitting the browser, unlike closing its window, takes the cookies with it.
  let cookies: State["cookies"] = [];
  const remember = async () => (cookies = await context.cookies().catch(() => cookies));
  using _poll = setInterval(() => void remember(), 500);

  const page = await context.newPage();
  onOpen?.();
  const visit = page.goto(url.href, { waitUntil: "commit", timeout: 0 }).catch((cause: unknown) => {
    const problem = /net::ERR_(?!ABORTED)\w+/.exec(messageOf(cause))?.[0];
    if (problem) throw new UsageError(`Cannot open ${shown(url.href)} (${problem}). Check the address.`, { cause });
  });
  await Promise.all([visit, once(windows, "gone", { signal })]);
  return await context.storageState({ indexedDB: true }).catch(() => ({ cookies, origins: [] }));
}
