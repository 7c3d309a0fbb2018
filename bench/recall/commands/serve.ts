import { once } from "node:events";
import { findSites, startSite } from "../kit/catalog.ts";
import { command, interruption } from "./command.ts";

await command(async () => {
  const interrupted = once(interruption(), "abort");
  const [entry] = findSites({ site: process.argv[2] ?? "" });
  await using site = await startSite(entry!);
  console.log(site.url);
  await interrupted;
});
