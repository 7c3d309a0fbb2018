import { readTags } from "./tags.ts";
import type { ElementRecord } from "./types.ts";

const WHOLE_TEXT = new Set(["script", "style"]);
const LABELLED = new Set(["a", "title", "figcaption", "time"]);
const LABEL_LENGTH = 400;

export function parseHtml(html: string): ElementRecord[] {
  const records: ElementRecord[] = [];
  const open: number[] = [];
  const labelled: ElementRecord[] = [];
  readTags(html, {
    open(tag, attrs) {
      const record = { tag, attrs, parent: open.at(-1) ?? -1, text: undefined };
      open.push(records.push(record) - 1);
      if (WHOLE_TEXT.has(tag) || LABELLED.has(tag)) labelled.push(record);
    },
    text(text) {
      const innermost = labelled.at(-1);
      if (!innermost) return;
      if (WHOLE_TEXT.has(innermost.tag)) return void (innermost.text = (innermost.text ?? "") + text);
      addToLabel(innermost, text);
      if (labelled.length > 1) addToLabel(labelled.at(-2)!, text);
    },
    close() {
      if (records[open.pop() ?? -1] === labelled.at(-1)) labelled.pop();
    },
  });
  return records;
}

function addToLabel(record: ElementRecord, text: string): void {
  const before = record.text ?? "";
  if (before.length < LABEL_LENGTH) record.text = before + text.replace(/\s+/g, " ").slice(0, LABEL_LENGTH);
}
