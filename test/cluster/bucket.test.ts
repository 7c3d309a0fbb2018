import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { exportTo, records, verify, view, why } from "../../dist/index.js";
import { filesIn, sha256 } from "../support/folder.ts";
import { images, page } from "../support/markup.ts";
import { photo } from "../support/photos.ts";
import { serve } from "../support/site.ts";
import { crew } from "./crew.ts";
import { startS3 } from "./s3.ts";
import { serveWeb } from "./web.ts";

let s3: Awaited<ReturnType<typeof startS3>>;
beforeAll(async () => {
  s3 = await startS3();
  for (const [name, value] of Object.entries(s3.env)) vi.stubEnv(name, value);
});
afterAll(() => s3[Symbol.asyncDispose]());

const bytesAt = async (url: string) => Buffer.from(await (await fetch(url)).arrayBuffer());

test("workers keep one object for each picture, which every reader finds", async () => {
  using web = await serveWeb({ sites: 3, albums: 2 });
  await using team = await crew();
  const { cluster } = team;
  const { report } = await team.run({ seeds: web.seeds, dir: "s3://pictures/all/" });
  expect(report).toMatchObject({ ok: true, saved: web.pictures, dir: "s3://pictures/all" });
  expect(await verify({ cluster })).toMatchObject({ ok: true, checked: web.pictures, unknown: [] });

  const best = await photo("common 1", 540);
  const { path, url } = (await Array.fromAsync(records({ cluster }))).find((each) => each.sha256 === sha256(best))!;
  expect(await bytesAt(s3.url(`all/${path}`))).toEqual(best);
  expect((await why({ cluster }, `s3://pictures/all/${path}`)).url).toBe(url);
  await exportTo({ cluster, format: "files", out: join(team.dir, "copies") });
  expect(await filesIn(join(team.dir, "copies"))).toContainEqual({ path, sha256: sha256(best) });
  await using viewer = await view({ cluster, port: 0 });
  const [id] = (await (await fetch(`${viewer.url}api/search?text=${url}`)).json()) as number[];
  expect(await bytesAt(`${viewer.url}file/${id}`)).toEqual(best);
});

test("an object of the user's is never overwritten, an outage is waited out, and a repair restores the rest", async () => {
  const name = "ré sumé (1)+x";
  await using site = await serve({
    "/": async () => (await s3.stop(), page(images(`/${encodeURIComponent(name)}.jpg`, "/elm.jpg"))),
    "/robots.txt": "",
    "*": ({ url }) => photo(url),
  });
  await using team = await crew();
  const { cluster } = team;
  await fetch(s3.url("own/elm.jpg"), { method: "PUT", body: "mine" });
  const run = team.start({ seeds: [site.url()], dir: "s3://pictures/own", name: "{name}.{ext}" });
  for await (const { event } of run) if (event === "waiting") break;
  await s3.start();
  expect(await run).toMatchObject({ ok: true, saved: 2 });
  expect(String(await bytesAt(s3.url("own/elm.jpg")))).toBe("mine");

  const [first, second] = (await Array.fromAsync(records({ cluster }))).map(({ path }) => path!);
  await fetch(s3.url(`own/${first}`), { method: "PUT", body: "edited" });
  await fetch(s3.url(`own/${second}`), { method: "DELETE" });
  const repaired = await verify({ cluster, repair: true });
  expect(repaired).toMatchObject({
    ok: true,
    changed: [{ path: first }],
    missing: [{ path: second }],
    unknown: ["elm.jpg"],
  });
  expect(String(await bytesAt(s3.url(`own/${repaired.changed[0]!.keptAs}`)))).toBe("edited");
  expect(await verify({ cluster })).toMatchObject({ ok: true, changed: [], missing: [] });
});

test("a bucket that is not there, or a lack of credentials, stops a job before it is stored", async () => {
  await using team = await crew();
  const start = (dir: string) => team.start({ seeds: ["http://127.0.0.1:9/"], dir });
  await expect(start("s3://nowhere")).rejects.toThrow(/^Cannot use s3:\/\/nowhere .*NoSuchBucket/);
  vi.stubEnv("AWS_SECRET_ACCESS_KEY", "");
  await expect(start("s3://pictures")).rejects.toThrow(/needs credentials/);
  await expect(verify({ cluster: team.cluster })).rejects.toThrow(/There is no collection/);
});
