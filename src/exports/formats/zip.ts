import { crc32 } from "node:zlib";

export type ZipEntry = { readonly name: string; readonly data: Buffer; readonly modified: Date };

/** A number, and the bytes that it takes. */
type Field = readonly [value: number, bytes: 2 | 4 | 8];

const MOST_16 = 0xff_ff;
const MOST_32 = 0xff_ff_ff_ff;
const VERSION = { plain: 10, zip64: 45 };
const SIGNATURE = { entry: 0x04034b50, listing: 0x02014b50, end: 0x06054b50, end64: 0x06064b50, locator: 0x07064b50 };

/**
 * A ZIP file of uncompressed entries with ASCII names, each under 4 GiB. Every length comes before its entry, as simple
 * readers need. Node's own writer is still experimental, and zip.js holds kilobytes for each entry until the end.
 */
export async function* zip(entries: AsyncIterable<ZipEntry>): AsyncGenerator<Buffer> {
  const listing: Buffer[] = [];
  let offset = 0;
  for await (const { name, data, modified } of entries) {
    const isFar = offset >= MOST_32;
    const version: Field = [isFar ? VERSION.zip64 : VERSION.plain, 2];
    const [flags, method]: [Field, Field] = [
      [0, 2],
      [0, 2],
    ];
    const facts = pack(
      version,
      flags,
      method,
      [dosTime(modified), 4],
      [crc32(data), 4],
      [data.length, 4],
      [data.length, 4],
      [name.length, 2],
    );
    const header = Buffer.concat([pack([SIGNATURE.entry, 4]), facts, pack([0, 2]), Buffer.from(name)]);
    yield header;
    yield data;

    const extra = isFar ? pack([1, 2], [8, 2], [offset, 8]) : pack();
    // No comment, the first disk, and no attributes.
    const blanks = Buffer.alloc(10);
    const place = pack([Math.min(offset, MOST_32), 4]);
    listing.push(
      Buffer.concat([
        pack([SIGNATURE.listing, 4], version),
        facts,
        pack([extra.length, 2]),
        blanks,
        place,
        Buffer.from(name),
        extra,
      ]),
    );
    offset += header.length + data.length;
  }
  const directory = Buffer.concat(listing);
  yield directory;
  yield* ending(listing.length, directory.length, offset);
}

function* ending(count: number, length: number, offset: number): Generator<Buffer> {
  if (count >= MOST_16 || offset >= MOST_32) {
    const version: Field = [VERSION.zip64, 2];
    yield pack(
      [SIGNATURE.end64, 4],
      [44, 8],
      version,
      version,
      [0, 8],
      [count, 8],
      [count, 8],
      [length, 8],
      [offset, 8],
    );
    yield pack([SIGNATURE.locator, 4], [0, 4], [offset + length, 8], [1, 4]);
  }
  const entries: Field = [Math.min(count, MOST_16), 2];
  yield pack([SIGNATURE.end, 4], [0, 4], entries, entries, [length, 4], [Math.min(offset, MOST_32), 4], [0, 2]);
}

function pack(...fields: Field[]): Buffer {
  const buffer = Buffer.alloc(fields.reduce((sum, [, bytes]) => sum + bytes, 0));
  fields.reduce(
    (at, [value, bytes]) =>
      bytes === 8 ? buffer.writeBigUInt64LE(BigInt(value), at) : buffer.writeUIntLE(value, at, bytes),
    0,
  );
  return buffer;
}

/** Local time in steps of two seconds, with seven bits for the years from 1980. */
function dosTime(time: Date): number {
  const year = Math.min(127, Math.max(0, time.getFullYear() - 1980));
  const day = (year << 9) | ((time.getMonth() + 1) << 5) | time.getDate();
  return day * 2 ** 16 + ((time.getHours() << 11) | (time.getMinutes() << 5) | (time.getSeconds() >> 1));
}
