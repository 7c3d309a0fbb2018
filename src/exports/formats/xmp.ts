import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { storedPath } from "../../collection/stored-path.ts";
import { UsageError } from "../../errors.ts";
import { hasCode } from "../destination.ts";
import { savedPictures } from "../saved-pictures.ts";
import { captionOf, escapeMarkup, isWebUrl } from "../text.ts";
import type { ExportReport, Plan, SavedPicture, Writer } from "../types.ts";
import { copyInto } from "./files.ts";

export const writeWithSidecars: Writer = async (pictures, out) => {
  for await (const picture of pictures) {
    await writeFile(join(out, `${await copyInto(out, picture)}.xmp`), sidecarOf(picture), { flag: "wx" });
  }
};

/** Puts a sidecar beside each stored file. One that is there already may hold a photo manager's edits, so it stays. */
export async function addSidecars(plan: Plan): Promise<ExportReport> {
  const { dir, bucket } = plan.collection;
  if (bucket) throw new UsageError(`Sidecars are not written into ${dir}. Name a folder for copies with --out.`);
  const report = { out: dir, written: 0, leftOut: 0 };
  const leaveOut = (why: string): void => {
    report.leftOut++;
    plan.warn(why);
  };
  for await (const picture of savedPictures(plan)) {
    const path = await storedPath(dir, picture.path);
    if (path === undefined) {
      leaveOut(`${picture.path} is no longer in the collection's folder, so it is left out.`);
      continue;
    }
    try {
      await writeFile(`${path}.xmp`, sidecarOf(picture), { flag: "wx" });
      report.written++;
    } catch (error) {
      if (!hasCode(error, "EEXIST")) throw error;
      leaveOut(`${picture.path}.xmp exists already, so it stays as it is.`);
    }
  }
  return report;
}

function sidecarOf(picture: SavedPicture): string {
  const { url, page, alt, title, licence, credit, date } = picture;
  const properties = [
    inAnyLanguage("dc:title", title),
    inAnyLanguage("dc:description", captionOf(picture)),
    inAnyLanguage("Iptc4xmpCore:AltTextAccessibility", alt),
    inAnyLanguage("dc:rights", licence),
    simple("xmpRights:WebStatement", isWebUrl(licence) ? licence : null),
    simple("photoshop:Credit", credit),
    simple("photoshop:DateCreated", date),
    simple("dc:identifier", isWebUrl(url) ? url : null),
    simple("dc:source", page),
  ];
  return `<?xml version="1.0" encoding="UTF-8"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
 <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
  <rdf:Description rdf:about=""
    xmlns:dc="http://purl.org/dc/elements/1.1/"
    xmlns:photoshop="http://ns.adobe.com/photoshop/1.0/"
    xmlns:xmpRights="http://ns.adobe.com/xap/1.0/rights/"
    xmlns:Iptc4xmpCore="http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/">
${properties.join("")}  </rdf:Description>
 </rdf:RDF>
</x:xmpmeta>
`;
}

function simple(name: string, text: string | null): string {
  return text ? `   <${name}>${escapeMarkup(text)}</${name}>\n` : "";
}

function inAnyLanguage(name: string, text: string | null): string {
  if (!text) return "";
  return `   <${name}><rdf:Alt><rdf:li xml:lang="x-default">${escapeMarkup(text)}</rdf:li></rdf:Alt></${name}>\n`;
}
