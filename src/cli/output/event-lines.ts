import type { RunEvent } from "../../index.ts";
import { REASONS } from "../../reasons.ts";
import { bytes, duration, number, plural } from "./format.ts";
import type { Level } from "./log.ts";

/** A range can make thousands of seeds. The rest go to the log. */
const SEEDS_SHOWN = 10;

export function searchCounts(search: Extract<RunEvent, { event: "search" }>): string {
  const { searched, total, direct, embedded, secondsLeft } = search;
  const counts = `${number(searched)} of ${plural(total, "page")} · ${number(direct)} direct · ${number(embedded)} embedded`;
  return secondsLeft === undefined ? counts : `${counts} · about ${duration(secondsLeft)} left`;
}

export function describeEvent(event: RunEvent, isDry = false): [Level, string][] {
  switch (event.event) {
    case "start": {
      const more = event.seeds.length - SEEDS_SHOWN;
      return [
        ...event.seeds.map(({ url, scope }, index): [Level, string] => [
          index < SEEDS_SHOWN ? "info" : "verbose",
          `Scope of ${url}: ${scope}`,
        ]),
        [
          "info",
          `${more > 0 ? `And ${plural(more, "more target")}. ` : ""}${isDry ? "Dry run for" : "Saving to"} ${event.dir}`,
        ],
      ];
    }
    case "page": {
      const found = `${plural(event.pictures, "picture")}, ${plural(event.links, "link")}`;
      return [["step", `page ${event.url} (${found}${event.rendered ? ", rendered" : ""})`]];
    }
    case "saved":
      return [
        ["step", `saved ${event.path} (${event.width}×${event.height}, ${bytes(event.bytes)}) from ${event.url}`],
      ];
    case "replaced":
      return [["step", `replaced ${event.path} with ${event.by}`]];
    case "duplicate":
      return [["verbose", `duplicate ${event.url} is already in ${event.path}`]];
    case "skipped":
    case "failed": {
      const { means, flag }: { means: string; flag?: string } = REASONS[event.reason];
      const why = event.detail || means;
      const line = `${event.event} ${event.url}: ${why}${flag && !why.includes("--") ? ` (${flag})` : ""}`;
      return [[event.event === "failed" ? "warn" : "verbose", line]];
    }
    case "waiting":
      return [["step", `waiting for ${event.for} until ${event.until}`]];
    case "search":
      if (event.operation === "searching" && event.page === undefined) return [];
      return [
        [
          "step",
          `${event.operation}${event.page ? ` ${event.page}` : ""}: ${searchCounts(event)} · ${duration(event.seconds)}`,
        ],
      ];
    case "note":
      return [[event.level, event.message]];
    case "listed":
      return [["step", `listed ${event.url} (${plural(event.files, "file")}, ${plural(event.directories, "folder")})`]];
    case "downloaded":
      return [["step", `saved ${event.path} (${bytes(event.bytes)})`]];
    case "unchanged":
      return [["verbose", `unchanged ${event.path}`]];
    case "transfers":
    case "done":
      return [];
  }
}
