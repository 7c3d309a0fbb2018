import { pipeline, type Transform } from "node:stream";
import zlib from "node:zlib";
import { messageOf } from "../errors.ts";
import { headersOf } from "./body.ts";
import type { Exchange } from "./exchange.ts";
import { TransferError } from "./failures.ts";
import type { NetResponse } from "./types.ts";

export const ACCEPT_ENCODING = "gzip, deflate, br, zstd";

type Coding = {
  stream(options: { chunkSize: number }): Transform;
  atOnce(packed: Buffer, options: { maxOutputLength: number }): Buffer;
};
type Decoder = (firstByte: number) => Coding;

/** Each output chunk is a trip to the thread pool, which image decoding also uses. */
const STREAMED = { chunkSize: 64 * 1024 };
const AT_ONCE = { maxOutputLength: 1024 * 1024 };
const GZIP = { stream: zlib.createGunzip, atOnce: zlib.gunzipSync };
const ZLIB = { stream: zlib.createInflate, atOnce: zlib.inflateSync };
const RAW = { stream: zlib.createInflateRaw, atOnce: zlib.inflateRawSync };
const DECODERS = new Map<string, Decoder>([
  ["gzip", () => GZIP],
  ["x-gzip", () => GZIP],
  // Some servers leave out the zlib wrapper, whose first byte ends in 8.
  ["deflate", (firstByte) => ((firstByte & 0x0f) === 8 ? ZLIB : RAW)],
  ["br", () => ({ stream: zlib.createBrotliDecompress, atOnce: zlib.brotliDecompressSync })],
  ["zstd", () => ({ stream: zlib.createZstdDecompress, atOnce: zlib.zstdDecompressSync })],
]);
const MAX_LAYERS = 3;

/** The body without its Content-Encoding, and the headers that are still true of it. */
export function unpack(exchange: Exchange, url: URL): Pick<NetResponse, "headers" | "body"> {
  const decoders = headersOf(exchange, "content-encoding")
    .flatMap((value) => value.split(","))
    // Like browsers, pass over what is no coding, such as "identity", "none" or "UTF-8".
    .flatMap((name) => DECODERS.get(name.trim().toLowerCase()) ?? []);
  if (decoders.length === 0) return { headers: exchange.headers, body: exchange.body() };
  const { "content-encoding": _coding, "content-length": _packedLength, ...headers } = exchange.headers;
  return { headers, body: decodeAll(exchange, decoders, url) };
}

async function* decodeAll(exchange: Exchange, decoders: Decoder[], url: URL): AsyncGenerator<Buffer, void> {
  try {
    if (decoders.length > MAX_LAYERS) throw new Error(`it is packed ${decoders.length} times`);
    const isWhole = (): boolean => decoders.length === 1 && exchange.isDrained;
    yield* decoders.reduceRight((packed, decoder) => decode(packed, decoder, isWhole), exchange.body());
  } catch (cause) {
    if (cause === exchange.failure) throw cause;
    const detail = `${url.host} sent a body that cannot be unpacked: ${messageOf(cause)}`;
    exchange.failure = new TransferError({ reason: "damaged", detail }, { url, connected: true, cause });
    throw exchange.failure;
  }
}

async function* decode(
  packed: AsyncGenerator<Buffer, void>,
  decoder: Decoder,
  isWhole: () => boolean,
): AsyncGenerator<Buffer, void> {
  const first = await packed.next();
  // An empty body may carry the header too, as the answer to a HEAD does.
  if (first.done) return;
  const coding = decoder(first.value[0] ?? 0);
  const whole = isWhole() ? unpackedAtOnce(first.value, coding) : undefined;
  if (whole) return yield whole;
  const stream = coding.stream(STREAMED);
  stream.write(first.value);
  // Errors at either end surface in the iteration.
  yield* pipeline(packed, stream, () => {});
}

/** Spares a short answer its wait behind the images. What is damaged, or unpacks to more, is left to the stream. */
function unpackedAtOnce(packed: Buffer, coding: Coding): Buffer | undefined {
  try {
    return coding.atOnce(packed, AT_ONCE);
  } catch {
    return undefined;
  }
}
