import { type Checksum, checksumKey } from "../extract/listings/checksums.ts";
import type { Database } from "./database.ts";
import type { SourcedChecksum } from "./entry-types.ts";

export type ChecksumStore = {
  /** Of two lists that name a file, the one with the stronger checksum counts. */
  add(source: string, checksums: ReadonlyMap<string, Checksum>): Promise<void>;
  of(url: string): Promise<SourcedChecksum | undefined>;
};

/** The checksums that a mirror has read in this round. */
export function checksumsIn(db: Database, round: number): ChecksumStore {
  let hasAny = db.get("select 1 from checksums") !== undefined;
  return {
    add: (source, checksums) =>
      db.writeSoon(() => {
        hasAny = true;
        for (const [key, checksum] of checksums) {
          db.run(
            `insert into checksums values (:key, :round, :source, :algorithm, :hex)
             on conflict do update set round = :round, source = :source, algorithm = :algorithm, hex = :hex
             where round < :round or source = :source or length(hex) < length(:hex)`,
            { ...checksum, key, round, source },
          );
        }
      }),
    of: (url) =>
      db.read(() => {
        const sql = "select source, algorithm, hex from checksums where key = :key and round = :round";
        return hasAny ? db.get<SourcedChecksum>(sql, { key: checksumKey(url), round }) : undefined;
      }),
  };
}
