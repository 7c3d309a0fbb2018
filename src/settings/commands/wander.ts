import { balance } from "../balance.ts";
import { listOf, text, toggle } from "../kind.ts";
import { OUTPUT } from "../output.ts";
import { count, time, within } from "../quantities.ts";
import type { JobCommand } from "../setting.ts";
import { path } from "../text-kinds.ts";

const YEAR = 365 * 86_400;

const word = text("seed");

export const wander = {
  name: "wander",
  summary: "Walk the web at random, and save a picture now and then",
  examples: [
    "bowerbird wander -i seeds/wander.txt --dir ~/Pictures/random --daily 10",
    "bowerbird wander -i seeds/wander.txt --weights seeds/weights.tab --block-hosts seeds/blocked-hosts.txt",
    "bowerbird wander --wait 5 --random-wait --image-count 100 --timelimit 2h https://example.com",
  ],
  short: { dir: "o", inputFile: "i", daily: "D", wait: "w", randomWait: "r", frequency: "f", quiet: "q", verbose: "v" },
  defaults: { dir: ".", scope: "any", name: "{name}.{ext}", maxErrors: 5 },
  hasManual: true,
  own: {
    inputFile: {
      kind: listOf(path("file", (value) => value !== "-")),
      default: [],
      help: "A file of targets, each with a weight or none",
    },
    daily: { kind: count, default: 0, defaultHelp: "96 without --wait", help: "Pictures a day; overrides --wait" },
    wait: { kind: within(time, 0, YEAR), aliases: ["w"], sectionOnly: true, help: "Sleep after every page or image" },
    randomWait: { kind: toggle, default: false, help: "Vary each sleep from half to one and a half times its length" },
    exponential: {
      kind: toggle,
      default: true,
      opposite: "noexponential",
      help: "Do not double the sleep after each failure in a row",
    },
    balance: {
      kind: balance,
      default: "log",
      defaultHelp: "log,4.61,9.21",
      help: "How the chance of an image grows with those waiting: linear, log or equal, then perhaps ,lower,upper",
    },
    randomSeed: {
      kind: { placeholder: "seed", input: "" as string | number, parse: (value) => word.parse(asText(value)) },
      help: "A number or word that makes the walk repeatable",
    },
    onlySeedHosts: { kind: toggle, default: false, help: "Visit pages only on the targets' hosts" },
    allowHosts: {
      kind: listOf(path("file")),
      default: [],
      help: "Visit pages only on these domains and the targets' hosts",
    },
    blockHosts: { kind: listOf(path("file")), default: [], help: "Ask nothing of these domains" },
    allowAdult: { kind: toggle, default: false, help: "Also take pages that label themselves adult" },
    keepUnreadable: { kind: toggle, default: false, help: "Save pages that could not be read, as --debug does" },
  },
  output: {
    ...OUTPUT,
    quiet: { ...OUTPUT.quiet, help: "Write nothing to the terminal" },
    debug: { ...OUTPUT.debug, help: "Also show what the walk decides, and save pages that could not be read" },
    logfile: { kind: text("file"), help: "Also append the messages to this file, relative to --dir" },
  },
} as const satisfies JobCommand;

function asText(value: unknown): unknown {
  return typeof value === "number" ? String(value) : value;
}
