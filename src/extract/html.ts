import { Parser } from "htmlparser2";
import type { ElementRecord } from "./types.ts";

const WHOLE_TEXT = new Set(["script", "style"]);
const LABELLED = new Set(["a", "title", "figcaption", "time"]);
const LABEL_LENGTH = 400;

export function parseHtml(html: string): ElementRecord[] {
  const records: ElementRecord[] = [];
  const open: number[] = [];
  const labelled: ElementRecord[] = [];
  new Parser({
    onopentag(tag, attrs) {
      const record = { tag, attrs, parent: open.at(-1) ?? -1 };
      open.push(records.push(record) - 1);
      if (WHOLE_TEXT.has(tag) || LABELLED.has(tag)) labelled.push(record);
    },
    ontext(text) {
      for (const record of labelled.slice(-2)) {
        const before = record.text ?? "";
        if (record === labelled.at(-1) && WHOLE_TEXT.has(record.tag)) record.text = before + text;
        else if (before.length < LABEL_LENGTH) record.text = before + text.replace(/\s+/g, " ").slice(0, LABEL_LENGTH);
      }
    },
    onclosetag() {
      if (records[open.pop() ?? -1] === labelled.at(-1)) labelled.pop();
    },
  }).end(html);
  return records;
}
