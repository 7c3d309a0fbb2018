import { toggle } from "./kind.ts";
import { count, within } from "./quantities.ts";
import type { SettingTable } from "./setting.ts";

export const USUAL_PORT = 7440;

export const VIEW = {
  port: {
    kind: within(count, 0, 65_535),
    defaultHelp: `${USUAL_PORT} if it is free`,
    help: "Port to listen on; 0 is any free one",
  },
  open: { kind: toggle, default: true, help: "Only print the address" },
} as const satisfies SettingTable;
