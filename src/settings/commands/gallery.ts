import { toggle } from "../kind.ts";
import { size, time, within } from "../quantities.ts";
import type { JobCommand } from "../setting.ts";

export const gallery = {
  name: "gallery",
  summary: "Save the galleries that a thumbnail post links to",
  examples: [
    "bowerbird gallery https://example.com/todays-galleries",
    "bowerbird gallery --select https://example.com/todays-galleries",
    "bowerbird gallery --show --pause 3 --min-embedded-bytes 40k https://example.com/todays-galleries",
    'bowerbird gallery "https://example.com/sets/[01-12]/index.html"',
  ],
  short: { dir: "o", frequency: "f", maxVisits: "m", quiet: "q", verbose: "v" },
  defaults: { scope: "any", name: "{site}/{page}/{index}-{name}.{ext}" },
  own: {
    minEmbeddedBytes: { kind: size, default: "10KB", help: "Least file size of an image that no link leads to" },
    select: { kind: toggle, default: false, help: "Tick the first page's links and images in the terminal" },
    show: { kind: toggle, default: false, help: "Display each page in a browser window as it is searched" },
    pause: { kind: within(time, 0, 86_400), default: "1s", help: "How long --show stays on each page" },
  },
} as const satisfies JobCommand;
