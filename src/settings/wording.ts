/** `minWidth` → `min-width`. */
export function kebabCase(key: string): string {
  return key.replaceAll(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** A value as it should appear in a one-line message. */
export function quote(value: unknown): string {
  const text = typeof value === "number" ? String(value) : (JSON.stringify(value, plain) ?? typeof value);
  const readable = typeof value === "string" ? text.replaceAll("\\\\", "\\") : text;
  return readable.length > 120 ? `${readable.slice(0, 118)}…"` : readable;
}

function plain(_key: string, value: unknown): unknown {
  return typeof value === "bigint" ? String(value) : value;
}

/** `a, b or c`. */
export function oneOf(words: readonly string[]): string {
  return words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} or ${words.at(-1)}`;
}

/** The known word that `typed` is most likely a slip for. */
export function nearest(typed: string, known: Iterable<string>): string | undefined {
  const bare = (word: string) => word.toLowerCase().replaceAll(/[-_ ]/g, "");
  const wanted = bare(typed).slice(0, 64);
  let best: string | undefined;
  let least = Math.min(3, Math.ceil(wanted.length / 3)) + 1;
  for (const word of known) {
    const edits = editDistance(wanted, bare(word));
    if (edits < least) [best, least] = [word, edits];
  }
  return best;
}

/** Counts two swapped letters as one edit, as that is the commonest slip. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  const at = (i: number, j: number) => rows[i]?.[j] ?? Infinity;
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    rows.push(row);
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? at(i - 2, j - 2) + 1 : Infinity;
      const replaced = at(i - 1, j - 1) + (a[i - 1] === b[j - 1] ? 0 : 1);
      row.push(Math.min(at(i - 1, j) + 1, at(i, j - 1) + 1, replaced, swapped));
    }
  }
  return at(a.length, b.length);
}
