import { expect, test } from "vitest";
import { runWithFaults } from "./faults.ts";

/** What a run can have claimed on one host, and finished since its last commit. */
const IN_FLIGHT = 90;

test.each(["crawl", "mirror"] as const)("a %s that is killed at random ends as an unbroken one", async (command) => {
  const { expected, actual, killed, partial, repeated } = await runWithFaults({
    command,
    seed: 1,
    albums: 20,
    kills: 3,
  });

  expect(expected).toHaveLength(command === "crawl" ? 20 * 4 + 1 : 20 * 10);
  expect(killed).toBeGreaterThan(1);
  expect(actual).toEqual(expected);
  expect(partial).toBe(0);
  expect(repeated).toBeLessThanOrEqual(killed * IN_FLIGHT);
});
