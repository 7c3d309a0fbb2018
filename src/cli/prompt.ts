import { once } from "node:events";
import type { Inspect, Listing } from "../index.ts";
import { safe } from "./output/safe-text.ts";

/** Opens a Node prompt on a listing, and gives it back as the user left it. */
export async function promptOn(signal: AbortSignal, ...[listing, url, text]: Parameters<Inspect>): Promise<Listing> {
  if (signal.aborted || process.stdin.readableEnded) return listing;
  const { start } = await import("node:repl");
  process.stderr.write(
    `${safe(url.href)}\nHere are url, text and listing, whose entries you may change. Ctrl-D goes on.\n`,
  );
  const server = start({ prompt: "listing> ", input: process.stdin, output: process.stderr });
  Object.assign(server.context, { url, text, listing });
  await once(server, "exit", { signal }).catch(() => server.close());
  return server.context.listing as Listing;
}
