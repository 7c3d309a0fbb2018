import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findServer, type ServerName } from "../../scripts/test-servers.ts";
import { readListing } from "../../src/extract/listings/listing.ts";
import { containsItself, fingerprintOf } from "../../src/extract/listings/loops.ts";
import { get, openNet } from "../net/harness.ts";
import { apache, caddy, type Daemon, lighttpd, nginx, python } from "./daemons.ts";
import { MODIFIED, scratch } from "./support.ts";

const FILES: Record<string, number> = {
  "empty.txt": 0,
  "a b&c <é> 100%#?.bin": 517,
  "c:olon+plus;'.bin": 1500,
  "2001-02-03 04:05 77": 12_345,
  [`${"long".repeat(30)}.tar.gz`]: 3_456_789,
};

type Case = [title: string, server: ServerName | "python3", start: (tree: string) => Promise<Daemon>, shows: string];
const CASES: Case[] = [
  ["nginx", "nginx", (tree) => nginx(tree), "exact"],
  ["nginx, rounded", "nginx", (tree) => nginx(tree, "autoindex_exact_size off;"), "rounded"],
  ["nginx, JSON", "nginx", (tree) => nginx(tree, "autoindex_format json;"), "exact"],
  ["Apache, plain", "apache2", (tree) => apache(tree, "-FancyIndexing"), "names"],
  ["Apache, fancy", "apache2", (tree) => apache(tree, "FancyIndexing IconsAreLinks"), "rounded"],
  ["Apache, table", "apache2", (tree) => apache(tree, "FancyIndexing HTMLTable"), "rounded"],
  ["lighttpd", "lighttpd", lighttpd, "rounded"],
  ["Caddy", "caddy", caddy, "exact"],
  ["Python", "python3", python, "names"],
];

test.for(CASES)("%s: files and folders are listed, and a loop is seen", async ([, server, start, shows], { skip }) => {
  skip(
    server === "python3" ? spawnSync(server, ["-V"]).status !== 0 : !findServer(server),
    `${server} is not installed`,
  );
  const tree = scratch();
  mkdirSync(join(tree, "pub/sub dir"), { recursive: true });
  symlinkSync(".", join(tree, "pub/again"));
  for (const [name, bytes] of Object.entries(FILES)) {
    writeFileSync(join(tree, "pub", name), Buffer.alloc(bytes));
    utimesSync(join(tree, "pub", name), MODIFIED / 1000, MODIFIED / 1000);
  }
  await using daemon = await start(tree);
  const net = openNet();
  const read = async (path: string) => {
    const { url, text } = await get(net, daemon.origin + path);
    return [new URL(url), readListing(new URL(url), text)] as const;
  };

  const top = await read("/pub");
  const { entries, format } = top[1];
  const nameOf = (url: string) => decodeURIComponent(url.slice(`${daemon.origin}/pub/`.length));
  expect(format).not.toBe("links");
  expect(entries.map(({ url }) => nameOf(url)).sort()).toEqual([...Object.keys(FILES), "again/", "sub dir/"].sort());
  for (const { url, size, modified } of entries.filter(({ kind }) => kind === "file")) {
    const bytes = FILES[nameOf(url)]!;
    expect((await get(net, url)).text).toHaveLength(bytes);
    expect(modified).toBe(shows === "names" ? undefined : MODIFIED);
    if (shows === "rounded") expect(Math.abs(size!.bytes - bytes)).toBeLessThanOrEqual(size!.margin);
    else expect(size).toEqual(shows === "exact" ? { bytes, margin: 0 } : undefined);
  }

  const above = [fingerprintOf(...top)];
  const [empty, again] = [await read("/pub/sub%20dir/"), await read("/pub/again/")];
  expect(empty[1].entries).toEqual([]);
  expect(containsItself(...empty, above)).toBe(false);
  expect(containsItself(...again, above)).toBe(shows !== "names");
  expect(containsItself(...(await read("/pub/again/again/")), [...above, fingerprintOf(...again)])).toBe(true);
});
