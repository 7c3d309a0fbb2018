import { mkdir, utimes, writeFile } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import { hasCode } from "../destination.ts";
import type { Outgoing, Writer } from "../types.ts";

export const writeFiles: Writer = async (pictures, out) => {
  for await (const picture of pictures) await copyInto(out, picture);
};

/** Gives the path that it wrote, below `out`. That has a number where a.png and a.gif both became a.jpg. */
export async function copyInto(out: string, { data, modified, path }: Outgoing, wanted = path): Promise<string> {
  const inside = posix.join("/", wanted.replaceAll("\\", "/")).slice(1);
  await mkdir(dirname(join(out, inside)), { recursive: true });
  for (let number = 1; ; number++) {
    const name = number === 1 ? inside : inside.replace(/(\.\w+)?$/, `-${number}$1`);
    try {
      await writeFile(join(out, name), data, { flag: "wx" });
      await utimes(join(out, name), modified, modified);
      return name;
    } catch (error) {
      if (!hasCode(error, "EEXIST")) throw error;
    }
  }
}
