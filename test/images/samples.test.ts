import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { probe } from "../../src/images/probe.ts";
import { verify } from "../../src/images/verify.ts";

type Expected = { type: string; displayWidth: number; displayHeight: number; sharp: string };

const folder = fileURLToPath(new URL("../../../shared/testdata/images/", import.meta.url));
const present = existsSync(`${folder}expected.json`);
const limits = { maxPixels: 1e8 };

function samples() {
  const all: Record<string, Expected> = JSON.parse(readFileSync(`${folder}expected.json`, "utf8"));
  return Object.entries(all).map(([name, { type, displayWidth, displayHeight, sharp }]) => ({
    name,
    bytes: readFileSync(folder + name),
    measure: { type, width: displayWidth, height: displayHeight },
    verified: sharp === "decodes" ? "decoded" : "header",
  }));
}

describe.skipIf(!present)(`public sample images${present ? "" : " (skipped: ../shared/testdata is absent)"}`, () => {
  test("each gets its type and displayed size, from its bytes and from its path", { timeout: 30_000 }, async () => {
    for (const { name, bytes, measure, verified } of samples()) {
      const proof = await verify(bytes, limits);
      expect(proof, name).toMatchObject({ ...measure, verified });
      if (!name.startsWith("pngsuite")) expect(await verify(folder + name, limits), name).toEqual(proof);
    }
  });

  test("no prefix is measured wrongly, and 4 KB is nearly always enough", () => {
    const lengths = [...Array(400).keys(), 1024, 4096, 65_536, Infinity];
    const all = samples();
    for (const { name, bytes, measure } of all) {
      const answers = lengths.map((length) => JSON.stringify(probe(bytes.subarray(0, length))));
      for (const answer of new Set(answers)) if (answer) expect(JSON.parse(answer), name).toEqual(measure);
    }
    expect(all.filter(({ bytes }) => !probe(bytes.subarray(0, 4096))).length).toBeLessThan(10);
  });

  test("each is damaged when cut in half, but for a bare JXL, which states no length", async () => {
    for (const { name, bytes } of samples().filter((sample) => sample.bytes[1] !== 0x0a)) {
      expect(await verify(bytes.subarray(0, bytes.length >> 1), limits), name).toMatchObject({ reason: "damaged" });
    }
  });

  test("an APNG whose last frame is spoilt is damaged", async () => {
    const bytes = readFileSync(`${folder}pillow/delay.png`);
    const frame = bytes.lastIndexOf("fdAT") + 8;
    expect(await verify(bytes.fill(0xff, frame, frame + 20), limits)).toMatchObject({ reason: "damaged" });
  });
});
