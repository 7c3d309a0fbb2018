import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { pipeline } from "node:stream/promises";
import { setTimeout } from "node:timers/promises";
import { RateLimit } from "../../src/net/rate-limit.ts";

export type Link = { readonly origin: string } & AsyncDisposable;

/** A slow network in front of a local port. Connecting and each request cost a round trip; the cap is for all sockets. */
export async function slowLink(port: number, roundTripMs: number, bytesPerSecond = Infinity): Promise<Link> {
  const cap = new RateLimit(bytesPerSecond);
  async function* delayed(client: AsyncIterable<Buffer>) {
    await setTimeout(roundTripMs);
    for await (const chunk of client) yield await setTimeout(roundTripMs, chunk);
  }
  async function* capped(upstream: AsyncIterable<Buffer>) {
    for await (const chunk of upstream) {
      const waitMs = cap.book(chunk.length);
      yield waitMs >= 1 ? await setTimeout(waitMs, chunk) : chunk;
    }
  }
  const server = createServer({ noDelay: true }, (client: Socket) => {
    const upstream = connect({ port, host: "127.0.0.1", noDelay: true });
    void Promise.allSettled([pipeline(client, delayed, upstream), pipeline(upstream, capped, client)]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { origin, [Symbol.asyncDispose]: () => server[Symbol.asyncDispose]() };
}
