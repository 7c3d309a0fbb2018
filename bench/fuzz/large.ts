// Reads a page of each shape at a given size in megabytes, and prints the time and the peak memory so far.
import { findingsOf, findingsOfFeed } from "../../test/extract/parsers.ts";
import { milliseconds, SHAPES } from "./shapes.ts";

const [megabytes = "5", wanted = ""] = process.argv.slice(2);
for (const [name, make] of Object.entries(SHAPES)) {
  if (!new RegExp(wanted).test(name)) continue;
  const text = make(Number(megabytes) * 1e6);
  let pictures = 0;
  const time = milliseconds(
    () => (pictures = (name.startsWith("feed") ? findingsOfFeed : findingsOf)(text).pictures.length),
  );
  const peak = process.resourceUsage().maxRSS / 1024;
  console.log(`${name}: ${pictures} pictures, ${(time / 1000).toFixed(1)} s, ${peak.toFixed(0)} MB`);
}
