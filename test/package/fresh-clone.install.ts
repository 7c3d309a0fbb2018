import { globSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { ALBUMS, PER_ALBUM } from "../../scripts/demo-gallery.ts";
import { ROOT } from "../../scripts/run.ts";
import { scratch } from "../cli/bowerbird.ts";
import { exec, expectMainJob, expectTypes, newProject, npm } from "./consumer.ts";

// These test the last commit, not the working tree.

async function expectInstallable(source: string): Promise<void> {
  const project = newProject();
  await npm(project, "install", "--prefer-offline", "--no-audit", source);
  await expectTypes(project);
  const bin = join(project, "node_modules/bowerbird/dist/cli/main.js");
  const linked = join(project, "node_modules/.bin/bowerbird");
  await expectMainJob(project, process.platform === "win32" ? [process.execPath, bin] : [linked]);
}

test("a fresh clone runs the demo with npm start alone, and packs into a tarball that installs", async () => {
  const clone = scratch();
  await exec("git", ["clone", "--quiet", ROOT, clone]);

  await npm(clone, "start");
  expect(globSync("bowerbird-images/**/*.jpg", { cwd: clone })).toHaveLength(ALBUMS.length * PER_ALBUM);

  await npm(clone, "pack");
  await expectInstallable(join(clone, globSync("*.tgz", { cwd: clone }).join()));
});

test("it installs from a git URL", async () => {
  await expectInstallable(`git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}`);
});
