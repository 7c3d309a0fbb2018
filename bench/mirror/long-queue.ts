import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { bowerbird, launch, MAIN, scratch } from "./contenders.ts";
import type { Workload } from "./workload.ts";

const PER_FOLDER = 1000;
const SHORT_QUEUE = 10_000;
const TIMED_FILES = 8000;
const BODY = Buffer.alloc(1000, "x");

export const longQueue: Workload = async function* ({ scale }) {
  const files = Math.max(SHORT_QUEUE, 2_000_000 * scale);
  const short = await measure(SHORT_QUEUE);
  const { megabytes, perSecond, startSeconds } = await measure(files);
  const queued = `${files.toLocaleString("en")} files queued`;
  const pace = perSecond / short.perSecond;
  yield { what: `Peak memory, ${queued}`, result: `${megabytes.toFixed(0)} MB`, goal: "300 MB", met: megabytes < 300 };
  const result = `${pace.toFixed(2)}× (${perSecond.toFixed(0)} against ${short.perSecond.toFixed(0)})`;
  yield { what: `Files a second, ${queued} against 10,000`, result, goal: "1×, within a tenth", met: pace >= 0.9 };
  yield { what: "A resume's first file", result: `${startSeconds.toFixed(2)} s`, goal: "2 s", met: startSeconds < 2 };
};

/** Indexes a made-up tree, and then resumes until enough files have been asked for. */
async function measure(files: number) {
  const askedAt: number[] = [];
  let onEnough = () => {};
  await using server = createServer(({ url = "" }, response) => {
    if (url.endsWith("/")) return response.setHeader("content-type", "text/html").end(listingOf(url, files));
    if (!url.endsWith(".bin")) return response.writeHead(404).end();
    if (askedAt.push(performance.now()) === TIMED_FILES) onEnough();
    return response.setHeader("last-modified", "Wed, 04 Mar 2020 17:06:00 GMT").end(BODY);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  using dir = scratch();

  const indexing = await peakMegabytes(launch(bowerbird(8, "-i", "-T")(dir.path, url)));
  const start = performance.now();
  const resumed = launch([process.execPath, MAIN, "mirror", dir.path, "-z", "8", "-q", "-T"]);
  onEnough = () => resumed.kill("SIGINT");
  const megabytes = Math.max(indexing, await peakMegabytes(resumed));
  const [first, last] = [askedAt[0], askedAt[TIMED_FILES - 1]];
  if (!first || !last) throw new Error(`The resumed run ended after ${askedAt.length} files.`);
  return { megabytes, perSecond: (TIMED_FILES * 1000) / (last - first), startSeconds: (first - start) / 1000 };
}

function listingOf(path: string, files: number): string {
  const names = Array.from({ length: path === "/" ? files / PER_FOLDER : PER_FOLDER }, (_, index) =>
    path === "/" ? `set-${index}/` : `${path.slice(1, -1)}-${index}.bin`,
  );
  const rows = names.map(
    (name) => `<a href="${name}">${name}</a>  04-Mar-2020 17:06  ${path === "/" ? "-" : BODY.length}`,
  );
  return `<title>Index of ${path}</title><pre>${rows.join("\n")}</pre>`;
}

/** Linux keeps the peak itself, so looking now and then misses only the last moment. */
async function peakMegabytes(child: ReturnType<typeof launch>): Promise<number> {
  let peak = 0;
  using _timer = setInterval(() => {
    const kibibytes = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1];
    peak = Math.max(peak, (Number(kibibytes ?? 0) * 1024) / 1e6);
  }, 50);
  await once(child, "exit");
  return peak;
}
