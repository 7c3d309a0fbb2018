// The server's own process; see start.ts for the other side.
import { hash } from "node:crypto";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { buildBlog } from "../workloads/blog/site.ts";
import { buildFilter } from "../workloads/filter.ts";
import { buildGallery } from "../workloads/gallery/site.ts";
import { buildList } from "../workloads/list.ts";
import { buildRerun } from "../workloads/rerun.ts";
import { parseWorkloadName } from "../workloads/workload.ts";
import type { Ready, Traffic } from "./messages.ts";
import { createSiteServer } from "./site-server.ts";

process.on("disconnect", () => process.exit());

const builders = { gallery: buildGallery, blog: buildBlog, list: buildList, filter: buildFilter, rerun: buildRerun };
const site = await builders[parseWorkloadName(process.argv[2] ?? "")]();

const noTraffic: Readonly<Traffic> = { requests: 0, pictureRequests: 0, bytes: 0 };
const traffic = { ...noTraffic };
const server = createSiteServer(site, traffic);
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

process.on("message", () => {
  process.send?.(traffic);
  Object.assign(traffic, noTraffic);
});

const pictures = site.originals.map((path) => ({
  url: origin + path,
  sha256: hash("sha256", site.resources.get(path)!.body),
}));
const listed = (site.listed ?? site.originals).map((path) => origin + path);
process.send?.({ url: `${origin}/`, pictures, listed } satisfies Ready);
