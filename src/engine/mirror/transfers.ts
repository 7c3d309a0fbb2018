import type { EntryKind, EntryState } from "../../collection/entry-types.ts";
import type { Transfer } from "../events.ts";
import type { MirrorContext } from "./context.ts";

const REPORT_MS = 500;

/** Tells, twice a second, what is under way and how far the whole has come. */
export class Transfers implements Disposable {
  readonly #context: MirrorContext;
  readonly #active = new Map<string, Transfer>();
  readonly #timer = setInterval(() => void this.#report(), REPORT_MS).unref();
  #received = 0;

  constructor(context: MirrorContext) {
    this.#context = context;
  }

  /** `before` is what an earlier run had brought. */
  progress(transfer: Transfer, before: number): void {
    this.#received += Math.max(0, transfer.bytes - (this.#active.get(transfer.url)?.bytes ?? before));
    this.#active.set(transfer.url, transfer);
  }

  end(url: string): void {
    this.#active.delete(url);
  }

  [Symbol.dispose](): void {
    clearInterval(this.#timer);
  }

  async #report(): Promise<void> {
    const totals = await this.#context.entries.totals();
    const sum = (what: "count" | "bytes", kind: EntryKind, states: readonly EntryState[]): number =>
      totals.reduce((all, row) => all + (row.kind === kind && states.includes(row.state) ? row[what] : 0), 0);
    const wanted = ["todo", "progress", "ok", "error"] as const;
    const counts = (kind: EntryKind) => ({
      done: sum("count", kind, ["ok"]),
      errors: sum("count", kind, ["error"]),
      total: sum("count", kind, wanted),
    });
    const active = [...this.#active.values()];
    const bytes = active.reduce((all, transfer) => all + transfer.bytes, sum("bytes", "file", ["ok"]));
    this.#context.emit({
      event: "transfers",
      active,
      directories: counts("directory"),
      files: { ...counts("file"), bytes, totalBytes: Math.max(bytes, sum("bytes", "file", wanted)) },
      received: this.#received,
    });
  }
}
