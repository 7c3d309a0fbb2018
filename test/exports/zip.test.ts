import { buffer } from "node:stream/consumers";
import { ZipBuffer } from "node:zlib";
import { expect, test } from "vitest";
import { zip } from "../../dist/exports/formats/zip.js";

test("an archive with more entries than 16 bits can count is read back whole", async () => {
  const modified = new Date(2020, 1, 29, 13, 14, 16);
  async function* entries() {
    for (let number = 1; number <= 66_000; number++)
      yield { name: `${number}`, data: Buffer.from(`${number}`), modified };
  }
  const archive = new ZipBuffer(await buffer(zip(entries())));
  const last = archive.get("66000");
  expect([archive.size, String(await last.content()), last.modified]).toEqual([66_000, "66000", modified]);
});
