import type { Size } from "../types.ts";
import type { Bytes } from "./bytes.ts";

/** What can be learnt of a file without decoding it. Either reader may run off the end of a file that was cut. */
export type Format = {
  /** The size as displayed, or undefined where a decoder could give another. */
  size(bytes: Bytes): Size | undefined;
  /** Follows the file's own structure to its end. A format has one where decoding can overlook a missing end. */
  walk?(bytes: Bytes): "still" | "animated" | undefined;
};

export function turned({ width, height }: Size, sideways: boolean): Size {
  return sideways ? { width: height, height: width } : { width, height };
}
