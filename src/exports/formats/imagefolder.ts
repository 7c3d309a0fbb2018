import { mkdir, open } from "node:fs/promises";
import { join } from "node:path";
import { extensionOf } from "../../images/types.ts";
import { padded } from "../text.ts";
import type { Writer } from "../types.ts";
import { datasetRow } from "./dataset-row.ts";
import { copyInto } from "./files.ts";

/** The most files that the Hugging Face Hub takes in one folder. */
const PER_FOLDER = 10_000;

/** Files are numbered, since the loader would take a site's "test" or "dev" in a path for the name of a split. */
export const writeImageFolder: Writer = async (pictures, out) => {
  const split = join(out, "train");
  await mkdir(split);
  await using metadata = await open(join(split, "metadata.jsonl"), "wx");
  let index = 0;
  for await (const picture of pictures) {
    const name = `${padded(Math.floor(index / PER_FOLDER), 5)}/${padded(index++, 9)}.${extensionOf(picture.type)}`;
    await copyInto(split, picture, name);
    // The type of a column of dates would depend on its rows: timestamps if all have one, or else text.
    const { date: _date, ...row } = datasetRow(picture);
    await metadata.appendFile(`${JSON.stringify({ file_name: name, ...row })}\n`);
  }
};
