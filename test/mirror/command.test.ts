import { appendFileSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bowerbird, jsonLines, start } from "../support/cli.ts";
import { dante, nginx } from "./daemons.ts";
import { MODIFIED, noise, scratch } from "./support.ts";
import { copyOf, serveTree } from "./tree-server.ts";

const DATA = { "data/bigA.iso": "A", "data/one/a b.txt": "one", "data/six/bigB.iso": "BB" };
const SITE = { ...DATA, "otherdata/bigC.iso": "CCC" };

test("a listing is copied with its dates, and a run with no target goes on after an interrupt", async () => {
  const big = noise("big", 900_000);
  await using site = await serveTree({ ...SITE, "data/z.bin": big });
  const home = scratch();
  const dir = join(home, "antennes");
  site.intercept = (path, response) => {
    if (path !== "data/z.bin") return false;
    response.writeHead(200, {
      "content-length": big.length,
      etag: `"${big.length}-${MODIFIED}"`,
      "last-modified": new Date(MODIFIED).toUTCString(),
    });
    response.write(big.subarray(0, 600_000), () => setTimeout(() => first.child.kill("SIGINT"), 300));
    return true;
  };
  const first = start(home, ["mirror", "antennes", `${site.origin}/data/`]);
  expect((await first.result).code).toBe(130);
  expect(copyOf(dir, site.host)).toEqual({ ...DATA, "data/z.bin.download": "" });

  site.intercept = undefined;
  site.requests.length = 0;
  const second = await bowerbird(home, "mirror", "antennes");
  expect(second).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Saved 1 file .* 0 errors/) });
  expect(site.requests.map(({ url, headers }) => [url, headers.range])).toEqual([
    ["/robots.txt", undefined],
    ["/data/z.bin", "bytes=598976-"],
  ]);
  expect(copyOf(dir, site.host)).toEqual({ ...DATA, "data/z.bin": big.toString("latin1") });
  for (const path of ["data/one", "data/z.bin"])
    expect(statSync(join(dir, "data", site.host, path)).mtimeMs).toBe(MODIFIED);
});

test("-m shares the files with a mirror, and mirrors.txt keeps it", async () => {
  const files = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`data/${index}.bin`, `file ${index}`]));
  await using site = await serveTree(files);
  await using copy = await serveTree(files);
  const home = scratch();
  const rule = `${copy.origin}/data/ mirrors ${site.origin}/data/`;
  expect((await bowerbird(home, "mirror", "bigfiles", `${site.origin}/data/`, "-m", rule)).code).toBe(0);
  expect(copyOf(join(home, "bigfiles"), site.host)).toEqual(files);
  for (const server of [site, copy])
    expect(server.requests.filter(({ url }) => url!.endsWith(".bin")).length).toBeGreaterThan(2);
  expect(readFileSync(join(home, "bigfiles/mirrors.txt"), "utf8")).toBe(`${rule}\n`);
});

test("-x goes through real SOCKS 4 proxies to a real nginx, and never round them", async () => {
  const [home, served] = [scratch(), scratch()];
  mkdirSync(join(served, "data/six"), { recursive: true });
  writeFileSync(join(served, "data/six/bigB.iso"), "BB");
  await using site = await nginx(served);
  {
    await using one = await dante();
    await using two = await dante();
    const proxies = [one, two].flatMap(({ port }) => ["-x", `socks4://127.0.0.1:${port}`]);
    expect((await bowerbird(home, "mirror", "bigfiles", `${site.origin}/data/`, ...proxies)).code).toBe(0);
  }
  expect(copyOf(join(home, "bigfiles"), `127.0.0.1:${site.port}`)).toEqual({ "data/six/bigB.iso": "BB" });
  const without = await bowerbird(home, "mirror", "bigfiles", "--retries", "0");
  expect(without).toMatchObject({ code: 1, stderr: expect.stringContaining("socks4://") });
});

test("two listings, three files, or a list of them give just those", async () => {
  await using site = await serveTree({ ...SITE });
  const home = scratch();
  await bowerbird(home, "mirror", "two", `${site.origin}/data/one/`, `${site.origin}/data/six/`);
  expect(copyOf(join(home, "two"), site.host)).toEqual({ "data/one/a b.txt": "one", "data/six/bigB.iso": "BB" });

  site.files["robots.txt"] = "User-agent: *\nDisallow: /";
  const three = { "data/bigA.iso": "A", "data/six/bigB.iso": "BB", "otherdata/bigC.iso": "CCC" };
  const urls = Object.keys(three).map((path) => `${site.origin}/${path}`);
  writeFileSync(join(home, "list.txt"), urls.join("\n"));
  const [, , forbidden] = await Promise.all([
    bowerbird(home, "mirror", "named", ...urls),
    bowerbird(home, "mirror", "listed", "./list.txt"),
    bowerbird(home, "mirror", "forbidden", `${site.origin}/data/`),
  ]);
  for (const dir of ["named", "listed"]) expect(copyOf(join(home, dir), site.host)).toEqual(three);
  expect(forbidden).toMatchObject({ code: 1, stderr: expect.stringMatching(/Disallow: \/.*--ignore-robots/) });
});

test("-i, ignore, -d and -s move files between the states that export and status show", async () => {
  await using site = await serveTree({ ...DATA, "data/gone.txt": "?", "data/large.bin": "x".repeat(2000) });
  const home = scratch();
  const run = (...args: string[]) => bowerbird(home, ...args);
  await run("mirror", "m", `${site.origin}/data/`, "-i");
  expect(Object.keys(copyOf(join(home, "m"), site.host)).filter((name) => name.endsWith(".download"))).toHaveLength(5);
  expect((await run("ignore", "m", "a b")).stdout).toContain("Took out 1 queued URL");

  delete site.files["data/gone.txt"];
  const download = await run(
    "mirror",
    "m",
    "-d",
    "-s",
    "dl-size-gt:1k",
    "-s",
    "dl-path:^/data/six/",
    "-A",
    "tester",
    "-vv",
    "-P",
  );
  expect(download).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("1 error"),
    stderr: expect.stringMatching(/GET \S+gone.txt: 404/),
  });
  expect(site.hits("data/")).toBe(1);
  expect(site.requests.at(-1)!.headers["user-agent"]).toBe("tester");
  expect(copyOf(join(home, "m"), site.host)).toEqual({ "data/bigA.iso": "A" });

  const [, status, records] = await Promise.all([
    run("export", "m", "--format", "httpeat"),
    run("status", "m"),
    run("export", "m"),
  ]);
  const row = (path: string, size: number, state: string) =>
    `f,${site.origin}/data/${path},2020-03-04 17:06:00,${size},${state}`;
  expect(readFileSync(join(home, "m/state_download.csv"), "utf8").trim().split("\n").sort()).toEqual([
    row("bigA.iso", 1, "ok"),
    row("gone.txt", 1, "error"),
    row("large.bin", 2000, "skipped"),
    row("one/a%20b.txt", 3, "ignore"),
    row("six/bigB.iso", 2, "skipped"),
    "type,url,date,size,state",
  ]);
  expect(readFileSync(join(home, "m/state_index.csv"), "utf8")).toContain(`d,${site.origin}/data/,,,ok`);
  expect(status.stdout).toMatch(
    /1 file \(1 B\).*Listings: 3 done.*Files: 1 done, 0 pending.*skip rule.*gone from the server/s,
  );
  expect(jsonLines(records.stdout)).toContainEqual(
    expect.objectContaining({ status: "saved", path: `data/${site.host}/data/bigA.iso` }),
  );

  appendFileSync(join(home, "m/targets.txt"), "# a comment\r\n");
  expect((await run("mirror", "m", "-q", "-T", "-k", "-w", "1ms", "-z", "2", "-t", "5")).code).toBe(0);
  expect(Object.keys(copyOf(join(home, "m"), site.host)).sort()).toEqual([
    "data/bigA.iso",
    "data/large.bin",
    "data/six/bigB.iso",
  ]);
});

test("-I opens a prompt whose changes count, and a config file's picture filter is not mirror's", async () => {
  await using site = await serveTree({ "a.txt": "a", "b.txt": "b" });
  const home = scratch();
  writeFileSync(join(home, ".bowerbird.yaml"), "min-width: 800\n");
  const { code } = await start(home, ["mirror", "m", `${site.origin}/`, "-I"], "listing.entries.pop()\n").result;
  expect(code).toBe(0);
  expect(copyOf(join(home, "m"), site.host)).toEqual({ "a.txt": "a" });
});

test.for([
  [[], "no mirror in"],
  [["http://127.0.0.1:9/", "-s", "size:3"], "dl-path:<regex>"],
  [["http://127.0.0.1:9/", "-m", "nothing"], "mirrors"],
  [["http://127.0.0.1:9/", "-x", "ftp://127.0.0.1"], "socks5://"],
  [["http://127.0.0.1:9/", "-i", "-d"], "Drop one"],
] as const)("%j is refused in one line, before a folder is made", async ([args, words]) => {
  const home = scratch();
  const { code, stderr } = await bowerbird(home, "mirror", "m", ...args);
  expect([code, stderr.trim().split("\n")]).toEqual([2, [expect.stringContaining(words)]]);
  expect(existsSync(join(home, "m"))).toBe(false);
});
