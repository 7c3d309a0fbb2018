import type { Size } from "../types.ts";
import { boxes, findBox, holdsWhole, type Box } from "./boxes.ts";
import type { Bytes } from "./bytes.ts";
import { turned, type Format } from "./format.ts";
import { storedSize } from "./library-size.ts";

function properties(bytes: Bytes): Box[] {
  const meta = findBox(bytes, "meta");
  const group = meta && findBox(bytes, "iprp", meta.start + 4, meta.end);
  const list = group && findBox(bytes, "ipco", group.start, group.end);
  return list ? boxes(bytes, list.start, list.end).toArray() : [];
}

const isQuarterTurn = (bytes: Bytes, box: Box) => box.name === "irot" && bytes.uint(box.start, 1) % 2 === 1;

/** The size of the largest picture in the file, which is nearly always the one shown. */
export function likelyHeifSize(bytes: Bytes): Size | undefined {
  const stored = storedSize(bytes);
  const sideways = properties(bytes).some((box) => isQuarterTurn(bytes, box));
  return stored && turned(stored, sideways);
}

export const isSequence = (bytes: Bytes) => findBox(bytes, "moov") !== undefined;

/** AVIF and HEIC. */
export const heif: Format = {
  size(bytes) {
    // With several sizes, a turn or a crop, it takes a decoder to tell which applies to the picture shown.
    const all = properties(bytes);
    if (all.filter(({ name }) => name === "ispe").length !== 1) return undefined;
    return all.some((box) => box.name === "clap" || isQuarterTurn(bytes, box)) ? undefined : storedSize(bytes);
  },

  walk(bytes) {
    const meta = findBox(bytes, "meta");
    const inline = meta !== undefined && findBox(bytes, "idat", meta.start + 4, meta.end) !== undefined;
    if (!holdsWhole(bytes, ["meta", "moov", "mdat"]) || !(inline || findBox(bytes, "mdat"))) return undefined;
    return isSequence(bytes) ? "animated" : "still";
  },
};
