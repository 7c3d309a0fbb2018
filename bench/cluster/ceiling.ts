import { fork } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { query, startPostgres } from "../../test/cluster/postgres.ts";
import { tempDir } from "../../test/support/folder.ts";
import { range } from "../../test/support/photos.ts";
import { cpuSeconds } from "./cpu.ts";
import { fill } from "./fill.ts";

const { values } = parseArgs({
  options: {
    urls: { type: "string", default: "10000000" },
    seconds: { type: "string", default: "30" },
    clients: { type: "string", default: "2" },
    database: { type: "string" },
  },
});

await using home = await tempDir();
await using own = values.database ? undefined : await startPostgres({ shared_buffers: "4GB", max_wal_size: "8GB" });
const url = values.database ?? own!.url;
const one = async (sql: string) => Number((await query<{ n: string }>(url, `select (${sql}) as n`))[0]!.n);
const sizeOf = (...tables: string[]) =>
  one(tables.map((table) => `pg_total_relation_size('bowerbird.${table}')`).join(" + "));

if (!(await one("select count(*) from pg_namespace where nspname = 'bowerbird'"))) {
  console.error("Filling the catalog");
  await fill(url, home.path, Number(values.urls));
}
const [pages, pictures, files] = [
  await one("select count(*) from bowerbird.pages"),
  await one("select count(*) from bowerbird.pictures"),
  await one("select count(*) from bowerbird.files"),
];
const each = async (count: number, ...tables: string[]) => Math.round((await sizeOf(...tables)) / count);
console.log(
  `${pages} pages, ${pictures} pictures and ${files} files take ${((await one("pg_database_size(current_database())")) / 1e9).toFixed(1)} GB`,
);
console.log(
  `Bytes for each: page ${await each(pages, "pages")}, picture ${await each(pictures, "pictures")}, file ${await each(files, "files", "candidates", "names", "beside")}`,
);

const [folder] = await query<{ data_directory: string }>(url, "show data_directory");
const server = Number.parseInt(await readFile(join(folder!.data_directory, "postmaster.pid"), "utf8"));

async function measure(pool: string, dedupe = "renditions"): Promise<void> {
  const clients = range(Number(values.clients)).map(() =>
    fork(join(import.meta.dirname, "client.ts"), [url, pool, dedupe, values.seconds]),
  );
  const answers = () => Promise.all(clients.map(async (client) => (await once(client, "message"))[0] as number));
  const exits = Promise.all(clients.map((client) => once(client, "exit")));
  const sample = async () => [
    performance.now() / 1000,
    cpuSeconds(server),
    await one("pg_current_wal_insert_lsn() - '0/0'"),
  ];
  await answers();
  const before = await sample();
  for (const client of clients) client.send("go");
  const count = (await answers()).reduce((a, b) => a + b);
  const [seconds, cpu, wal] = (await sample()).map((now, index) => now - before[index]!) as [number, number, number];
  await exits;
  const cost = `${((cpu / count) * 1000).toFixed(2)} ms of PostgreSQL's CPU and ${(wal / count / 1000).toFixed(0)} kB of WAL each`;
  console.log(
    `${pool}, ${dedupe}: ${(count / seconds).toFixed(0)} a second, with ${cost}; ${(count / cpu).toFixed(0)} a second for each of its cores`,
  );
}

await measure("pages");
await measure("pictures");
await measure("pictures", "exact");
