import type { Exchange } from "./exchange.ts";
import { TransferError } from "./failures.ts";
import { continues, rangeHeaders, strongValidator, versionOf } from "./ranges.ts";

/** Sends the same request with more headers. The caller closes the exchange. */
type AskAgain = (headers: Record<string, string>) => Promise<Exchange>;

/**
 * The body of `first`, carried on by range after a cut, up to `most` times. Where the server will not go on with the
 * same version, the first cut is thrown, and the request starts again as any other does.
 */
export function resumedBody(first: Exchange, askAgain: AskAgain, most: number): AsyncIterable<Buffer> | undefined {
  const validator = first.status === 200 && most > 0 ? strongValidator(first) : undefined;
  const version = validator === undefined ? undefined : versionOf(first);
  if (version?.bytes === undefined || version.encoding !== undefined) return undefined;

  return (async function* () {
    let received = 0;
    for (let resumes = 0; ; resumes++) {
      const before = received;
      try {
        const exchange = resumes === 0 ? first : await askAgain(rangeHeaders(received, validator));
        if (resumes > 0 && !continues(exchange, version, received)) break;
        for await (const chunk of exchange.body()) {
          received += chunk.length;
          yield chunk;
        }
      } catch (error) {
        if (!(error instanceof TransferError)) throw error;
        if (error.refusal.reason === "timeout") break;
      }
      if (received === version.bytes) return;
      if (received === before || resumes >= most) break;
    }
    throw first.failure;
  })();
}
