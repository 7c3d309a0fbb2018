import { createWriteStream } from "node:fs";
import { basename } from "node:path";
import { pipeline } from "node:stream/promises";
import { extensionOf } from "../../images/types.ts";
import { escapeMarkup, padded } from "../text.ts";
import type { Outgoing, Writer } from "../types.ts";
import { zip, type ZipEntry } from "./zip.ts";

export const writeCbz: Writer = (pictures, out, { collection: { dir } }) =>
  pipeline(zip(entriesOf(pictures, basename(dir))), createWriteStream(out));

/** Readers sort by name, so the names are numbers of equal length. */
async function* entriesOf(pictures: AsyncIterable<Outgoing>, folder: string): AsyncGenerator<ZipEntry> {
  let first: Outgoing | undefined;
  let count = 0;
  for await (const picture of pictures) {
    first ??= picture;
    yield { ...picture, name: `${padded(++count, 7)}.${extensionOf(picture.type)}` };
  }
  const info = comicInfo(first?.pageTitle || folder, first?.page ?? "", count);
  yield { name: "ComicInfo.xml", data: Buffer.from(info), modified: new Date() };
}

function comicInfo(title: string, url: string, pages: number): string {
  return `<?xml version="1.0" encoding="utf-8"?>
<ComicInfo>
  <Title>${escapeMarkup(title)}</Title>
  <Web>${escapeMarkup(url)}</Web>
  <PageCount>${pages}</PageCount>
</ComicInfo>
`;
}
