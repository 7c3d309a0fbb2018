import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { type Browser, chromium } from "playwright";
import { findSites, type SiteEntry, startSite } from "../kit/catalog.ts";
import { chromiumOptions } from "../kit/chromium.ts";
import { Visitor } from "../kit/visitor.ts";
import { command, interruption, messageOf } from "./command.ts";

const loopback = /^(?:http:\/\/(?:127\.0\.0\.1|localhost):|data:|blob:)/;

async function problemsOf(entry: SiteEntry, browser: Browser, screenshots?: string): Promise<string[]> {
  await using site = await startSite(entry);
  // On a high-density screen the browser takes the largest candidate of a srcset.
  await using page = await browser.newPage({ viewport: { width: 1280, height: 800 }, deviceScaleFactor: 2 });
  page.setDefaultTimeout(15_000);
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(`uncaught: ${error.message}`));
  page.on("console", (message) => {
    if (message.type() === "error") problems.push(`console: ${message.text()} ${message.location().url}`);
  });
  page.on("request", (request) => {
    if (!loopback.test(request.url())) problems.push(`outside loopback: ${request.url()}`);
  });

  const visitor = new Visitor(page);
  await page.goto(site.url);
  await visitor.pause(700);
  if (screenshots) await page.screenshot({ path: join(screenshots, `${entry.name}.png`), scale: "css" });
  await site.tour(visitor).catch((error) => problems.push(`tour: ${messageOf(error)}`));
  await visitor.pause();

  for (const [picture, url] of site.answers) {
    if (!site.routes.answersServed.has(picture)) problems.push(`never loaded: ${url}`);
  }
  return [...new Set(problems)];
}

await command(async () => {
  const { values } = parseArgs({
    options: { set: { type: "string" }, site: { type: "string" }, screenshots: { type: "string" } },
  });
  const screenshots = values.screenshots && resolve(process.env.INIT_CWD ?? ".", values.screenshots);
  const queue = findSites(values).values();
  const signal = interruption();
  await using browser = await chromium.launch({ ...chromiumOptions(), handleSIGINT: false });

  // A tour is mostly waiting, so a few at once cost little.
  const takeFromQueue = async () => {
    for (const entry of queue) {
      if (signal.aborted) return;
      const problems = await problemsOf(entry, browser, screenshots).catch((error) => [messageOf(error)]);
      console.log(
        [`${problems.length > 0 ? "FAIL" : "ok  "} ${entry.set}/${entry.name}`, ...problems].join("\n       "),
      );
      if (problems.length > 0) process.exitCode = 1;
    }
  };
  await Promise.all([takeFromQueue(), takeFromQueue(), takeFromQueue()]);
  signal.throwIfAborted();
});
