import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { ROOT } from "./run.ts";
import { setUp } from "./setup.ts";

const args = process.argv.slice(2);
await setUp({ browser: !args.some((arg) => /^(--browser|--help|-h$|--version)/.test(arg)) });

if (await namesNoTarget()) {
  const { serveDemoGallery } = await import("./demo-gallery.ts");
  await using gallery = await serveDemoGallery();
  console.error(`No URL was given, so this crawls a demo gallery. For your own: npm start -- <url>`);
  process.exitCode = await bowerbird([gallery.url, ...args]);
} else {
  process.exitCode = await bowerbird(args);
}

/** `npm start -- -o photos` is the demo too. Only the command line's own parser knows which flags take a value. */
async function namesNoTarget(): Promise<boolean> {
  const { COMMANDS } = await import("../src/cli/commands/index.ts");
  try {
    const crawl = COMMANDS.find((command) => command.name() === "crawl");
    const quiet = crawl?.exitOverride().configureOutput({ outputError: () => undefined });
    return Object.values(quiet?.parseOptions(args) ?? {}).flat().length === 0;
  } catch {
    return false;
  }
}

async function bowerbird(args: readonly string[]): Promise<number> {
  // npm has moved to the project's folder, but paths are meant from where the user stands.
  const child = spawn(process.execPath, [join(ROOT, "dist/cli/main.js"), ...args], {
    cwd: process.env.INIT_CWD,
    stdio: "inherit",
  });
  // On Windows, kill() would end it on the spot, and the console has told it already.
  const passOn = (signal: NodeJS.Signals) => process.platform !== "win32" && child.kill(signal);
  process.on("SIGINT", passOn).on("SIGTERM", passOn);
  const [code] = (await once(child, "exit")) as [number | null];
  return code ?? 1;
}
