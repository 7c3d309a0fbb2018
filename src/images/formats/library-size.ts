import { imageMeta } from "image-meta";
import type { Size } from "../types.ts";
import type { Bytes } from "./bytes.ts";

const HEADER_BYTES = 1024 * 1024;

/** The stored size, before any rotation, of a format whose header takes much reading. */
export function storedSize(bytes: Bytes): Size | undefined {
  const head = bytes.head(HEADER_BYTES);
  try {
    const { width, height } = imageMeta(head);
    return width && height ? { width, height } : undefined;
  } catch {
    return undefined;
  }
}
