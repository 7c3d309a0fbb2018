import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Handler } from "./routes.ts";

export async function listen(hostname: "127.0.0.1" | "localhost", handle: Handler) {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const origin = `http://${hostname}:${port}`;

  server.on("request", async (request, response) => {
    try {
      // A client that uses this server as its proxy names no port (see gallery-dl in scoring/tools.ts).
      const url = new URL(request.url ?? "/", origin);
      url.port ||= String(port);
      await handle(request, response, url);
    } catch (error) {
      console.error(`${origin} failed on ${request.url}:`, error);
      response.destroy();
    }
  });

  return {
    origin,
    async [Symbol.asyncDispose]() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
