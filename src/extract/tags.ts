import { Parser } from "htmlparser2";
import { MAX_ELEMENTS } from "./limits.ts";

export type TagHandlers = {
  open(name: string, attrs: Record<string, string>): void;
  text(text: string): void;
  close(name: string): void;
};

const MAX_OPEN = 256;
const KEPT_OPEN = 64;

/**
 * Reads HTML or XML in linear time. htmlparser2 pays for every open element at each tag, so where they nest too deep
 * a fresh parser takes over with only the innermost. The others are then never closed.
 */
export function readTags(markup: string, handlers: TagHandlers, xmlMode = false): void {
  let rest: string | undefined = markup;
  let open: string[] = [];
  let count = 0;
  while (rest !== undefined) {
    const text: string = rest;
    const reopening = open.slice(-KEPT_OPEN).reduce((tags, name) => `${tags}<${name}>`, "");
    let isReopening = true;
    [rest, open] = [undefined, []];
    const parser: Parser = new Parser(
      {
        onopentag(name, attrs, isImplied) {
          // A name is written again at each handover, so a very long one would cost more than linear time.
          open.push(name.length > 100 ? "unknown" : name);
          if (isReopening) return;
          handlers.open(name, attrs);
          // One past the limit, so that a reader can tell that there was more.
          if (++count > MAX_ELEMENTS) return parser.pause();
          if (open.length <= MAX_OPEN || isImplied) return;
          rest = text.slice(parser.endIndex + 1 - reopening.length);
          parser.pause();
        },
        ontext: (chunk) => handlers.text(chunk),
        onclosetag(name) {
          // A tag that the end of the text cuts off is closed without having been opened.
          if (open.pop() !== undefined && !isReopening) handlers.close(name);
        },
      },
      { xmlMode },
    );
    parser.write(reopening);
    isReopening = false;
    parser.end(text);
  }
}
