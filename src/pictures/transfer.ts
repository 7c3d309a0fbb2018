import { createHash } from "node:crypto";
import { type FileHandle, open, rm } from "node:fs/promises";
import { judgeBytes } from "../images/filter.ts";
import { mayBeImage, probe } from "../images/probe.ts";
import type { Measure, Source } from "../images/types.ts";
import { headerOf, headersOf, statusRefusal } from "../net/body.ts";
import { refusalsIn } from "../net/robots-tags.ts";
import type { NetResponse } from "../net/types.ts";
import { settingsFor } from "../settings/for-host.ts";
import type { Settings } from "../settings/types.ts";
import type { Miss, Objection } from "./types.ts";

/** The bytes of a response, not yet proved. */
export type Body = {
  readonly source: Source;
  readonly sha256: string;
  readonly bytes: number;
  readonly servedFrom: string;
  readonly headers: NetResponse["headers"];
};

/** A larger body goes to the disk as it comes. */
const MAX_IN_MEMORY = 2 * 1024 * 1024;
const MAX_PROBED = 256 * 1024;
/** Ending a transfer costs its connection, which is dearer than this many bytes more. */
const NOT_WORTH_ENDING = 16 * 1024;

export type Receiver = {
  readonly url: string;
  readonly settings: Settings;
  readonly objection: Objection;
  scratchPath(): string;
};

/** Takes in an image response, and stops as soon as its header shows that it is not wanted. */
export async function receive(response: Omit<NetResponse, "releaseSlot">, receiver: Receiver): Promise<Body | Miss> {
  const { url, settings, objection } = receiver;
  const declared = Number(headerOf(response, "content-length")) || undefined;
  const refusal =
    statusRefusal(response.status) ??
    ownersRefusal(response, settings) ??
    (declared === undefined ? undefined : overLimit(declared, settings));
  if (refusal) return { url, refusal };

  const digest = createHash("sha256");
  let chunks: Uint8Array[] = [];
  let bytes = 0;
  let measure: Measure | undefined;
  let unwanted: Miss | undefined;
  let spill: { path: string; handle: FileHandle } | undefined;
  await using cleanUp = new AsyncDisposableStack();
  for await (const chunk of response.body) {
    bytes += chunk.length;
    const tooMany = overLimit(bytes, settings);
    if (tooMany) return { url, refusal: tooMany };
    chunks.push(chunk);
    if (
      !measure &&
      bytes - chunk.length < MAX_PROBED &&
      (chunks.length < 8 || Number.isInteger(Math.log2(chunks.length)))
    ) {
      measure = probe(chunks.length === 1 ? chunk : Buffer.concat(chunks));
      const objected = measure && objection({ ...measure, bytes: declared });
      if (objected) unwanted = { url, refusal: objected, measure: { ...measure!, bytes: declared } };
      if (unwanted && (declared ?? Infinity) - bytes > NOT_WORTH_ENDING) return unwanted;
    }
    if (!measure && bytes >= MAX_PROBED && bytes - chunk.length < MAX_PROBED && !mayBeImage(Buffer.concat(chunks))) {
      return { url, refusal: { reason: "not-an-image", detail: "its first bytes are those of no type of image" } };
    }
    digest.update(chunk);
    if (bytes <= MAX_IN_MEMORY) continue;
    if (!spill) {
      const path = receiver.scratchPath();
      cleanUp.defer(() => rm(path, { force: true }));
      spill = { path, handle: cleanUp.use(await open(path, "w")) };
    }
    await spill.handle.appendFile(Buffer.concat(chunks));
    chunks = [];
  }
  if (unwanted) return unwanted;
  await spill?.handle.close();
  cleanUp.move();
  const source = spill?.path ?? (chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks, bytes));
  return { source, sha256: digest.digest("hex"), bytes, servedFrom: response.url, headers: response.headers };
}

function overLimit(bytes: number, settings: Settings): Miss["refusal"] | undefined {
  return settings.maxBytes > 0 && bytes > settings.maxBytes ? judgeBytes(bytes, settings) : undefined;
}

function ownersRefusal(
  response: Pick<NetResponse, "url" | "headers">,
  settings: Settings,
): Miss["refusal"] | undefined {
  const tags = headersOf(response, "x-robots-tag");
  if (tags.length === 0) return undefined;
  const { ignoreRobots, userAgent } = settingsFor(settings, new URL(response.url));
  if (ignoreRobots || !refusalsIn(tags, userAgent).noImages) return undefined;
  return { reason: "refused", detail: `its X-Robots-Tag says "${tags.join(", ")}"; --ignore-robots lifts that` };
}
