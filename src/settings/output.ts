import { toggle } from "./kind.ts";
import type { SettingTable } from "./setting.ts";
import { path } from "./text-kinds.ts";

export const MESSAGES = {
  quiet: { kind: toggle, default: false, help: "Show only warnings and errors" },
  verbose: { kind: toggle, default: false, help: "Also show every URL that is skipped, and why" },
  debug: { kind: toggle, default: false, help: "Also show and log what the crawler decides along the way" },
  logfile: { kind: path("file"), help: "Also append the messages to this file" },
  timestamps: { kind: toggle, default: false, help: "Put the time before each message" },
  progress: { kind: toggle, default: true, help: "Print plain lines instead of live progress" },
  json: { kind: toggle, default: false, help: "Print each event as a line of JSON, instead of the summary" },
} as const satisfies SettingTable;

/** How the command line shows a run. The library has events and `view` instead, and no job stores these. */
export const OUTPUT = {
  ...MESSAGES,
  view: { kind: toggle, default: false, help: "Watch the pictures arrive in your browser, and look on until Ctrl-C" },
} as const satisfies SettingTable;

export type OutputSettings = {
  readonly [Key in keyof typeof OUTPUT]?: ReturnType<(typeof OUTPUT)[Key]["kind"]["parse"]>;
};
