import { expect, test } from "vitest";
import { crawlThroughFaults, PER_HOST } from "./chaos.ts";
import { PASSWORD } from "./postgres.ts";

test(
  "with workers killed, stopped and added, and PostgreSQL restarted, the files are those of one machine",
  { timeout: 120_000 },
  async () => {
    const outcome = await crawlThroughFaults({ sites: 4, albums: 7, rounds: 1 });

    expect(outcome.faults).toHaveLength(1);
    expect(outcome.expected).toHaveLength(outcome.pictures);
    expect(outcome.saved).toEqual(outcome.expected);
    expect(outcome.verified).toMatchObject({ ok: true, unknown: [] });
    expect(outcome.mostAtOnce).toBe(PER_HOST);
    expect(outcome.status).toMatchObject({ running: false, jobs: [{ finished: true }] });
    expect(JSON.stringify(outcome.ends)).not.toContain(PASSWORD);
  },
);
