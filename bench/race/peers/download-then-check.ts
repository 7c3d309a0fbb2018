import { FILTER_MIN_WIDTH } from "../workloads/workload.ts";
import { createDownloader } from "./downloader.ts";
import { readJob, readList } from "./job.ts";

const { target, dir } = readJob();
const downloader = createDownloader(dir, FILTER_MIN_WIDTH);
downloader.add(await readList(target));
await downloader.finish();
