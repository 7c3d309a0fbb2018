import { expect, test } from "vitest";
import { status, why, worker } from "../../dist/index.js";
import { savedFrom } from "../support/folder.ts";
import { images, links, page } from "../support/markup.ts";
import { photo } from "../support/photos.ts";
import { serve, stall } from "../support/site.ts";
import { crew } from "./crew.ts";
import { query } from "./postgres.ts";

test.concurrent(
  "a page that takes down three workers fails, and the one that was always beside it is read",
  async () => {
    await using team = await crew();
    const { cluster } = team;
    let beside = Promise.withResolvers<void>();
    await using site = await serve({
      "/": page(links("/good", "/bad")),
      "/bad": async () => (site.hits("/bad") > 2 || (await beside.promise), page("")),
      "/good": () => (site.hits("/good") > 2 ? page(images("/oak.jpg")) : (beside.resolve(), stall())),
      "/oak.jpg": photo("oak"),
    });
    function visit({ pathname }: URL): void {
      if (pathname !== "/bad") return;
      beside = Promise.withResolvers();
      throw new Error("a crash");
    }

    await expect(team.start({ seeds: [site.url()], visit })).rejects.toThrow("a crash");
    await expect(worker({ cluster, visit })).rejects.toThrow("a crash");
    const told: unknown[] = [];
    await expect(Array.fromAsync(worker({ cluster, visit }), (event) => told.push(event))).rejects.toThrow("a crash");
    expect(await worker({ cluster, visit })).toMatchObject({ ended: "finished" });

    expect(told).toContainEqual(expect.objectContaining({ message: expect.stringContaining("/bad is given up") }));
    expect([site.hits("/bad"), await savedFrom(team.dir, site)]).toEqual([3, ["/oak.jpg"]]);
    expect(JSON.stringify(await why({ cluster }, site.url("/bad")))).toContain('"crashed"');
  },
);

test.concurrent("so does a picture, and the job ends", async () => {
  await using team = await crew();
  const { cluster } = team;
  await using site = await serve({ "/": page(images("/bad.jpg")), "/bad.jpg": photo("bad") });
  await query(cluster, "alter table bowerbird.files add constraint crash check (url not like '%bad.jpg')");

  await expect(team.start({ seeds: [site.url()] })).rejects.toThrow("crash");
  await expect(worker({ cluster })).rejects.toThrow("crash");
  await expect(worker({ cluster })).rejects.toThrow("crash");
  await worker({ cluster });

  expect([await team.hashes(), await status({ cluster })]).toMatchObject([[], { jobs: [{ finished: true }] }]);
  expect(JSON.stringify(await why({ cluster }, site.url("/bad.jpg")))).toContain('"crashed"');
});
