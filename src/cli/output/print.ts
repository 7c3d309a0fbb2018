import { once } from "node:events";
import { escapeUnsafe } from "./safe-text.ts";

/** Prints results, at the pace of their reader. False once the reader has gone. */
export async function print(...lines: string[]): Promise<boolean> {
  try {
    if (!process.stdout.write(`${lines.map(escapeUnsafe).join("\n")}\n`)) await once(process.stdout, "drain");
    return true;
  } catch {
    return false;
  }
}
