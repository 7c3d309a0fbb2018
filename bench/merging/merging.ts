// Prints how often each comparison says yes, for pairs whose right answer is known.
import * as compare from "../../src/images/compare.ts";
import { lookupKey, nearbyKeys } from "../../src/images/fingerprint.ts";
import { wallpapers } from "../../test/images/pictures.ts";
import { rowsPerMillion } from "./key-spread.ts";
import { pairs } from "./pairs.ts";

if (wallpapers("jpg").length === 0) {
  console.error(
    "No photographs were found. Install lomiri-wallpapers-16.04, lomiri-wallpapers-20.04 and mate-backgrounds.",
  );
  process.exit(2);
}

type Row = { question: string; kind: string; same: boolean; yes: number; count: number; ms: number };
const rows = new Map<string, Row>();

async function record(question: string, kind: string, same: boolean, answer: () => boolean | Promise<boolean>) {
  const row = rows.getOrInsert(`${question} ${!same} ${kind}`, { question, kind, same, yes: 0, count: 0, ms: 0 });
  const start = performance.now();
  const yes = await answer();
  row.ms += performance.now() - start;
  row.yes += Number(yes);
  row.count++;
  return yes;
}

const rounds = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [0];
for (const round of rounds) {
  for await (const { question, kind, same, name, small, large } of pairs(round)) {
    const yes = await record(question, kind, same, () => compare[question](small, large));
    if (yes && !same) console.error(`False merge by ${question}: ${kind}, ${small.width}×${small.height}, ${name}`);
    if (question === "isScaledCopy" && (same || kind.startsWith("another"))) {
      await record("nearbyKeys", kind, same, () =>
        nearbyKeys(small.fingerprint).includes(lookupKey(large.fingerprint)),
      );
    }
  }
}

console.log("| Function | Pair | Right answer | Said yes | Rate | ms |\n| --- | --- | --- | --- | --- | --- |");
for (const key of rows.keys().toArray().sort()) {
  const { question, kind, same, yes, count, ms } = rows.get(key)!;
  const cells = [question, kind, same ? "yes" : "no", `${yes}/${count}`, `${((100 * yes) / count).toFixed(1)}%`];
  console.log(`| ${cells.join(" | ")} | ${(ms / count).toFixed(1)} |`);
}

const { median, mean } = await rowsPerMillion();
console.log(`\nUnrelated rows per search, among a million files: median ${median.toFixed(0)}, mean ${mean.toFixed(0)}`);
