import { pipeline, type Transform } from "node:stream";
import { createBrotliDecompress, createGunzip, createInflate, createInflateRaw, createZstdDecompress } from "node:zlib";
import { messageOf } from "../errors.ts";
import { headersOf } from "./body.ts";
import type { Exchange } from "./exchange.ts";
import { TransferError } from "./failures.ts";
import type { NetResponse } from "./types.ts";

export const ACCEPT_ENCODING = "gzip, deflate, br, zstd";

type Decoder = (firstByte: number) => Transform;

/** Each output chunk is a trip to the thread pool, which image decoding also uses. */
const OPTIONS = { chunkSize: 64 * 1024 };
const DECODERS = new Map<string, Decoder>([
  ["gzip", () => createGunzip(OPTIONS)],
  ["x-gzip", () => createGunzip(OPTIONS)],
  // Some servers leave out the zlib wrapper, whose first byte ends in 8.
  ["deflate", (firstByte) => ((firstByte & 0x0f) === 8 ? createInflate(OPTIONS) : createInflateRaw(OPTIONS))],
  ["br", () => createBrotliDecompress(OPTIONS)],
  ["zstd", () => createZstdDecompress(OPTIONS)],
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
    yield* decoders.reduceRight(decode, exchange.body());
  } catch (cause) {
    if (cause === exchange.failure) throw cause;
    const detail = `${url.host} sent a body that cannot be unpacked: ${messageOf(cause)}`;
    exchange.failure = new TransferError({ reason: "damaged", detail }, { url, connected: true, cause });
    throw exchange.failure;
  }
}

async function* decode(packed: AsyncGenerator<Buffer, void>, decoder: Decoder): AsyncGenerator<Buffer, void> {
  const first = await packed.next();
  // An empty body may carry the header too, as the answer to a HEAD does.
  if (first.done) return;
  const stream = decoder(first.value[0] ?? 0);
  stream.write(first.value);
  // Errors at either end surface in the iteration.
  yield* pipeline(packed, stream, () => {});
}
