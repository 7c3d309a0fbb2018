import { createDownloader } from "./downloader.ts";
import { readJob, readList } from "./job.ts";

const { target, dir } = readJob();
const downloader = createDownloader(dir);
downloader.add(await readList(target));
await downloader.finish();
