import { isIP } from "node:net";
import { domainToASCII } from "node:url";
import { UsageError } from "../errors.ts";
import { quote } from "../settings/wording.ts";
import { eachLine } from "./lines.ts";

/** Every hosts file names the machine itself, and does not mean to block it. */
const OWN_NAME = /^(?:localhost(?:\.localdomain)?|local|broadcasthost|ip6-\w+|0\.0\.0\.0)$/;

/** Whether a host name is listed, or lies below one that is. Lines are plain domains or those of a hosts file. */
export async function readHostLists(paths: readonly string[]): Promise<(hostname: string) => boolean> {
  const listed = new Set<string>();
  for (const path of paths) {
    await eachLine(path, "host list", (line) => {
      const [first = "", ...rest] = line.split(/\s+/);
      if (rest.length === 0) return void listed.add(domainOf(first));
      if (!isIP(first))
        throw new UsageError(`${quote(line)} is not one domain. Write example.com, or 0.0.0.0 example.com.`);
      for (const name of rest) if (!OWN_NAME.test(name)) listed.add(domainOf(name));
    });
  }
  return (hostname) => {
    const labels = hostname.replace(/\.$/, "").split(".");
    return labels.some((_, index) => listed.has(labels.slice(index).join(".")));
  };
}

function domainOf(word: string): string {
  const bare = word.replace(/^"(.*)"$/, "$1").replace(/^(?:https?:\/\/|\*?\.)|\.?\/?$/gi, "");
  const domain = /[/?\\]/.test(bare) ? "" : domainToASCII(bare);
  if (/^(?:[\w-]+(?:\.[\w-]+)*|\[[\da-f:]+\])$/.test(domain)) return domain;
  throw new UsageError(`${quote(word)} is not a domain. Write it with no port or path, as in example.com.`);
}
