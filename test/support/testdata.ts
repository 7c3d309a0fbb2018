import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Public fixtures that are kept beside the checkout, not in it. */
export const TESTDATA = join(import.meta.dirname, "../../../shared/testdata");
export const hasTestdata = existsSync(TESTDATA);
export const NO_TESTDATA = "../shared/testdata is absent";

export type SrcsetCase = { group: string; input: string; expected: string | null };
export type RobotsCase = { group: string; robots: string; agent: string; url: string; allowed: boolean; level: string };
export type ImageCase = { type: string; displayWidth: number; displayHeight: number; sharp: string };

const readJson = (name: string): unknown => JSON.parse(readFileSync(join(TESTDATA, name), "utf8"));

export const srcsetCases = () => readJson("srcset-cases.json") as SrcsetCase[];
export const robotsCases = () => readJson("robots-cases.json") as RobotsCase[];
export const imageCases = () => readJson("images/expected.json") as Record<string, ImageCase>;
export const imageBytes = (path: string): Buffer => readFileSync(join(TESTDATA, "images", path));
