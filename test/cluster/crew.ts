import { crawl, worker } from "../../dist/index.js";
import { newCluster } from "../support/back-end.ts";
import { filesIn, tempDir } from "../support/folder.ts";
import type { Options } from "../support/trial.ts";

/** An empty cluster and its folder, with workers in this process. */
export async function crew() {
  const [cluster, folder] = [(await newCluster())!, await tempDir()];
  const dir = folder.path;
  const start = (options: Options & { seeds: string[] }) =>
    crawl({ frequency: 0, render: "never", retries: 0, dir, cluster, ...options });
  return {
    cluster,
    dir,
    start,
    /** Runs a job with `helpers` more workers. None takes more than one page at a time, so that each gets some. */
    async run(options: Options & { seeds: string[] }, helpers = 2) {
      const parts = Array.from({ length: helpers }, () => worker({ cluster }));
      const [report, ...helped] = await Promise.all([start({ concurrency: 1, ...options }), ...parts]);
      return { report, helped };
    },
    hashes: async () => (await filesIn(dir)).map(({ sha256 }) => sha256).sort(),
    [Symbol.asyncDispose]: () => folder.remove(),
  };
}
