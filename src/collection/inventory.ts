import { all } from "./catalog.ts";
import type { Collection } from "./open.ts";

const BATCH = 1000;

/** A file that the catalog says is on the disk, with what it would take to fetch it again. */
export type Listed = {
  readonly kind: "image" | "file";
  readonly path: string;
  readonly url: string;
  readonly bytes: number | null;
  /** Unknown for a mirrored file that was taken over, which goes by its size and date. */
  readonly sha256: string | null;
  readonly modified: number | null;
  readonly job: number;
  readonly target: string;
  readonly referrer: string | null;
};

const PICTURES = `select files.id, 'image' as kind, path, files.url, bytes, sha256, null as modified, pictures.job, target,
    coalesce(pages.landing, pages.url) as referrer
  from files /* sqlite: cross */ join pictures on pictures.id = picture
    /* sqlite: cross */ join pages on pages.id = pictures.page /* sqlite: cross */ join seeds on seeds.id = pictures.seed
  where files.id > :after order by files.id limit ${BATCH}`;

// A file stays ours when its target is dropped, and its seed with it.
const MIRRORED = `select entries.id, 'file' as kind, held ->> 'path' as path, entries.url, held ->> '$.version.bytes' as bytes,
    held ->> 'sha256' as sha256, held ->> '$.version.modified' as modified,
    (select id from jobs where command = 'mirror') as job, coalesce(target, entries.url) as target, null as referrer
  from entries left join seeds on seeds.id = seed
  where entries.id > :after and held is not null order by entries.id limit ${BATCH}`;

/** Every picture and mirrored file. It reads in batches, so that no transaction stays open while they are checked. */
export async function* inventoryOf({ catalog, local }: Collection): AsyncGenerator<Listed> {
  for (const sql of local ? [PICTURES, MIRRORED] : [PICTURES]) {
    for (let after: number | undefined = 0; after !== undefined;) {
      const rows: (Listed & { id: number })[] = await catalog.look(() => all(sql, { after }));
      yield* rows;
      after = rows.at(-1)?.id;
    }
  }
}
