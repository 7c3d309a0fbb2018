import type { RunEvent } from "../../index.ts";
import type { ReasonCounts } from "../../reasons.ts";
import { Bars } from "./bars.ts";
import { searchCounts } from "./event-lines.ts";
import { bytes, commonestFirst, duration, number, plural } from "./format.ts";
import { safe } from "./safe-text.ts";

export type Progress = {
  readonly count: (event: RunEvent) => void;
  /** Prints a line that stays, above the display. */
  readonly persist: (line: string) => void;
  readonly hide: (isHidden: boolean) => void;
  readonly stop: () => void;
};

const FRAME_MS = 200;
/** Speed is taken over this many frames, so that it shows the present and not the whole run. */
const SPEED_FRAMES = 25;

export async function startProgress(terminal: NodeJS.WriteStream): Promise<Progress> {
  const { createLogUpdate } = await import("log-update");
  // A hidden cursor would stay hidden after a kill.
  const display = createLogUpdate(terminal, { showCursor: true });
  const meter = new Meter();
  const bars = new Bars();
  let isHidden = false;
  const timer = setInterval(() => meter.running && !isHidden && display(meter.frame()), FRAME_MS).unref();
  return {
    count(event) {
      if (event.event !== "transfers") meter.count(event);
      else if (!isHidden) display(bars.frame(event, terminal));
    },
    persist(line) {
      // The display's own persist() breaks long lines, and with them the URLs that one wants to copy.
      display.clear();
      terminal.write(`${line}\n`);
    },
    hide(wanted) {
      isHidden = wanted;
      display.clear();
    },
    stop() {
      clearInterval(timer);
      display.clear();
    },
  };
}

class Meter {
  running = false;
  readonly #began = performance.now();
  readonly #samples = [{ at: this.#began, bytes: 0 }];
  readonly #missed: Record<"skipped" | "failed", ReasonCounts> = { skipped: {}, failed: {} };
  #pages = 0;
  #saved = 0;
  #bytes = 0;
  #duplicates = 0;
  #waiting = { for: "", until: 0 };
  #search: Extract<RunEvent, { event: "search" }> | undefined;

  count(event: RunEvent): void {
    if (event.event === "start") [this.running, this.#search] = [event.command !== "mirror", undefined];
    if (event.event === "search") this.#search = { page: this.#search?.page, ...event };
    if (event.event === "page") this.#pages++;
    if (event.event === "duplicate") this.#duplicates++;
    if (event.event === "replaced") this.#saved = Math.max(0, this.#saved - 1);
    if (event.event === "waiting") this.#waiting = { for: event.for, until: Date.parse(event.until) };
    if (event.event === "saved") {
      this.#saved++;
      this.#bytes += event.bytes;
    }
    if (event.event === "skipped" || event.event === "failed") {
      const counts = this.#missed[event.event];
      counts[event.reason] = (counts[event.reason] ?? 0) + 1;
    }
  }

  frame(): string {
    const now = { at: performance.now(), bytes: this.#bytes };
    const [then = now] = this.#samples;
    if (this.#samples.push(now) > SPEED_FRAMES) this.#samples.shift();
    const totals = [
      plural(this.#pages, "page"),
      `${number(this.#saved)} saved (${bytes(this.#bytes)})`,
      ...(this.#duplicates > 0 ? [plural(this.#duplicates, "duplicate")] : []),
      `${bytes(((now.bytes - then.bytes) / (now.at - then.at)) * 1000)}/s`,
      duration((now.at - this.#began) / 1000),
    ];
    const lines = [totals.join(" · ")];
    if (this.#search) {
      const { operation, page = "" } = this.#search;
      lines.unshift(
        safe(operation === "saving" ? operation : `${operation} ${page}`).slice(0, 200),
        searchCounts(this.#search),
      );
    }
    for (const [heading, counts] of Object.entries(this.#missed)) {
      const parts = commonestFirst(counts).map(([reason, count]) => `${number(count)} ${reason}`);
      if (parts.length > 0) lines.push(`${heading}: ${parts.join(", ")}`);
    }
    const wait = this.#waiting.until - Date.now();
    if (wait > 0)
      lines.push(
        `waiting ${duration(wait / 1000)} for ${safe(this.#waiting.for)}, until ${new Date(this.#waiting.until).toLocaleString()}`,
      );
    return lines.join("\n");
  }
}
