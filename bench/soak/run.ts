import { parseArgs } from "node:util";
import { soakCrawl } from "./crawl.ts";
import { timeLookups } from "./lookup.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { scale: { type: "string", default: "1" }, render: { type: "string", default: "auto" } },
});
const scaled = (count: number): number => Math.ceil(count * Number(values.scale));
const isWanted = (part: string): boolean => positionals.length === 0 || positionals.includes(part);

if (isWanted("crawl") && !(await soakCrawl(scaled(5000), values.render))) process.exitCode = 1;
if (isWanted("lookup")) await timeLookups(scaled(1_000_000));
