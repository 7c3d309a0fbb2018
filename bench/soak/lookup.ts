import { Database } from "../../dist/collection/database.js";
import { holdingsOf } from "../../dist/collection/holdings.js";
import type { Proof } from "../../dist/images/types.js";
import { verify } from "../../dist/images/verify.js";
import { resolveSettings } from "../../dist/settings/resolve.js";
import { tempDir } from "../../test/support/folder.ts";
import { range } from "../../test/support/photos.ts";
import { smallPicture } from "./site.ts";

const SEARCHES = 200;
const BATCH = 10_000;

/** Times the search for a picture's other versions, in a catalog that grows to `count` files. */
export async function timeLookups(count: number): Promise<void> {
  await using folder = await tempDir();
  using db = Database.forWriting(folder.path);
  const settings = resolveSettings("crawl", {});
  const holdings = holdingsOf(db, { id: 1, command: "crawl", round: 1, settings });
  const proofOf = async (n: number, width: number) =>
    (await verify(await smallPicture(String(n), width), settings)) as Proof;
  const wanted = await Promise.all(range(SEARCHES).map((n) => proofOf(n, 150)));
  for (const n of range(SEARCHES))
    await holdings.add({
      ...(await proofOf(n, 450)),
      path: `real/${n}`,
      url: `${n}`,
      sha256: "",
      bytes: 1,
      picture: n,
    });

  let held = SEARCHES;
  for (const size of [Math.max(held, Math.ceil(count / 100)), count]) {
    for (let rows; (rows = Math.min(BATCH, size - held)) > 0; held += rows) await addFiller(db, held, rows);
    let found = 0;
    const began = performance.now();
    for (const [index, proof] of wanted.entries())
      found += Number((await holdings.near(proof, false)).some(({ url }) => url === `${index + 1}`));
    const each = (performance.now() - began) / SEARCHES;
    console.log(
      `With ${held} files, a search takes ${each.toFixed(2)} ms; ${found} of ${SEARCHES} found the original.`,
    );
  }
}

/** Rows of the real length, with keys spread evenly over their 28 bits. */
function addFiller(db: Database, first: number, rows: number): Promise<number> {
  return db.write(() =>
    db.run(
      `with recursive numbers (n) as (select :first union all select n + 1 from numbers limit :rows)
       insert into files (path, path_key, url, sha256, type, width, height, bytes, verified, saved_at, lookup, fingerprint)
       select n, n, 'filler', printf('%064d', n), 'jpeg', 900, 600, 1, 'decoded', 0, random() & 0xfffffff, zeroblob(1057)
       from numbers`,
      { first, rows },
    ),
  );
}
