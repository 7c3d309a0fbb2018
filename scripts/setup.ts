import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { findBrowsers, NO_BROWSER_REMEDY } from "../src/browser/find.ts";
import { apt, install, isDebian } from "./apt.ts";
import { fail, npm, ROOT } from "./run.ts";

/** Takes a fresh clone on a fresh machine to a working build. It may import nothing that npm has yet to install. */
export async function setUp({ browser = true } = {}): Promise<void> {
  // Installing builds too. npm ci starts by deleting node_modules, which is a waste after a small change.
  const install = existsSync(join(ROOT, "node_modules")) ? ["install", "--no-save"] : ["ci"];
  const built = npm(packagesAreCurrent() ? ["run", "--silent", "build"] : [...install, "--include=dev", "--no-audit"]);
  if (!built) fail("bowerbird could not be built. The cause is above.");
  if (!browser || (await findBrowsers()).length > 0) return;

  console.error("No browser was found, so Chromium is being installed. That may ask for your password.");
  if (!installFromDebian()) npm(["exec", "--", "playwright", "install", "--with-deps", "--no-shell", "chromium"]);
  if ((await findBrowsers()).length === 0) fail(`Chromium could not be installed. ${NO_BROWSER_REMEDY}`);
}

function packagesAreCurrent(): boolean {
  const changed = (path: string) => statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  // npm writes its own copy just before ours, so allow for the gap.
  const installed = changed("node_modules/.package-lock.json");
  return installed > 0 && installed + 10_000 > changed("package-lock.json");
}

/** Debian keeps its Chromium patched, and it brings its own libraries. Ubuntu's package is only a pointer to a Snap. */
function installFromDebian(): boolean {
  if (!isDebian()) return false;
  apt("update");
  // Older releases have no headless shell.
  return install("chromium", "chromium-headless-shell") || install("chromium");
}

if (import.meta.main) await setUp();
