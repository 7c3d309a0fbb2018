import { checksumKey, readChecksums } from "../../extract/listings/checksums.ts";
import type { MirrorContext } from "./context.ts";
import { fetchDocument } from "./documents.ts";

/** Reads a SHA256SUMS or the like into the catalog. */
export async function learnChecksums(context: MirrorContext, url: string, seed: number): Promise<void> {
  const document = await fetchDocument(context, url, seed);
  if ("reason" in document) {
    context.emit({
      event: "note",
      level: "warn",
      message: `Files cannot be checked against ${url}: ${document.detail}`,
    });
    return;
  }
  const checksums = readChecksums(new URL(url), document.text);
  // `sha256sum * > SHA256SUMS` lists the file that it is still writing.
  checksums.delete(checksumKey(url));
  await context.checksums.add(url, checksums);
}
