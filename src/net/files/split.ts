import { closeSync, existsSync, openSync, renameSync, rmSync, utimesSync, writeSync } from "node:fs";
import type { Checksum } from "../../extract/listings/checksums.ts";
import { rangeOf, versionOf } from "../ranges.ts";
import type { NetResponse } from "../types.ts";
import { Digests } from "./digests.ts";
import { damaged, failedStatus } from "./failed.ts";
import { readState, writeState } from "./state-file.ts";
import type { Failed, FileOutcome, FileRequest } from "./types.ts";

const MIN_PIECE_BYTES = 256 * 1024;
/** Enough that the routes finish together, and few enough that the pauses between pieces do not count. */
const MAX_PIECES = 128;

export type PieceOutcome = { readonly kind: "piece"; readonly bytes: number } | Failed;
export type Piece = {
  readonly first: number;
  readonly last: number;
  take(response: NetResponse, route: string): Promise<PieceOutcome>;
};
type Plan = { readonly bytes: number; readonly checksum: Checksum; readonly width: number };
type State = { readonly checksum: string; readonly bytes: number; readonly done: number[]; modified?: number };

/**
 * Fetches a file in pieces, `width` at once. Only the checksum can show that they are of one version. Gives undefined
 * when they are not, or when no route sends ranges, and keeps its pieces after a failure that may pass.
 */
export async function downloadInPieces(
  file: FileRequest,
  { bytes, checksum, width }: Plan,
  fetchPiece: (piece: Piece) => Promise<PieceOutcome>,
): Promise<FileOutcome | undefined> {
  const path = `${file.partial}.pieces`;
  const saved = existsSync(path) ? readState<State>(`${path}.json`) : undefined;
  const resumes = saved?.checksum === checksum.hex && saved.bytes === bytes;
  const state: State = resumes ? saved : { checksum: checksum.hex, bytes, done: [] };
  const pieceBytes = Math.max(MIN_PIECE_BYTES, Math.ceil(bytes / MAX_PIECES));
  const starts = Array.from({ length: Math.ceil(bytes / pieceBytes) }, (_, index) => index * pieceBytes);
  const todo = starts.filter((first) => !state.done.includes(first));
  let inHand = state.done.reduce((sum, first) => sum + Math.min(pieceBytes, bytes - first), 0);
  let failure: Failed | undefined;

  const descriptor = openSync(path, resumes ? "r+" : "w");
  const pieceAt = (first: number, last = Math.min(first + pieceBytes, bytes) - 1): Piece => ({
    first,
    last,
    async take(response, route) {
      if (response.status >= 300 && response.status !== 416) return failedStatus(response.status);
      const range = rangeOf(response);
      if (range?.first !== first || range.last !== last || range.total !== bytes) {
        return damaged(`it did not send bytes ${first} to ${last} of a file of ${bytes}`, false);
      }
      let position = first;
      try {
        for await (const chunk of response.body) {
          if (position + chunk.length > last + 1) return damaged("it sent more than was asked for", false);
          for (let at = 0; at < chunk.length;) at += writeSync(descriptor, chunk, at, undefined, position + at);
          position += chunk.length;
          file.onProgress?.((inHand += chunk.length), bytes, route);
        }
      } finally {
        if (position <= last) inHand -= position - first;
      }
      if (position <= last) return damaged("it sent less than was asked for", true);
      // A mirror that does not keep dates has a later one than its source.
      const { modified } = versionOf(response);
      if (modified !== undefined) state.modified = Math.min(modified, state.modified ?? modified);
      state.done.push(first);
      writeState(`${path}.json`, state);
      return { kind: "piece", bytes: position - first };
    },
  });
  const work = async () => {
    try {
      for (let first; !failure && (first = todo.shift()) !== undefined;) {
        const outcome = await fetchPiece(pieceAt(first));
        if (outcome.kind === "failed") failure ??= outcome;
      }
    } finally {
      todo.length = 0;
    }
  };
  // Every writer must have stopped before the descriptor can go to another file.
  const ends = await Promise.allSettled(Array.from({ length: width }, work));
  closeSync(descriptor);
  for (const end of ends) if (end.status === "rejected") throw end.reason;
  if (failure?.passing) return failure;

  const digests = new Digests(checksum);
  if (!failure) await digests.updateFrom(path, file.signal);
  const { sha256, mismatch } = digests.finish();
  rmSync(`${path}.json`, { force: true });
  if (mismatch) {
    rmSync(path);
    return undefined;
  }
  const { modified } = state;
  if (modified !== undefined) utimesSync(path, new Date(), new Date(modified));
  renameSync(path, file.destination());
  return { kind: "saved", bytes, sha256, version: { bytes, modified } };
}
