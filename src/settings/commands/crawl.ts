import type { JobCommand } from "../setting.ts";

export const crawl = {
  name: "crawl",
  summary: "Save the pictures of a site, breadth first",
  examples: [
    "bowerbird example.com/gallery",
    "bowerbird -o photos --min-width 1200 --types jpeg,png https://example.com",
    "bowerbird -f 1 -m 10 seeds.txt",
    'bowerbird "https://example.com/scans/page[001-120].jpg"',
  ],
  short: { dir: "o", frequency: "f", maxVisits: "m", quiet: "q", verbose: "v" },
} as const satisfies JobCommand;
