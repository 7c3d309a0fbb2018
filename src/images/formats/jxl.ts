import { boxes, holdsWhole } from "./boxes.ts";
import type { Bytes } from "./bytes.ts";
import { turned, type Format } from "./format.ts";
import { storedSize } from "./library-size.ts";

const isBare = (bytes: Bytes) => bytes.uint(0, 2) === 0xff0a;

function findCodestream(bytes: Bytes): number | undefined {
  if (isBare(bytes)) return 0;
  const box = boxes(bytes).find(({ name }) => name === "jxlc" || name === "jxlp");
  return box && box.start + (box.name === "jxlp" ? 4 : 0);
}

/** Skips the size header, bit by bit, to reach the orientation. */
function isSideways(bytes: Bytes, codestream: number): boolean {
  let position = 0;
  const take = (count: number) => {
    let value = 0;
    for (let bit = 0; bit < count; bit++, position++) {
      value |= ((bytes.uint(codestream + 2 + (position >> 3), 1) >> (position & 7)) & 1) << bit;
    }
    return value;
  };
  const short = take(1) === 1;
  const skipSide = () => take(short ? 5 : [9, 13, 18, 30][take(2)]!);
  skipSide();
  if (take(3) === 0) skipSide();
  const hasExtraFields = take(1) === 0 && take(1) === 1;
  return hasExtraFields && take(3) >= 4;
}

export const jxl: Format = {
  size(bytes) {
    const stored = storedSize(bytes);
    const codestream = findCodestream(bytes);
    return stored && codestream !== undefined ? turned(stored, isSideways(bytes, codestream)) : undefined;
  },

  // A bare codestream states no length.
  walk: (bytes) => (isBare(bytes) || holdsWhole(bytes, ["jxlc", "jxlp"]) ? "still" : undefined),
};
