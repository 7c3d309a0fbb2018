import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { requireProgram, run } from "../programs.ts";

const secondsToStart = 60;

/** Starts a server, and waits for the line on its standard error that says it is ready. */
async function startDaemon(program: string, args: string[], ready: RegExp, env = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(child, "exit");
  const deadline = setTimeout(() => child.kill("SIGKILL"), secondsToStart * 1000);
  const started = Promise.withResolvers<RegExpExecArray>();
  let log = "";
  child.stderr.on("data", (chunk) => {
    log = (log + chunk).slice(-4000);
    const match = ready.exec(log);
    if (match) started.resolve(match);
  });
  exited.then(() => started.reject(new Error(`${program} did not start:\n${log}`)), started.reject);
  return {
    match: await started.promise.finally(() => clearTimeout(deadline)),
    async [Symbol.asyncDispose]() {
      child.kill();
      await exited;
    },
  };
}

const databaseOptions = (folder: string) => [
  "--no-defaults",
  `--datadir=${folder}`,
  `--user=${userInfo().username}`,
  // A server that starts deletes the temporary tables it finds, another server's too.
  `--tmpdir=${folder}`,
  // A small log keeps the data folder quick to copy.
  "--innodb-log-file-size=4M",
];

export async function createDatabase(folder: string): Promise<void> {
  await run(requireProgram("mariadb-install-db", "mariadb-server"), [...databaseOptions(folder), "--skip-test-db"]);
}

/** Gives the path of the socket. It has no password, so it is in a private folder and there is no TCP port. */
export async function startDatabase(folder: string, resources: AsyncDisposableStack): Promise<string> {
  const socket = join(resources.use(await mkdtempDisposable(join(tmpdir(), "recall-db-"))).path, "socket");
  const args = [...databaseOptions(folder), `--socket=${socket}`, "--skip-networking", "--skip-grant-tables"];
  resources.use(await startDaemon(requireProgram("mariadbd", "mariadb-server"), args, /ready for connections/));
  return socket;
}

/** Gives the origin of PHP's built-in web server, which sends every request to `script`. */
export async function startPhp(script: string, env: object, resources: AsyncDisposableStack): Promise<string> {
  const args = ["-d", "opcache.enable_cli=1", "-q", "-S", "127.0.0.1:0", script];
  const server = await startDaemon(requireProgram("php", "php-cli"), args, /\((http:\S+)\) started/, env);
  return resources.use(server).match[1]!;
}
