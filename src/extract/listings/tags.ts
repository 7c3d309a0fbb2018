import { Tokenizer } from "htmlparser2";

export type TagVisitor = {
  open(name: string, attributes: ReadonlyMap<string, string>): void;
  close(name: string): void;
  text(text: string): void;
};

/** Tags as they are written, in lower case. With no tree to keep, time is linear however they nest. */
export function walkTags(source: string, mode: "html" | "xml", visitor: TagVisitor): void {
  const nameAt = (start: number, end: number) => source.slice(start, end).toLowerCase();
  let [tag, attribute, value] = ["", "", ""];
  let attributes = new Map<string, string>();
  const open = () => visitor.open(tag, attributes);
  const ignore = () => {};
  const tokenizer = new Tokenizer(
    { xmlMode: mode === "xml" },
    {
      onopentagname: (start, end) => void ([tag, attributes] = [nameAt(start, end), new Map()]),
      onattribname: (start, end) => void ([attribute, value] = [nameAt(start, end), ""]),
      onattribdata: (start, end) => void (value += source.slice(start, end)),
      onattribentity: (codePoint) => void (value += String.fromCodePoint(codePoint)),
      onattribend: () => void attributes.getOrInsert(attribute, value),
      onopentagend: open,
      onselfclosingtag: open,
      onclosetag: (start, end) => visitor.close(nameAt(start, end)),
      ontext: (start, end) => visitor.text(source.slice(start, end)),
      ontextentity: (codePoint) => visitor.text(String.fromCodePoint(codePoint)),
      oncdata: (start, end, closing) => visitor.text(source.slice(start, end - closing)),
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(source);
  tokenizer.end();
}
