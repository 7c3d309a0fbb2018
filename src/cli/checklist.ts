import { on } from "node:events";
import { emitKeypressEvents, type Key } from "node:readline";
import { UsageError } from "../errors.ts";
import type { Choice } from "../index.ts";
import { safe } from "./output/safe-text.ts";

const KEYS = "↑↓ move · space tick · a all of this kind · n none of it · enter go on";
/** The heading, the keys, and the line that the cursor rests on. */
const OTHER_ROWS = 3;

export function requireTerminal(): void {
  if (process.stdin.isTTY && process.stderr.isTTY) return;
  throw new UsageError("--select needs a terminal. Choose with --include and --exclude instead.");
}

/** Lets the user tick a page's links and images. */
export async function checklist(choices: readonly Choice[], page: URL, signal: AbortSignal): Promise<Choice[]> {
  requireTerminal();
  if (choices.length === 0) return [];
  const { stdin, stderr } = process;
  const { createLogUpdate } = await import("log-update");
  const display = createLogUpdate(stderr, { showCursor: true });
  const list = new List(choices);
  const draw = (): void => {
    const lines = [list.heading(page), ...list.rows(Math.max(1, (stderr.rows || 24) - OTHER_ROWS)), KEYS];
    display(lines.map((line) => safe(line).slice(0, (stderr.columns || 80) - 1)).join("\n"));
  };

  emitKeypressEvents(stdin);
  stdin.setRawMode(true).resume();
  try {
    draw();
    for await (const [, key] of on(stdin, "keypress", { signal }) as AsyncIterable<[string, Key]>) {
      if (key.name === "return" || key.name === "enter") break;
      // In raw mode the terminal sends no signal of its own.
      if (key.ctrl && key.name === "c") process.emit("SIGINT");
      else list.press(key.name);
      draw();
    }
    return choices.filter((choice) => list.ticked.has(choice));
  } finally {
    stdin.setRawMode(false).pause();
    display.clear();
  }
}

class List {
  readonly ticked: Set<Choice>;
  readonly #choices: readonly Choice[];
  #at = 0;

  constructor(choices: readonly Choice[]) {
    this.#choices = choices;
    this.ticked = new Set(choices.filter(({ ticked }) => ticked));
  }

  press(key = ""): void {
    const current = this.#choices[this.#at]!;
    if (key === "space" && !this.ticked.delete(current)) this.ticked.add(current);
    for (const choice of this.#choices.filter(({ kind }) => kind === current.kind)) {
      if (key === "a") this.ticked.add(choice);
      if (key === "n") this.ticked.delete(choice);
    }
    const move = { up: -1, k: -1, down: 1, j: 1, pageup: -10, pagedown: 10, home: -Infinity, end: Infinity }[key] ?? 0;
    this.#at = Math.min(this.#choices.length - 1, Math.max(0, this.#at + move));
  }

  heading(page: URL): string {
    return `${this.ticked.size} of ${this.#choices.length} ticked on ${page.href}`;
  }

  rows(height: number): string[] {
    const top = Math.max(0, Math.min(this.#at - Math.floor(height / 2), this.#choices.length - height));
    return this.#choices.slice(top, top + height).map((choice, index) => {
      const marks = `${top + index === this.#at ? ">" : " "} [${this.ticked.has(choice) ? "x" : " "}]`;
      return `${marks} ${choice.kind === "link" ? "search" : "add   "} ${choice.url.slice(0, 500)}  ${choice.text}`;
    });
  }
}
