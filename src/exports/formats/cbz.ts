import { open } from "node:fs/promises";
import { basename } from "node:path";
import { TextReader, Uint8ArrayReader, ZipWriter } from "@zip.js/zip.js";
import { extensionOf } from "../../images/types.ts";
import { escapeMarkup, padded } from "../text.ts";
import type { Writer } from "../types.ts";

/** Pictures are compressed already, and simple readers cannot take a stored entry whose length comes after it. */
const STORED = { level: 0, dataDescriptor: false, useWebWorkers: false };

/** Readers sort by name, so the names are numbers of equal length. */
export const writeCbz: Writer = async (pictures, out, { dir }) => {
  await using file = await open(out, "w");
  const zip = new ZipWriter(new WritableStream<Uint8Array>({ write: (chunk) => file.appendFile(chunk) }), STORED);
  let first: { pageTitle: string | null; page: string | null } | undefined;
  let count = 0;
  for await (const { data, type, modified, page, pageTitle } of pictures) {
    first ??= { page, pageTitle };
    const name = `${padded(++count, 7)}.${extensionOf(type)}`;
    await zip.add(name, new Uint8ArrayReader(new Uint8Array(data)), { lastModDate: modified });
  }
  await zip.add(
    "ComicInfo.xml",
    new TextReader(comicInfo(first?.pageTitle || basename(dir), first?.page ?? "", count)),
  );
  await zip.close();
};

function comicInfo(title: string, url: string, pages: number): string {
  return `<?xml version="1.0" encoding="utf-8"?>
<ComicInfo>
  <Title>${escapeMarkup(title)}</Title>
  <Web>${escapeMarkup(url)}</Web>
  <PageCount>${pages}</PageCount>
</ComicInfo>
`;
}
