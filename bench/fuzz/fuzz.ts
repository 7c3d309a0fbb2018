// Tries each property of the parsers on many random inputs.
import * as fc from "fast-check";
import { PROPERTIES } from "../../test/extract/properties.ts";

const [numRuns = 20_000, seed = Date.now()] = process.argv.slice(2).map(Number);
console.log(`${numRuns} inputs each, from seed ${seed}`);
for (const [name, property] of Object.entries(PROPERTIES)) {
  const { failed, counterexample, errorInstance } = await fc.check<unknown>(property, { numRuns, seed });
  console.log(`${failed ? "FAILED" : "holds"}: ${name}`);
  if (!failed) continue;
  console.log(fc.stringify(counterexample), errorInstance);
  process.exitCode = 1;
}
