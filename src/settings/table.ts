import { CLUSTER, folderOrBucket } from "./cluster.ts";
import { commandLine } from "./command-line.ts";
import { choice, listOf, toggle } from "./kind.ts";
import { date } from "./period.ts";
import { aspect, imageTypes, nameTemplate, originalRule, PLACEHOLDERS, RASTER_TYPES } from "./picture-kinds.ts";
import { area, count, length, rate, size, time, within } from "./quantities.ts";
import { selector } from "./selector.ts";
import type { SettingTable } from "./setting.ts";
import { headers, path, pattern, program, proxy, userAgent } from "./text-kinds.ts";
import { VERSION } from "./version.ts";

const FILES = {
  dir: { kind: folderOrBucket, default: "./bowerbird-images", help: "Folder for the pictures" },
  cluster: CLUSTER,
  name: {
    kind: nameTemplate,
    default: "{site}/{page}/{name}.{ext}",
    help: `Path of each file in the folder, from ${PLACEHOLDERS.map((word) => `{${word}}`).join(" ")}`,
  },
  dedupe: {
    kind: choice("exact", "renditions", "similar", "none"),
    default: "renditions",
    help: "What counts as one picture: equal bytes, also other sizes of it, also look-alikes, or nothing",
  },
  dryRun: { kind: toggle, default: false, help: "List the URLs of the pictures that a run would add, and keep none" },
  exec: { kind: commandLine, help: "Run this for each saved file, with no shell; its path is {} or else comes last" },
} as const satisfies SettingTable;

const PICTURES = {
  minWidth: { kind: length, default: 0, aliases: ["width"], help: "Least width" },
  minHeight: { kind: length, default: 0, aliases: ["height"], help: "Least height" },
  minArea: {
    kind: area,
    default: 4096,
    defaultHelp: "4096 unless a least width or height is given",
    aliases: ["area"],
    help: "Least width × height, as in 40000 or 2MP",
  },
  either: { kind: toggle, default: false, help: "One of --min-width and --min-height is enough" },
  maxWidth: { kind: length, default: 0, help: "Greatest width" },
  maxHeight: { kind: length, default: 0, help: "Greatest height" },
  maxArea: { kind: area, default: 0, help: "Greatest width × height" },
  minBytes: { kind: size, default: 0, help: "Least file size, as in 20k" },
  maxBytes: { kind: size, default: "1GB", help: "Greatest file size" },
  maxPixels: { kind: area, default: 268_402_689, help: "Most pixels that are decoded to check a file" },
  aspect: {
    kind: aspect,
    default: "any",
    help: "landscape, portrait, square, a ratio such as 16:9 (within 2%), or a range such as 4:3-16:9 or 2:1-",
  },
  types: {
    kind: imageTypes,
    default: RASTER_TYPES,
    defaultHelp: "all but svg",
    help: `Types to keep, with commas: ${RASTER_TYPES.join(", ")}, svg or all`,
  },
  since: {
    kind: date,
    help: "Only pictures that their page dates to this year, month or day, or later, as in 2024-03",
  },
  until: { kind: date, help: "Only pictures dated up to the end of this one. Both leave out undated pictures" },
  keepFurniture: { kind: toggle, default: false, help: "Also keep logos, icons, avatars, sprites and adverts" },
  originals: {
    kind: listOf(originalRule),
    default: [],
    configOnly: true,
    help: "Rules that turn a thumbnail's URL into a guess at its original, each a match and a replace",
  },
} as const satisfies SettingTable;

const PAGES = {
  scope: {
    kind: choice("auto", "host", "domain", "any"),
    default: "auto",
    help: "Pages to follow: the target and what lies below it, its host, its domain, or any",
  },
  depth: {
    kind: count,
    defaultHelp: "no limit",
    help: "Most links between a target and a page; 0 is the target alone",
  },
  include: { kind: listOf(pattern), default: [], help: "Follow only links whose URL matches" },
  exclude: { kind: listOf(pattern), default: [], help: "Leave out URLs that match" },
  weights: { kind: path("file"), help: "A file of patterns with weights: heavier URLs come sooner, and 0 never" },
  sitemap: { kind: toggle, default: false, commands: ["crawl", "wander"], help: "Also read the site's sitemaps" },
} as const satisfies SettingTable;

const BROWSER = {
  render: {
    kind: choice("auto", "always", "never"),
    default: "auto",
    perHost: true,
    help: "When to open a page in the browser",
  },
  click: { kind: listOf(selector), default: [], perHost: true, help: "A further control to press on each page" },
  within: { kind: selector, perHost: true, help: "Look only inside this part of each page" },
  browser: { kind: program, defaultHelp: "the best one installed", help: "Chromium, Chrome or Edge, by path or name" },
  sandbox: { kind: toggle, default: true, help: "Run the browser without its sandbox" },
} as const satisfies SettingTable;

const LIMITS = {
  maxVisits: { kind: count, default: 0, help: "Stop after this many pages" },
  imageCount: { kind: count, default: 0, help: "Stop after saving this many pictures" },
  visitsPerSeed: { kind: count, default: 0, help: "Most pages for each target" },
  imagesPerSeed: { kind: count, default: 0, help: "Most pictures for each target" },
  timelimit: { kind: time, default: 0, help: "Stop after this long, as in 90, 10m or 2h" },
  maxErrors: { kind: count, default: 0, help: "Stop after this many failures in a row" },
  maxPageBytes: { kind: size, default: "50MB", help: "Greatest size of a page" },
} as const satisfies SettingTable;

/** Node's timers fire at once when asked to wait more than about 24 days. */
const LONGEST_TIMER = 24 * 86_400;

const PACE = {
  frequency: {
    kind: within(time, 0, LONGEST_TIMER),
    default: 0.25,
    perHost: true,
    help: "Seconds between pages of one host",
  },
  perHost: { kind: within(count, 1, 1024), default: 6, perHost: true, help: "Requests at once to one host" },
  concurrency: { kind: within(count, 0, 1024), default: 0, defaultHelp: "from the machine", help: "Pages at once" },
  timeout: {
    kind: within(time, 0.001, LONGEST_TIMER),
    default: "30s",
    help: "Give up on a request after this long without progress",
  },
  retries: { kind: count, default: 3, help: "Further tries after a failure that may pass" },
  limitRate: { kind: rate, default: 0, help: "Most bytes a second over all transfers, as in 500k" },
} as const satisfies SettingTable;

const ACCESS = {
  userAgent: { kind: userAgent, default: `bowerbird/${VERSION}`, perHost: true, help: "The User-Agent to send" },
  header: { kind: headers, default: [], perHost: true, help: 'A "Name: value" to send to the target\'s site' },
  cookies: { kind: path("file"), help: "A browser's cookies.txt" },
  profile: { kind: path("file"), help: "A sign-in stored by bowerbird login" },
  proxy: {
    kind: listOf(proxy),
    default: [],
    help: 'An http, https, socks4 or socks5 proxy, as in "socks5://user:password@host:1080 tasks-count=4"',
  },
  allowPrivate: { kind: toggle, default: false, help: "Reach private and loopback addresses that no target names" },
  ignoreRobots: {
    kind: toggle,
    default: false,
    perHost: true,
    help: "Disregard robots.txt, and refusals in headers and meta tags",
  },
} as const satisfies SettingTable;

/** The settings that commands share, under their headings in help. The key `minWidth` gives the flag `--min-width`. */
export const GROUPS: Readonly<Record<string, SettingTable>> = {
  Files: FILES,
  "Which pictures": PICTURES,
  "Which pages": PAGES,
  Browser: BROWSER,
  "Limits (0 is none)": LIMITS,
  Pace: PACE,
  Access: ACCESS,
};

export const SETTINGS = { ...FILES, ...PICTURES, ...PAGES, ...BROWSER, ...LIMITS, ...PACE, ...ACCESS };
