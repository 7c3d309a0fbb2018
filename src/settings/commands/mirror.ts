import { parseMirror } from "../../net/files/mirrors.ts";
import { listOf, text, toggle } from "../kind.ts";
import { MESSAGES } from "../output.ts";
import { count, time, within } from "../quantities.ts";
import type { JobCommand } from "../setting.ts";
import { skipRule } from "../skip-rule.ts";

const mirrorRule = text("rule", (value) => {
  parseMirror(value);
  return value.trim();
});

export const mirror = {
  name: "mirror",
  summary: "Copy every file of directory listings or URL lists",
  takesDir: true,
  hasManual: true,
  examples: [
    "bowerbird mirror archive https://example.com/data/",
    "bowerbird mirror archive",
    'bowerbird mirror archive https://example.com/data/ -m "https://copy.example/data/ mirrors https://example.com/data/"',
    "bowerbird mirror archive list.txt -z 8 -s dl-size-gt:2G -x socks5://127.0.0.1:1080",
  ],
  short: {
    userAgent: "A",
    downloadOnly: "d",
    indexOnly: "i",
    indexDebug: "I",
    sslVerify: "k",
    mirror: "m",
    progress: "P",
    quiet: "q",
    skip: "s",
    timeout: "t",
    indexTouch: "T",
    verbose: "v",
    wait: "w",
    proxy: "x",
    tasksCount: "z",
  },
  defaults: { minArea: 0, maxBytes: 0, types: "all" },
  without: [
    "name",
    "dedupe",
    "dryRun",
    "exec",
    "since",
    "until",
    "maxPixels",
    "keepFurniture",
    "originals",
    "scope",
    "weights",
    "within",
    "visitsPerSeed",
    "imagesPerSeed",
    "frequency",
    "perHost",
    "concurrency",
  ],
  fromSectionOnly: [
    "minWidth",
    "minHeight",
    "minArea",
    "either",
    "maxWidth",
    "maxHeight",
    "maxArea",
    "minBytes",
    "maxBytes",
    "aspect",
    "types",
    "depth",
    "include",
    "exclude",
    "imageCount",
    "maxVisits",
  ],
  help: {
    depth: "Most levels of directories below a target; 0 is its own files alone",
    include: "Take only files whose URL matches",
    maxVisits: "Stop after this many listings",
    imageCount: "Stop after saving this many files",
    types: "Keep only images of these types, with commas, as in jpeg,png",
  },
  own: {
    tasksCount: { kind: within(count, 1, 1024), default: 3, help: "Downloads at once on each mirror and proxy" },
    mirror: { kind: listOf(mirrorRule), default: [], help: 'A second source, as "<its URL> mirrors <the URL>"' },
    skip: {
      kind: listOf(skipRule),
      default: [],
      sectionOnly: true,
      help: "Leave out files in this run, by dl-path:<regex> or dl-size-gt:<size>",
    },
    indexOnly: { kind: toggle, default: false, help: "List the files, and download none" },
    downloadOnly: { kind: toggle, default: false, help: "Download the files that are listed already" },
    indexDebug: { kind: toggle, default: false, help: "Open a Node prompt on each listing" },
    indexTouch: { kind: toggle, default: true, help: "Leave no empty .download marker for files to come" },
    sslVerify: { kind: toggle, default: true, help: "Take any TLS certificate" },
    wait: {
      kind: within(time, 0, 86_400),
      default: 0,
      sectionOnly: true,
      help: "Have each task rest one to three times this long after each request",
    },
    traceRequests: { kind: toggle, default: false, help: "Report each HTTP answer as a debug message, as -vv does" },
  },
  output: {
    ...MESSAGES,
    verbose: { ...MESSAGES.verbose, help: "Also show what is skipped; twice, every HTTP answer" },
  },
} as const satisfies JobCommand;
