import { execFile } from "node:child_process";
import { globSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "vitest";
import { ALBUMS, PER_ALBUM, serveDemoGallery } from "../../scripts/demo-gallery.ts";
import { ROOT } from "../../scripts/run.ts";
import { scratch, start } from "../cli/bowerbird.ts";

export const exec = promisify(execFile);

export function npm(cwd: string, ...args: string[]) {
  const script = process.env.npm_execpath;
  return script ? exec(process.execPath, [script, ...args], { cwd }) : exec("npm", args, { cwd });
}

/** A project outside the checkout. */
export function newProject(): string {
  const project = scratch();
  mkdirSync(join(project, "node_modules"));
  writeFileSync(join(project, "package.json"), '{ "type": "module", "private": true }');
  return project;
}

export async function expectMainJob(project: string, program: readonly string[]): Promise<void> {
  await using gallery = await serveDemoGallery();
  const { code, stderr } = await start(project, [gallery.url, "-f", "0", "-o", "out"], program).outcome;
  expect(code, stderr).toBe(0);
  expect(globSync("out/**/*.jpg", { cwd: project })).toHaveLength(ALBUMS.length * PER_ALBUM);
}

export async function expectTypes(project: string): Promise<void> {
  const source = `import { crawl, exportTo, resume, wander, why } from "bowerbird";
    export const saved: number = (await crawl({ seeds: ["example.com"], minBytes: "20k" })).saved;
    for await (const event of wander({ since: new Date(), until: 2030, exec: ["cp", "{}", "backup"] })) {
      if (event.event === "saved") await why("photos", event.url);
    }
    await resume({ dir: "photos", dryRun: true });
    await exportTo({ dir: "photos", format: "cbz", out: "book.cbz", since: "2024-03" });
    // @ts-expect-error
    crawl({ seeds: [], render: "sometimes" });`;
  writeFileSync(join(project, "use.ts"), source);
  const types = ["--typeRoots", join(ROOT, "node_modules/@types"), "--types", "node"];
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "esnext", ...types];
  const tsc = [process.execPath, join(ROOT, "node_modules/typescript/bin/tsc")];
  expect(await start(project, [...flags, "use.ts"], tsc).outcome).toMatchObject({ code: 0, stdout: "" });
}
