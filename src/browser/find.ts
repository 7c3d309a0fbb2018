import { access, constants, realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";
import { UsageError } from "../errors.ts";

export type FoundBrowser = { readonly path: string; readonly headlessShell: boolean };

export const NO_BROWSER_REMEDY =
  'Install Chromium, Chrome or Edge, run "npx playwright install chromium", or name one with --browser.';

/** The headless shell comes first: it starts in less than half the time. */
const PROGRAMS = [
  "chromium-headless-shell",
  "chrome-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome-stable",
  "google-chrome",
  "chrome",
  "microsoft-edge-stable",
  "microsoft-edge",
  "msedge",
];

/**
 * The browsers to try, best first; empty when there is none.
 * A `named` browser, by path or by name on PATH, is the only answer, and a `UsageError` when it is missing.
 */
export async function findBrowsers(named?: string): Promise<FoundBrowser[]> {
  if (named !== undefined) {
    const [found] = await existing(/[/\\]/.test(named) ? [resolve(named)] : onPath(named));
    if (found) return [found];
    throw new UsageError(`There is no program ${named}. Give --browser the path of Chromium, Chrome or Edge.`);
  }
  const installed = await existing([...PROGRAMS.flatMap(onPath), ...vendorPaths()]);
  if (installed.length > 0) return installed;
  const { chromium } = await import("playwright");
  return await existing([chromium.executablePath()]);
}

function onPath(name: string): string[] {
  const file = process.platform === "win32" && !/\.exe$/i.test(name) ? `${name}.exe` : name;
  return (process.env.PATH ?? "")
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => resolve(folder, file));
}

/** Where installers put a browser without adding it to PATH. */
function vendorPaths(): string[] {
  if (process.platform === "darwin") {
    return ["Chromium", "Google Chrome", "Microsoft Edge"].flatMap((app) =>
      ["/", homedir()].map((root) => join(root, "Applications", `${app}.app`, "Contents", "MacOS", app)),
    );
  }
  if (process.platform === "win32") {
    const roots = ["LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)"].flatMap((name) => process.env[name] ?? []);
    return [
      "Chromium/Application/chrome.exe",
      "Google/Chrome/Application/chrome.exe",
      "Microsoft/Edge/Application/msedge.exe",
    ].flatMap((program) => roots.map((root) => join(root, program)));
  }
  return ["/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge"];
}

async function existing(paths: readonly string[]): Promise<FoundBrowser[]> {
  const targets = await Promise.all(paths.map(executableAt));
  // One browser often has several links. Each keeps its own path, as Snap chooses the program by the link's name.
  return paths
    .filter((_, index) => targets[index] !== undefined && targets.indexOf(targets[index]) === index)
    .map((path) => ({ path, headlessShell: /headless[-_]shell/i.test(basename(path)) }));
}

async function executableAt(path: string): Promise<string | undefined> {
  try {
    await access(path, constants.X_OK);
    return (await stat(path)).isFile() ? await realpath(path) : undefined;
  } catch {
    return undefined;
  }
}
