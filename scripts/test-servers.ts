import { spawnSync } from "node:child_process";
import { existsSync, globSync, mkdirSync, mkdtempDisposableSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { apt, install, isDebian } from "./apt.ts";
import { ROOT, run } from "./run.ts";

/** Installing a server's package would start it, now and at each boot, so these are only unpacked. */
const UNPACKED = join(ROOT, "node_modules/.cache/test-servers");
const SERVERS = {
  nginx: { package: "nginx", path: "usr/sbin/nginx" },
  apache2: { package: "apache2-bin", path: "usr/sbin/apache2" },
  lighttpd: { package: "lighttpd", path: "usr/sbin/lighttpd" },
  caddy: { package: "caddy", path: "usr/bin/caddy" },
  tinyproxy: { package: "tinyproxy-bin", path: "usr/bin/tinyproxy" },
  microsocks: { package: "microsocks", path: "usr/bin/microsocks" },
  danted: { package: "dante-server", path: "usr/sbin/danted" },
} as const;
/** These bring no service, and with them come the libraries that the others need. */
const INSTALLED = ["apache2-bin", "tinyproxy-bin", "libwrap0", "libxxhash0"];

export type ServerName = keyof typeof SERVERS;

/** The program, and the folder that stands for `/` to it. */
export function findServer(name: ServerName): { program: string; root: string } | undefined {
  const root = ["/", UNPACKED].find((folder) => existsSync(join(folder, SERVERS[name].path)));
  return root === undefined ? undefined : { program: join(root, SERVERS[name].path), root };
}

/** The folder of the newest PostgreSQL's programs, below the folder that stands for `/` to them. */
export function findPostgres(): { bin: string; root: string } | undefined {
  for (const root of ["/", UNPACKED]) {
    const servers = globSync("usr/lib/postgresql/*/bin/postgres", { cwd: root });
    const newest = servers.toSorted((a, b) => a.localeCompare(b, "en", { numeric: true })).at(-1);
    if (newest) return { bin: dirname(newest), root };
  }
  return undefined;
}

/** Debian's web, proxy and database servers, for the tests to start. A test whose server is missing is skipped. */
export function installTestServers(): void {
  const missing = () => (Object.keys(SERVERS) as ServerName[]).filter((name) => !findServer(name));
  if ((missing().length > 0 || !findPostgres()) && isDebian()) {
    console.error("Fetching the servers that the tests run against. That may ask for your password.");
    apt("update");
    install(...INSTALLED);
    for (const name of missing()) unpack(SERVERS[name].package);
    if (!findPostgres()) unpackPostgres();
  }
  const lacking = [...missing(), ...(findPostgres() ? [] : ["postgres"])];
  if (lacking.length > 0) console.error(`The tests that need these will be skipped: ${lacking.join(", ")}.`);
}

function unpackPostgres(): void {
  const [server] = dependenciesOf("postgresql");
  if (server === undefined) return;
  // LLVM is large, and serves only to compile queries.
  install("tzdata", ...dependenciesOf(server).filter((name) => /^lib(?!llvm)/.test(name)));
  unpack(server);
}

function dependenciesOf(name: string): string[] {
  const { stdout } = spawnSync("apt-cache", ["depends", name], {
    encoding: "utf8",
    env: { ...process.env, LC_ALL: "C" },
  });
  return Array.from(stdout.matchAll(/^ {2}Depends: ([^<\s]+)/gm), ([, dependency]) => dependency!);
}

export function unpack(name: string, into = UNPACKED): void {
  using downloads = mkdtempDisposableSync(join(tmpdir(), "bowerbird-deb-"));
  spawnSync("apt-get", ["-qq", "download", name], { cwd: downloads.path });
  mkdirSync(into, { recursive: true });
  for (const file of readdirSync(downloads.path)) run("dpkg-deb", ["--extract", join(downloads.path, file), into]);
}

if (import.meta.main) installTestServers();
