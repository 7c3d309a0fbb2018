import { type ChildProcess, execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chmodSync, cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import pg from "pg";
import { findPostgres } from "../../scripts/test-servers.ts";
import { freePort } from "../mirror/daemons.ts";

export const PASSWORD = "correct-horse-battery";
/** PostgreSQL does not run as root. */
const USER = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : {};

export type PostgresServer = AsyncDisposable & {
  /** Of its database `postgres`. */
  readonly url: string;
  readonly pid: () => number;
  /** As a crash would, so that commits which were not waited for are lost. */
  stop(): Promise<void>;
  start(): Promise<void>;
};

/** A server of its own on loopback. `settings` are as in postgresql.conf. */
export async function startPostgres(settings: Record<string, string> = { fsync: "off" }): Promise<PostgresServer> {
  const dir = mkdtempSync(join(tmpdir(), "bowerbird-postgres-"));
  chmodSync(dir, 0o777);
  const bin = programsIn(dir);
  const [data, port] = [join(dir, "data"), await freePort()];
  const options = { ...USER, cwd: dir, env: { LC_ALL: "C" } };
  writeFileSync(join(dir, "password"), PASSWORD, { mode: 0o644 });
  const init = ["-D", data, "-U", "crawler", "-E", "UTF8", "-A", "scram-sha-256", "--pwfile=password", "--no-sync"];
  await promisify(execFile)(join(bin, "initdb"), init, options);
  const url = `postgres://crawler:${PASSWORD}@127.0.0.1:${port}/postgres`;
  const all = { listen_addresses: "127.0.0.1", port, unix_socket_directories: "", ...settings };
  let child: ChildProcess;

  async function start(): Promise<void> {
    const flags = Object.entries(all).map(([name, value]) => `--${name}=${value}`);
    child = spawn(join(bin, "postgres"), ["-D", data, ...flags], { ...options, stdio: ["ignore", "ignore", "pipe"] });
    let log = "";
    child.stderr!.on("data", (text: Buffer) => (log = (log + text).slice(-2000)));
    while (!(await query(url, "select 1").catch(() => undefined))) {
      if (child.exitCode !== null) throw new Error(`PostgreSQL did not start: ${log}`);
      await setTimeout(50);
    }
  }

  async function stop(): Promise<void> {
    if (child.kill("SIGQUIT")) await once(child, "exit");
  }

  await start();
  return {
    url,
    pid: () => child.pid!,
    start,
    stop,
    async [Symbol.asyncDispose]() {
      await stop();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}

/** The URL of a new, empty database on the server that `url` leads to. */
export async function newDatabase(url: string, template = "template0"): Promise<string> {
  const name = `test_${randomUUID().slice(0, 8)}`;
  await query(url, `create database ${name} template ${template}`);
  return new URL(`/${name}`, url).href;
}

export function copyOf(database: string): Promise<string> {
  return newDatabase(new URL("/postgres", database).href, new URL(database).pathname.slice(1));
}

export async function query<Row>(url: string, sql: string): Promise<Row[]> {
  const client = new pg.Client(url).on("error", () => undefined);
  await client.connect();
  try {
    return [await client.query(sql)].flat().at(-1)!.rows as Row[];
  } finally {
    await client.end();
  }
}

function programsIn(dir: string): string {
  const { bin, root } = findPostgres()!;
  if (root === "/" || !("uid" in USER)) return join(root, bin);
  // The checkout may lie where only root can go.
  for (const part of ["usr/lib/postgresql", "usr/share/postgresql"])
    cpSync(join(root, part), join(dir, part), { recursive: true, filter: (path) => !/bitcode$|\/man$/.test(path) });
  return join(dir, bin);
}
