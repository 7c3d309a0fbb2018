import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { benchRoot } from "../kit/cache.ts";
import { chromiumOptions } from "../kit/chromium.ts";
import { requireProgram } from "../kit/programs.ts";

export type Tool = { readonly name: string; readonly program: string; args(url: URL, dir: string): string[] };

export const defaultTools = ["bowerbird", "wget", "gallery-dl", "crawlee"];

function bowerbirdScript(): string {
  const { BOWERBIRD_BIN, INIT_CWD = "." } = process.env;
  const projectRoot = join(benchRoot, "../..");
  const script = BOWERBIRD_BIN
    ? resolve(INIT_CWD, BOWERBIRD_BIN)
    : join(projectRoot, JSON.parse(readFileSync(join(projectRoot, "package.json"), "utf8")).bin.bowerbird);
  if (!existsSync(script)) throw new Error(`${script} does not exist. Build bowerbird, or set BOWERBIRD_BIN.`);
  return script;
}

function bowerbird(flags: string[]): Omit<Tool, "name"> {
  const script = bowerbirdScript();
  return { program: process.execPath, args: (url, dir) => [script, url.href, "-o", dir, "-f", "0", ...flags] };
}

const tools: Record<string, (bowerbirdFlags: string[]) => Omit<Tool, "name">> = {
  bowerbird,
  "bowerbird-always": (flags) => bowerbird([...flags, "--render", "always"]),

  wget: () => ({
    program: requireProgram("wget"),
    args: (url, dir) => [
      "--recursive",
      "--level=inf",
      "--page-requisites",
      // Some sites keep their pictures on a second host.
      "--span-hosts",
      "--domains=127.0.0.1,localhost",
      // Without this, the page /photo blocks the folder /photo/.
      "--adjust-extension",
      "--no-config",
      "--no-proxy",
      "--no-verbose",
      "--tries=2",
      `--directory-prefix=${dir}`,
      url.href,
    ],
  }),

  // The generic extractor cuts a URL off at its port. It is given the URL without one, and the site as its proxy.
  "gallery-dl": () => ({
    program: requireProgram("gallery-dl"),
    args: (url, dir) => [
      "--config-ignore",
      `--proxy=${url.origin}`,
      `--directory=${dir}`,
      // By default, two images with one name in different folders would count as one.
      "--filename={num}-{filename}.{extension}",
      `generic:http://${url.hostname}${url.pathname}${url.search}`,
    ],
  }),

  crawlee() {
    const browser = JSON.stringify(chromiumOptions());
    return {
      program: process.execPath,
      args: (url, dir) => [join(benchRoot, "peers/crawlee.ts"), url.href, dir, browser],
    };
  },
};

export function findTool(name: string, bowerbirdFlags: string[]): Tool {
  if (!Object.hasOwn(tools, name)) throw new Error(`"${name}" is not one of: ${Object.keys(tools).join(", ")}.`);
  return { name, ...tools[name]!(bowerbirdFlags) };
}
