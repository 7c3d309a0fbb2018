import { unescape } from "node:querystring";
import type { RunEvent } from "../../index.ts";
import { bytes, duration, number, plural } from "./format.ts";
import { safe } from "./safe-text.ts";

type Transfers = Extract<RunEvent, { event: "transfers" }>;

const BAR_WIDTH = 16;
/** Speed is taken over this many reports. */
const SPEED_REPORTS = 10;

/** A mirror's progress: a bar for each transfer, one for all downloads and one for indexing. */
export class Bars {
  readonly #samples = [{ at: performance.now(), received: 0 }];

  frame(
    { active, files, directories, received }: Transfers,
    { columns, rows }: { columns: number; rows: number },
  ): string {
    const now = { at: performance.now(), received };
    const [then = now] = this.#samples;
    if (this.#samples.push(now) > SPEED_REPORTS) this.#samples.shift();
    const speed = ((received - then.received) / (now.at - then.at)) * 1000;
    // Some listings show no sizes.
    const knowsSizes = files.totalBytes > files.bytes;
    const left = speed > 0 && knowsSizes ? `, ${duration((files.totalBytes - files.bytes) / speed)} left` : "";
    const shown = active.slice(0, Math.max(1, (rows || 24) - 5));
    const lines = [
      ...shown.map(({ url, route, bytes: done, total }) => {
        const name = unescape(url.slice(url.lastIndexOf("/") + 1));
        return `    ${bar(done, total ?? 0)} ${bytes(done)}/${total === undefined ? "?" : bytes(total)} ${safe(`${name} from ${route}`)}`;
      }),
      ...(active.length > shown.length ? [`    and ${number(active.length - shown.length)} more`] : []),
      `dl  ${knowsSizes ? bar(files.bytes, files.totalBytes) : bar(files.done, files.total)} ${counts(files, "file")}, ${bytes(files.bytes)}${knowsSizes ? `/${bytes(files.totalBytes)}` : ""}, ${bytes(speed)}/s${left}`,
      `idx ${bar(directories.done, directories.total)} ${counts(directories, "listing")}`,
    ];
    return lines.map((line) => line.slice(0, (columns || 80) - 1)).join("\n");
  }
}

function counts({ done, total, errors }: Transfers["directories"], noun: string): string {
  return `${number(done)}/${plural(total, noun)}${errors > 0 ? `, ${plural(errors, "error")}` : ""}`;
}

function bar(done: number, total: number): string {
  const filled = total > 0 ? Math.min(BAR_WIDTH, Math.floor((done / total) * BAR_WIDTH)) : 0;
  return `[${"#".repeat(filled).padEnd(BAR_WIDTH, "-")}]`;
}
