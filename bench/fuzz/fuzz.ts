// Tries each property of the parsers on many random inputs.
import * as fc from "fast-check";
import { PROPERTIES } from "../../test/extract/properties.ts";

const [numRuns = 20_000, seed = Date.now()] = process.argv.slice(2).map(Number);
console.log(`${numRuns} inputs each, from seed ${seed}`);
for (const [name, property] of Object.entries(PROPERTIES)) {
  try {
    await fc.assert<unknown>(property, { numRuns, seed });
    console.log(`Holds: ${name}`);
  } catch (error) {
    console.log(`FAILS: ${name}`, error);
    process.exitCode = 1;
  }
}
