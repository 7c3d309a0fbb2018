import { once } from "node:events";
import { mkdtempDisposable } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf } from "../errors.ts";
import { SETTINGS } from "../settings/table.ts";
import { VERSION } from "../settings/version.ts";
import { configFor, loadConfig } from "./config.ts";
import type { Given } from "./flags.ts";
import { stopGently } from "./interrupt.ts";
import { duration } from "./output/format.ts";

export type Check = { readonly name: string; readonly ok: boolean; readonly finding: string };

type BrowserOptions = { readonly browser?: string; readonly sandbox?: boolean };

const LEAST_NODE = 26;

export async function* checkSetUp(configPath: string | undefined, flags: Given): AsyncGenerator<Check> {
  let options: BrowserOptions = flags;
  yield { name: "bowerbird", ok: true, finding: `${VERSION} on ${process.platform} ${process.arch}` };
  yield await check("Node.js", () => {
    if (Number.parseInt(process.versions.node, 10) >= LEAST_NODE) return process.versions.node;
    throw new Error(`${process.versions.node} is too old. Install Node.js ${LEAST_NODE} or later.`);
  });
  yield await check("Config file", async () => {
    const config = await loadConfig(configPath);
    options = { ...configFor(config, "crawl", { browser: SETTINGS.browser, sandbox: SETTINGS.sandbox }), ...flags };
    return config.path ?? "none";
  });
  const browser = await check("Browser", () => listBrowsers(options));
  yield browser;
  if (!browser.ok) return;
  const whyOff = process.getuid?.() === 0 ? "off, as Chromium has none for root" : "off, as asked";
  yield { name: "Sandbox", ok: true, finding: process.getuid?.() === 0 || options.sandbox === false ? whyOff : "on" };
  yield await check("Trial crawl", () => trialCrawl(options));
}

async function check(name: string, run: () => string | Promise<string>): Promise<Check> {
  try {
    return { name, ok: true, finding: await run() };
  } catch (error) {
    return { name, ok: false, finding: messageOf(error).replaceAll(/\s*\n\s*/g, " ") };
  }
}

async function listBrowsers({ browser }: BrowserOptions): Promise<string> {
  const { findBrowsers, NO_BROWSER_REMEDY } = await import("../index.ts");
  const found = await findBrowsers(browser);
  if (found.length === 0) throw new Error(`None was found. ${NO_BROWSER_REMEDY}`);
  const note = found.every(({ headlessShell }) => headlessShell) ? " (has no window, which login needs)" : "";
  return found.map(({ path }) => path).join(", then ") + note;
}

const PAGE = `<body><script>document.body.append(Object.assign(new Image(), { src: "/blue" + ".png" }))</script>`;
const BLUE_PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAKAAAAB4AQMAAABPbGssAAAAA1BMVEUzZswgIiSpAAAACXBIWXMAAAPoAAAD6AG1e1JrAAAAGUlEQVRIie3BAQ0AAADCoPdPbQ8HFAAADwYJ2AABkgTJCQAAAABJRU5ErkJggg==";

/** Proves the browser, the decoder and the catalog together, on a page that we serve ourselves. */
async function trialCrawl(options: BrowserOptions): Promise<string> {
  const { crawl } = await import("../index.ts");
  await using folder = await mkdtempDisposable(join(tmpdir(), "bowerbird-doctor-"));
  await using server = createServer(({ url }, response) => {
    if (url === "/") response.writeHead(200, { "content-type": "text/html" }).end(PAGE);
    else if (url === "/blue.png") response.writeHead(200, { "content-type": "image/png" }).end(BLUE_PNG, "base64");
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const seeds = [`http://127.0.0.1:${(server.address() as AddressInfo).port}/`];

  const settings = { dir: folder.path, render: "always", keepFurniture: true, retries: 0, timelimit: 60 } as const;
  const report = await crawl({ ...options, ...settings, seeds, signal: stopGently() });
  if (report.saved === 1) return `rendered a page, and verified and saved its picture in ${duration(report.seconds)}`;
  const why =
    report.seeds[0]?.problem?.detail ?? Object.keys({ ...report.failed, ...report.skipped })[0] ?? report.ended;
  throw new Error(`Nothing was saved (${why}). Try another browser with --browser.`);
}
