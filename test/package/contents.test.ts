import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { ROOT } from "../../scripts/run.ts";
import { expectMainJob, expectTypes, newProject } from "./consumer.ts";

test("the shipped files and the declared dependencies are enough for the main job, with types", async () => {
  const project = newProject();
  const installed = join(project, "node_modules/bowerbird");
  for (const path of ["package.json", "dist"]) cpSync(join(ROOT, path), join(installed, path), { recursive: true });
  for (const name of Object.keys(manifest.dependencies)) {
    mkdirSync(dirname(join(project, "node_modules", name)), { recursive: true });
    symlinkSync(join(ROOT, "node_modules", name), join(project, "node_modules", name), "junction");
  }

  await expectTypes(project);
  await expectMainJob(project, [process.execPath, join(installed, manifest.bin.bowerbird)]);
});

test("the lockfile ties nobody to a registry", () => {
  expect(readFileSync(join(ROOT, "package-lock.json"), "utf8")).not.toContain('"resolved"');
});
