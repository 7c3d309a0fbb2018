// Run as a process of its own, so that serving takes nothing from the crawler's thread.
import { images, links, page } from "../../test/support/markup.ts";
import { range } from "../../test/support/photos.ts";
import { slowHost } from "../../test/cluster/web.ts";
import { smallPicture } from "../soak/site.ts";

const [count, pages, latency] = process.argv.slice(2).map(Number) as [number, number, number];

const hosts = [];
for (const site of range(count)) {
  const bodies = new Map<string, string | Buffer>([["/", page(links(...range(pages).map((n) => `/${n}`)))]]);
  for (const n of range(pages)) {
    bodies.set(`/${n}`, page(images(`/p${n}.jpg`) + links("/")));
    bodies.set(`/p${n}.jpg`, await smallPicture(`${site} ${n}`));
  }
  hosts.push(await slowHost(latency, ({ url = "" }) => ({ body: bodies.get(url) })));
}
process.send!(hosts.map(({ origin }) => `${origin}/`));
process.on("disconnect", () => process.exit());
