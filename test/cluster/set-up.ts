import { worker } from "../../dist/index.js";
import { newDatabase, startPostgres } from "./postgres.ts";

/** Starts the one server that the cluster's tests share. Each copies a database that has the tables already. */
export default async function setUp() {
  const server = await startPostgres({ fsync: "off", max_connections: "300" });
  const template = await newDatabase(server.url);
  const stop = new AbortController();
  for await (const _ of worker({ cluster: template, signal: stop.signal })) stop.abort();
  process.env.BOWERBIRD_TEST_TEMPLATE = template;
  return () => server[Symbol.asyncDispose]();
}
