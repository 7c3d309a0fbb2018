import { once } from "node:events";
import { readFile, rename, rm, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { expect, test } from "vitest";
import { crawl, status, UsageError, wander, worker } from "../../dist/index.js";
import { freePort } from "../mirror/daemons.ts";
import { bowerbird, start } from "../support/cli.ts";
import { savedFrom, tempDir } from "../support/folder.ts";
import { images, page } from "../support/markup.ts";
import { photo } from "../support/photos.ts";
import { serve, stall } from "../support/site.ts";
import { crew } from "./crew.ts";
import { newDatabase, PASSWORD, query } from "./postgres.ts";

const SEED = "http://127.0.0.1:9/";
const NOWHERE = `postgres://crawler:${PASSWORD}@127.0.0.1:${await freePort()}/photos`;

test("a worker needs none of the job's files or folders, and no secret reaches any output", async () => {
  await using team = await crew();
  await using elsewhere = await tempDir();
  const [asked, token] = [Promise.withResolvers<void>(), "token-of-the-site"];
  await using site = await serve({ "/": () => (asked.resolve(), stall()), "/ad.jpg": photo("ad") });
  await writeFile(join(team.dir, "weights.tab"), "ad\\.jpg\t0\n");
  await writeFile(join(team.dir, "cookies.txt"), "127.0.0.1\tFALSE\t/\tFALSE\t0\tpass\t1\n");
  const files = ["--weights", "weights.tab", "--cookies", "cookies.txt", "--header", `X-Token: ${token}`];
  const shared = ["--cluster", team.cluster];
  const first = start(team.dir, [site.url(), "-o", "out", "--render", "never", "--debug", ...files, ...shared]);
  await asked.promise;
  const during = await bowerbird(elsewhere.path, "status", ...shared);
  expect(during.stdout).toMatch(
    new RegExp(`1 worker:\n  process ${first.child.pid} on .*pages and .* pictures a second`),
  );
  const other = await bowerbird(team.dir, site.url(), "--depth", "0", ...shared);
  expect(other).toMatchObject({ code: 2, stderr: expect.stringContaining("with other settings") });
  first.child.kill("SIGINT");
  expect(await first.result).toMatchObject({ code: 130 });

  for (const name of ["weights.tab", "cookies.txt"]) await rm(join(team.dir, name));
  await rename(join(team.dir, "out"), join(team.dir, "mounted"));
  const lost = await bowerbird(elsewhere.path, "worker", ...shared);
  expect(lost).toMatchObject({ code: 2, stderr: expect.stringMatching(/^bowerbird: .*does not see.*\n$/) });

  site.routes["/"] = page(images(`/oak.jpg?key=${token}`, "/ad.jpg"));
  site.routes["/oak.jpg"] = ({ headers }) => (headers.cookie === "pass=1" && headers["x-token"] ? photo("oak") : {});
  const log = join(elsewhere.path, "log");
  const joined = await bowerbird(
    elsewhere.path,
    "worker",
    "-o",
    join(team.dir, "mounted"),
    "--debug",
    "--logfile",
    log,
    ...shared,
  );
  expect(joined.code).toBe(0);
  expect(await savedFrom(join(team.dir, "mounted"), site)).toEqual([`/oak.jpg?key=${token}`]);

  const told = [during, other, await first.result, lost, joined, await bowerbird(elsewhere.path, "export", ...shared)];
  const text = JSON.stringify(told) + (await readFile(log, "utf8"));
  expect([text.includes("[hidden]"), text.includes(token), text.includes(PASSWORD)]).toEqual([true, false, false]);
  expect(JSON.stringify(await query(team.cluster, "select * from bowerbird.jobs"))).not.toContain(PASSWORD);
});

test.concurrent.for([
  [["mirror", "out", SEED, "--cluster", NOWHERE], "mirror runs on one machine only"],
  [["wander", SEED, "--cluster", NOWHERE], "wander runs on one machine only"],
  [["resume", ".", "--cluster", NOWHERE], "goes on with bowerbird worker"],
  [["worker"], "Name it with --cluster"],
  [["worker", "--cluster", NOWHERE, "--debug"], "Cannot use the database 127.0.0.1"],
  [["worker", "--cluster", `postgres://crawler:1/${PASSWORD}@127.0.0.1/photos`], "in the password escaped"],
  [["verify", NOWHERE], "Give it with --cluster"],
  [[SEED, "-o", "s3://pictures"], "Add --cluster"],
] as const)("%j is refused, and shows no password", async ([args, message], { expect }) => {
  await using home = await tempDir();
  const { code, stdout, stderr } = await bowerbird(home.path, ...args);
  expect([code, stdout, stderr.split("\n")[0]]).toEqual([2, "", expect.stringContaining(message)]);
  expect(stderr).not.toContain(PASSWORD);
});

test("what a cluster cannot do, or cannot open, is refused with the remedy", async () => {
  await using team = await crew();
  await using second = await crew();
  await using site = await serve({ "/": page("") });
  const { cluster } = team;
  const seeds = [site.url()];
  await team.start({ seeds });
  const refusals: [() => Promise<unknown>, RegExp][] = [
    [() => team.start({ seeds, exec: "true" }), /^--exec works on one machine only/],
    [() => team.start({ seeds, filter: () => true }), /^A filter hook works on one machine only/],
    [() => wander({ seeds, ...({ cluster } as object) }), /^wander runs on one machine only/],
    [() => team.start({ seeds, dir: second.dir }), /keeps its files in .* is another place/],
    [() => second.start({ seeds, dir: team.dir }), /holds another cluster's files/],
    [() => crawl({ seeds, dir: team.dir }), /is a cluster's. Name its database/],
    [() => status({ cluster: cluster.replace(PASSWORD, "wrong") }), /password authentication failed/],
    [() => worker({ cluster: `${cluster}_typo` }), /does not exist.*createdb/],
    [
      async () => (await query(cluster, "update bowerbird.version set version = 99"), worker({ cluster })),
      /newer bowerbird/,
    ],
    [() => status({ cluster }), /newer bowerbird/],
  ];
  for (const [attempt, message] of refusals) {
    const error = await attempt().catch((thrown: unknown) => thrown);
    expect([error instanceof UsageError, (error as Error).message]).toEqual([true, expect.stringMatching(message)]);
  }
});

test("a database that takes the connection and never answers is not waited for without end", async () => {
  await using mute = createServer((socket) => socket.resume());
  await once(mute.listen(0, "127.0.0.1"), "listening");
  const cluster = `postgres://crawler@127.0.0.1:${(mute.address() as AddressInfo).port}/photos?connect_timeout=0.1`;
  await expect(worker({ cluster })).rejects.toThrow(/^Cannot use the database .*timeout/);
});

test("workers that meet an empty database together all wait there for a job", async () => {
  await using team = await crew();
  const cluster = await newDatabase(team.cluster);
  const firstWords = async () => {
    const stop = new AbortController();
    const run = worker({ cluster, signal: stop.signal });
    const [first] = await Array.fromAsync(run, (event) => (stop.abort(), event));
    return first;
  };
  const said = await Promise.all([firstWords(), firstWords(), firstWords()]);
  expect(said).toMatchObject(said.map(() => ({ message: expect.stringContaining("Waiting for a job") })));
});
