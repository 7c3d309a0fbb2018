import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { findServer, type ServerName } from "../../scripts/test-servers.ts";

export type Daemon = { readonly port: number; readonly origin: string } & AsyncDisposable;
type Setting = { port: number; dir: string; root: string; config(text: string): string };

export async function freePort(): Promise<number> {
  await using server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

async function start(name: ServerName | "python3", argumentsFor: (setting: Setting) => string[]): Promise<Daemon> {
  const { program, root } = name === "python3" ? { program: name, root: "/" } : findServer(name)!;
  const port = await freePort();
  const dir = mkdtempSync(join(tmpdir(), "bowerbird-daemon-"));
  chmodSync(dir, 0o755);
  const config = (text: string) => (writeFileSync(join(dir, "config"), text), join(dir, "config"));
  const env = { PATH: process.env.PATH, HOME: dir, TMPDIR: dir, TZ: "UTC" };
  // Apache and Dante end by signalling their whole process group, so each gets its own.
  const child = spawn(program, argumentsFor({ port, dir, root, config }), {
    env,
    detached: true,
    stdio: [0, "ignore", "pipe"],
  });
  let complaints = "";
  child.stderr!.on("data", (text: Buffer) => (complaints = (complaints + text).slice(-2000)));
  const exited = once(child, "exit");
  const stop = async () => {
    if (child.exitCode === null) process.kill(-child.pid!, "SIGKILL");
    await exited;
    rmSync(dir, { recursive: true, force: true });
  };
  for (let tries = 0; tries < 500 && child.exitCode === null; tries++) {
    const socket = connect(port, "127.0.0.1");
    const listens = await once(socket, "connect").catch(() => undefined);
    socket.destroy();
    if (listens) return { port, origin: `http://127.0.0.1:${port}`, [Symbol.asyncDispose]: stop };
    await setTimeout(20);
  }
  await stop();
  throw new Error(`${name} did not start: ${complaints}`);
}

export function nginx(tree: string, directives = ""): Promise<Daemon> {
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  return start("nginx", ({ port, dir, config }) => {
    const text = `daemon off; master_process off; pid pid; events { worker_connections 1024; }
      http { access_log off; sendfile on; keepalive_requests 1000000; ${temporary.join(" ")}
        server { listen 127.0.0.1:${port}; root ${tree}; autoindex on; ${directives} } }`;
    return ["-p", dir, "-e", "stderr", "-c", config(text)];
  });
}

export function apache(tree: string, indexOptions: string): Promise<Daemon> {
  return start("apache2", ({ port, dir, root, config }) => {
    const modules = ["mpm_event", "authz_core", "dir", "autoindex"].map(
      (name) => `LoadModule ${name}_module ${join(root, `usr/lib/apache2/modules/mod_${name}.so`)}`,
    );
    const text = `${modules.join("\n")}
      ServerRoot ${dir}\nServerName localhost\nListen 127.0.0.1:${port}\nPidFile pid\nErrorLog errors
      User #65534\nGroup #65534\nDocumentRoot ${tree}\nOptions Indexes FollowSymLinks
      DefaultIcon /icons/unknown.gif\nAddDescription "holds 12 of them" *.bin\nIndexOptions ${indexOptions}\n`;
    return ["-X", "-f", config(text)];
  });
}

export function lighttpd(tree: string): Promise<Daemon> {
  return start("lighttpd", ({ port, root, config }) => {
    const text = `server.document-root = "${tree}"\nserver.bind = "127.0.0.1"\nserver.port = ${port}
      server.modules = ("mod_dirlisting")\ndir-listing.activate = "enable"\n`;
    const modules = join(root, "usr/lib/lighttpd");
    return ["-D", "-f", config(text), ...(existsSync(modules) ? ["-m", modules] : [])];
  });
}

export function caddy(tree: string): Promise<Daemon> {
  return start("caddy", ({ port }) => ["file-server", "--browse", "--root", tree, "--listen", `127.0.0.1:${port}`]);
}

export function python(tree: string): Promise<Daemon> {
  return start("python3", ({ port }) => ["-m", "http.server", "--bind", "127.0.0.1", "--directory", tree, `${port}`]);
}

export function tinyproxy(user: string, password: string): Promise<Daemon> {
  return start("tinyproxy", ({ port, config }) => {
    return ["-d", "-c", config(`Port ${port}\nListen 127.0.0.1\nTimeout 30\nBasicAuth ${user} ${password}\n`)];
  });
}

export function microsocks(user: string, password: string): Promise<Daemon> {
  return start("microsocks", ({ port }) => ["-i", "127.0.0.1", "-p", `${port}`, "-u", user, "-P", password]);
}

/** SOCKS 4 and 5, with no password. */
export function dante(): Promise<Daemon> {
  return start("danted", ({ port, dir, config }) => {
    const text = `logoutput: stderr\ninternal: 127.0.0.1 port = ${port}\nexternal: 127.0.0.1
      clientmethod: none\nsocksmethod: none
      client pass { from: 127.0.0.0/8 to: 127.0.0.0/8 }\nsocks pass { from: 127.0.0.0/8 to: 127.0.0.0/8 }\n`;
    return ["-f", config(text), "-p", join(dir, "pid")];
  });
}
