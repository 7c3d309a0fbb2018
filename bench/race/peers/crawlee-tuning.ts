import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { ConfigurationOptions } from "@crawlee/playwright";

export const inMemory: ConfigurationOptions = {
  persistStorage: false,
  // Each reading spawns `ps`, and only autoscaling uses it.
  systemInfoIntervalMillis: 60_000,
};

/** Autoscaling starts at one task and grows every ten seconds, which is far too slow for a short crawl. */
export const fixedConcurrency = (tasks: number) => ({
  minConcurrency: tasks,
  maxConcurrency: tasks,
  autoscaledPoolOptions: { maybeRunIntervalSecs: 0.05 },
  useSessionPool: false,
  persistCookiesPerSession: false,
});

export const leanBrowser = {
  browserPoolOptions: { useFingerprints: false, maxOpenPagesPerBrowser: 1000, retireBrowserAfterPageCount: 100_000 },
  launchContext: {
    launchOptions: {
      executablePath: findHeadlessShell(),
      // Drawing a tall viewport cost more than the scrolling that it saved.
      viewport: { width: 400, height: 300 },
      args: [
        // Unlike `page.route`, these cost no message per request and leave the HTTP cache on.
        "--blink-settings=imagesEnabled=false",
        "--disable-remote-fonts",
        // Crawlee otherwise relays the browser's traffic through a proxy in Node.
        "--no-proxy-server",
        "--disable-gpu",
        // Crawlee opens a new tab for each page; this spares most of them a new process.
        "--process-per-site",
      ],
    },
  },
};

/** With none on the PATH, Playwright uses the headless shell that it has installed itself. */
function findHeadlessShell(): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((dir) => [join(dir, "chromium-headless-shell"), join(dir, "chrome-headless-shell")])
    .find((path) => existsSync(path));
}
