import { createWriteStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { parquetWriteBuffer } from "hyparquet-writer";
import { packTar } from "modern-tar";
import { extensionOf } from "../../images/types.ts";
import { padded } from "../text.ts";
import type { Outgoing, Writer } from "../types.ts";
import { datasetRow } from "./dataset-row.ts";

type Row = Record<string, string | number | null>;

const SHARD_DIGITS = 5;
/** The two empty blocks that end every tar file. */
const TAR_END = Buffer.alloc(1024);

/** img2dataset's layout: 00000.tar holds 000000000.jpg, .txt and .json, and 00000.parquet holds the same metadata. */
export const writeWebDataset: Writer = async (pictures, out, { shardSize }) => {
  const indexDigits = Math.ceil(Math.log10(shardSize));
  await using queue = pictures[Symbol.asyncIterator]() as AsyncGenerator<Outgoing>;
  let next = await queue.next();
  for (let shard = 0; !next.done; shard++) {
    const rows: Row[] = [];
    async function* samples(): AsyncGenerator<Uint8Array> {
      for (; !next.done && rows.length < shardSize; next = await queue.next()) {
        const key = padded(shard * 10 ** indexDigits + rows.length, SHARD_DIGITS + indexDigits);
        const row = rowOf(next.value, key);
        rows.push(row);
        yield await sampleOf(next.value, key, row);
      }
      yield TAR_END;
    }
    const stem = join(out, padded(shard, SHARD_DIGITS));
    await pipeline(samples, createWriteStream(`${stem}.tar`));
    await writeFile(`${stem}.parquet`, parquetOf(rows));
  }
};

function rowOf(picture: Outgoing, key: string): Row {
  const sizes = { original_width: picture.width, original_height: picture.height };
  return { key, ...datasetRow(picture), status: "success", error_message: null, ...sizes };
}

/** One sample's entries, to be followed by more. */
async function sampleOf({ type, data, modified }: Outgoing, key: string, row: Row): Promise<Uint8Array> {
  const parts = {
    [extensionOf(type)]: data,
    json: Buffer.from(JSON.stringify(row)),
    txt: Buffer.from(String(row.caption)),
  };
  const tar = await packTar(
    Object.entries(parts).map(([extension, body]) => ({
      header: { name: `${key}.${extension}`, size: body.length, mtime: modified },
      body: body as Uint8Array<ArrayBuffer>,
    })),
  );
  return tar.subarray(0, -TAR_END.length);
}

function parquetOf(rows: readonly Row[]): Uint8Array {
  const columnData = Object.entries(rows[0]!).map(([name, first]) => ({
    name,
    type: typeof first === "number" ? ("INT32" as const) : ("STRING" as const),
    data: rows.map((row) => row[name]),
  }));
  return new Uint8Array(parquetWriteBuffer({ columnData }));
}
