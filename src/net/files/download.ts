import { headerOf, readBody } from "../body.ts";
import type { Net } from "../net.ts";
import { MAX_OUTAGES } from "../outages.ts";
import { continues, type FileVersion, rangeHeaders, rangeOf, strongValidator, versionOf } from "../ranges.ts";
import { backoffMs } from "../retry.ts";
import type { NetResponse } from "../types.ts";
import { sleep } from "../waiting.ts";
import { Digests } from "./digests.ts";
import { damaged, failedBy, failedStatus } from "./failed.ts";
import { PartialFile } from "./partial-file.ts";
import type { FileOutcome, FileRequest, Way } from "./types.ts";

/** A resumed transfer asks for this much again. It shows up a server whose validator misses a change. */
const OVERLAP_BYTES = 1024;

/** What is held does not fit what the server has. */
const MISFIT = Symbol("misfit");
type Resume = { readonly from: number; readonly overlap: Buffer; readonly sameSource: boolean };

/** Brings one whole version of a file to its destination, or leaves the destination alone. */
export async function downloadFile(net: Net, file: FileRequest, way: Way = {}): Promise<FileOutcome> {
  const partial = new PartialFile(file.partial);
  let furthest = partial.bytes;
  let failures = 0;
  let outages = 0;
  const retries = way.retries ?? net.retries;
  let { have } = file;
  while (true) {
    const outcome = await attempt(net, { ...file, have }, way, partial).catch((error: unknown) => {
      file.signal.throwIfAborted();
      return failedBy(error);
    });
    if (outcome === MISFIT) {
      // The next request asks for no range, so this cannot happen twice running.
      partial.restart();
      have = undefined;
    } else if (outcome.kind !== "failed" || !outcome.passing) return outcome;
    // A try that got further than any before it is free.
    else if (partial.bytes > furthest && way.retries !== 0) [furthest, failures] = [partial.bytes, 0];
    else if (failures >= retries) return outcome;
    else {
      await sleep(backoffMs(failures++), file.signal);
      const mayWait = failures === retries && outages++ < MAX_OUTAGES;
      if (mayWait && (await net.sitOutOutage(new URL(file.url), { kind: "file", signal: file.signal }))) failures = 0;
    }
  }
}

async function attempt(net: Net, file: FileRequest, { proxy }: Way, partial: PartialFile) {
  const { url, access, signal, robots } = file;
  const resume = resumeOf(file, partial);
  const headers = resume
    ? rangeHeaders(resume.from, resume.sameSource ? partial.provenance?.validator : undefined)
    : conditionsFor(file.have);
  // Read before asking, so that the server is not kept waiting.
  const digests = new Digests(file.checksum);
  if (resume) await digests.updateFrom(file.partial, signal);
  try {
    return await net.fetch<FileOutcome | typeof MISFIT>(
      { url, access, signal, robots, headers, proxy, kind: "file", retries: 0 },
      (response) => {
        if (headers.range !== undefined && mislabelledRange(response)) return Promise.resolve(MISFIT);
        const isRange = headers.range !== undefined && (response.status === 206 || response.status === 416);
        if (!isRange) return takeWhole(response, file, partial);
        return resume ? takeRest(response, file, partial, digests, resume) : takeProbe(response, file.have!);
      },
    );
  } finally {
    partial.putDown();
  }
}

function resumeOf({ url, checksum }: FileRequest, partial: PartialFile): Resume | undefined {
  const { provenance, bytes } = partial;
  const sameSource = provenance?.url === url && provenance.validator !== undefined;
  const provable = checksum !== undefined && provenance?.checksum === checksum.hex;
  if (bytes === 0 || !(sameSource || provable)) return undefined;
  const overlap = partial.tail(Math.min(OVERLAP_BYTES, Math.ceil(bytes / 2)));
  return { from: bytes - overlap.length, overlap, sameSource };
}

/**
 * If-Modified-Since would pass a file that was put back to an older version, and one that another program left half
 * done. Asking for one byte brings the date and the size, and keeps the connection.
 */
function conditionsFor(have: FileVersion | undefined): Record<string, string> {
  if (have?.etag !== undefined) return { "if-none-match": have.etag };
  return have?.bytes && have.modified !== undefined ? rangeHeaders(0, undefined, 0) : {};
}

async function takeProbe(response: NetResponse, have: FileVersion): Promise<FileOutcome | typeof MISFIT> {
  await readBody(response, 1);
  return isUnchanged(have, versionOf(response)) ? { kind: "unchanged" } : MISFIT;
}

async function takeWhole(response: NetResponse, file: FileRequest, partial: PartialFile): Promise<FileOutcome> {
  const { status } = response;
  const version = versionOf(response);
  const isWhole = status === 200 || status === 203 || rangeOf(response)?.first === 0;
  if (file.have && (status === 304 || (isWhole && isUnchanged(file.have, version)))) {
    partial.restart();
    return { kind: "unchanged" };
  }
  if (!isWhole) return failedStatus(status);
  const range = mislabelledRange(response);
  if (range) {
    partial.restart();
    return damaged(`the server sent only "${range}" as the whole file`, true);
  }
  const refusal = file.objection?.(version, response);
  if (refusal) return { kind: "declined", refusal };
  if (isStandIn(response, file, version)) return damaged("the server sent a web page in place of the file", true);

  partial.restart({ url: file.url, version, validator: strongValidator(response), checksum: file.checksum?.hex });
  const digests = new Digests(file.checksum);
  for await (const chunk of response.body) take(chunk, file, partial, digests, version.bytes);
  // A body that ends with its connection looks whole even when it was cut.
  const isFramed = headerOf(response, "transfer-encoding") !== undefined;
  const listed = !isFramed && file.listed?.size?.margin === 0 ? file.listed.size.bytes : undefined;
  return finish(file, partial, digests, version, version.bytes ?? listed);
}

async function takeRest(response: NetResponse, file: FileRequest, partial: PartialFile, digests: Digests, at: Resume) {
  const held = partial.provenance!.version;
  const version = at.sameSource ? held : versionOf(response);
  if (!continues(response, version, at.from)) return MISFIT;
  const { total } = rangeOf(response)!;
  if (total !== (held.bytes ?? total)) return MISFIT;
  const refusal = file.objection?.(version);
  if (refusal) return { kind: "declined", refusal } as const;
  if (!at.sameSource) partial.mix();
  let { overlap } = at;
  for await (const chunk of response.body) {
    const repeated = Math.min(overlap.length, chunk.length);
    if (!overlap.subarray(0, repeated).equals(chunk.subarray(0, repeated))) return MISFIT;
    overlap = overlap.subarray(repeated);
    take(chunk.subarray(repeated), file, partial, digests, total);
  }
  const outcome = await finish(file, partial, digests, version, total);
  return outcome.kind === "failed" && !outcome.passing ? MISFIT : outcome;
}

function take(chunk: Uint8Array, file: FileRequest, partial: PartialFile, digests: Digests, total?: number): void {
  partial.append(chunk);
  digests.update(chunk);
  file.onProgress?.(partial.bytes, total);
}

async function finish(
  file: FileRequest,
  partial: PartialFile,
  digests: Digests,
  version: FileVersion,
  total?: number,
): Promise<FileOutcome> {
  const { bytes } = partial;
  if (total !== undefined && bytes < total) return damaged(`only ${bytes} of ${total} bytes came`, true);
  const { sha256, mismatch } = digests.finish();
  const fault = bytes > (version.bytes ?? bytes) ? `${bytes} bytes came for a file of ${version.bytes}` : mismatch;
  if (fault) {
    partial.restart();
    return damaged(fault, false);
  }
  await partial.moveTo(() => file.destination(), version.modified);
  return { kind: "saved", bytes, sha256, version: { ...version, bytes } };
}

/** The Content-Range of a part that comes with the status of a whole file. */
function mislabelledRange(response: NetResponse): string | undefined {
  const range = headerOf(response, "content-range");
  if (!range || (response.status !== 200 && response.status !== 203)) return undefined;
  const [fromStart, last, total] = /^bytes 0-(?:(\d+)\/(\d+))?/i.exec(range) ?? [];
  return !fromStart || Number(last) + 1 < Number(total) ? range : undefined;
}

/** For servers that ignore conditions. */
function isUnchanged(have: FileVersion, now: FileVersion): boolean {
  if (have.bytes !== now.bytes) return false;
  if (have.etag !== undefined && now.etag !== undefined) return have.etag === now.etag;
  return now.modified !== undefined && Math.floor((have.modified ?? 0) / 1000) === now.modified / 1000;
}

/** An error or sign-in page that comes with status 200: made on the spot, and not of the size that was listed. */
function isStandIn(response: NetResponse, { url, listed }: FileRequest, { modified, bytes }: FileVersion): boolean {
  if (!listed?.size || modified !== undefined || !headerOf(response, "content-type")?.startsWith("text/html"))
    return false;
  if (/\.([sxp]?html?|php|aspx?|jsp|cgi)$/i.test(new URL(url).pathname)) return false;
  return bytes === undefined || Math.abs(bytes - listed.size.bytes) > listed.size.margin;
}
