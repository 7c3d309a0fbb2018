import { readFile } from "node:fs/promises";
import { createDownloader } from "./downloader.ts";
import { readJob } from "./job.ts";

const { target, dir } = readJob();
const downloader = createDownloader(dir);
downloader.add((await readFile(target, "utf8")).trim().split("\n"));
await downloader.finish();
