import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { tempDir } from "../support/folder.ts";

type Store = { putObject(object: { content: Readable }): Promise<unknown> };
type Server = {
  store: Store;
  run(): Promise<AddressInfo>;
  close(): Promise<void>;
  httpServer: { closeAllConnections(): void };
};

const S3rver = createRequire(import.meta.url)("@20minutes/s3rver") as new (options: object) => Server;

/** S3 keeps nothing of an upload that is cut short. Left to itself, this server keeps the part that came. */
function newServer(options: object): Server {
  const server = new S3rver(options);
  const put = server.store.putObject.bind(server.store);
  server.store.putObject = async (object) =>
    put(Object.assign(object, { content: Readable.from(await buffer(object.content)) }));
  return server;
}

/** A store with the one bucket `pictures`, and the variables that lead to it. */
export async function startS3() {
  const folder = await tempDir();
  const options = {
    address: "127.0.0.1",
    silent: true,
    directory: folder.path,
    configureBuckets: [{ name: "pictures" }],
  };
  let server = newServer({ ...options, port: 0 });
  const { port } = await server.run();
  const endpoint = `http://127.0.0.1:${port}`;
  async function stop(): Promise<void> {
    const closing = server.close();
    server.httpServer.closeAllConnections();
    await closing;
  }
  return {
    env: { AWS_ENDPOINT_URL: endpoint, AWS_ACCESS_KEY_ID: "S3RVER", AWS_SECRET_ACCESS_KEY: "S3RVER" },
    /** It takes requests with no signature too. */
    url: (key: string) => `${endpoint}/pictures/${key.split("/").map(encodeURIComponent).join("/")}`,
    stop,
    start: () => (server = newServer({ ...options, port })).run(),
    async [Symbol.asyncDispose]() {
      await stop();
      await folder.remove();
    },
  };
}
