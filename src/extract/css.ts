import { tokenize, tokenTypes } from "css-tree/tokenizer";
import { string, url } from "css-tree/utils";
import { MAX_LISTED } from "./limits.ts";

/** One picture of a declaration: a single URL, or the members of an image-set() with their densities. */
export type CssImage = { readonly selector: string; readonly options: { url: string; density: number }[] };

export type CssFindings = { readonly images: CssImage[]; readonly imports: string[] };

const NO_PICTURE = /^(?:src|cursor|behavior|filter|clip-path|(?:-webkit-)?mask(?:-image)?|list-style(?:-image)?)$/i;

/** Reads a sheet, or the declarations of a style attribute. */
export function readCss(css: string): CssFindings {
  const found: CssFindings = { images: [], imports: [] };
  if (!/url\(|image-set\(|@import/i.test(css)) return found;
  const selectors: string[] = [];
  const calls: string[] = [];
  let statementStart = 0;
  let property = "";
  let taken = 0;
  let set: CssImage | undefined;

  const take = (reference: string): void => {
    if (taken++ > MAX_LISTED) return;
    if (property === "@import") found.imports.push(reference);
    else if (set) set.options.push({ url: reference, density: 1 });
    else if (!NO_PICTURE.test(property) && !property.startsWith("@")) {
      found.images.push({ selector: selectors.at(-1) ?? "", options: [{ url: reference, density: 1 }] });
    }
  };

  tokenize(css, (type, start, end) => {
    const text = css.slice(start, end);
    if (
      type === tokenTypes.LeftCurlyBracket ||
      type === tokenTypes.RightCurlyBracket ||
      type === tokenTypes.Semicolon
    ) {
      if (type === tokenTypes.LeftCurlyBracket) selectors.push(css.slice(statementStart, start).trim());
      if (type === tokenTypes.RightCurlyBracket) selectors.pop();
      [statementStart, property, set, calls.length] = [end, "", undefined, 0];
    } else if (type === tokenTypes.Comment && property === "") {
      statementStart = end;
    } else if (type === tokenTypes.Ident || type === tokenTypes.AtKeyword) {
      property ||= text.toLowerCase();
    } else if (type === tokenTypes.Function || type === tokenTypes.LeftParenthesis) {
      calls.push(text.toLowerCase());
      if (/image-set\($/i.test(text)) found.images.push((set = { selector: selectors.at(-1) ?? "", options: [] }));
    } else if (type === tokenTypes.RightParenthesis) {
      if (calls.pop()?.endsWith("image-set(")) set = undefined;
    } else if (type === tokenTypes.Url) {
      take(url.decode(text));
    } else if (type === tokenTypes.String) {
      if (/^url\($|image-set\($/.test(calls.at(-1) ?? (property === "@import" ? "url(" : "")))
        take(string.decode(text));
    } else if (type === tokenTypes.Dimension) {
      const option = set?.options.at(-1);
      if (option) option.density = Number.parseFloat(text) / (/dpi$/i.test(text) ? 96 : 1);
    }
  });
  return found;
}

/** For each alternative of a selector, the classes and ids that a page must have for it to apply. */
export function namesRequiredBy(selector: string): string[][] {
  const plain = selector.replace(/\\(.)/g, "\u{e000}").replace(/\([^()]*\)|\[[^[\]]*\]/g, "");
  return plain
    .split(",")
    .map((part) => (part.match(/[.#][^\s.#:>+~*&]+/g) ?? []).filter((n) => !n.includes("\u{e000}")));
}
