import { createRequire } from "node:module";
import type { CssNode, parse } from "css-tree";
import { BadValue, expected, text } from "./kind.ts";
import { quote } from "./wording.ts";

const PSEUDO_CLASSES = new Set(
  `active any-link autofill checked default defined dir disabled empty enabled first-child first-of-type focus
  focus-visible focus-within fullscreen has host host-context hover in-range indeterminate invalid is lang last-child
  last-of-type link modal not nth-child nth-last-child nth-last-of-type nth-of-type only-child only-of-type open optional
  out-of-range picture-in-picture placeholder-shown popover-open read-only read-write required root scope state target
  user-invalid user-valid valid visited where`.split(/\s+/),
);

/** Checked here, as in a page a bad selector would only throw on every element, and the page would seem empty. */
export const selector = text("selector", (value) => {
  const tree = isClosed(value) ? treeOf(value) : undefined;
  if (!tree || !isSound(tree, value)) throw expected("a CSS selector such as button.more", value);
  return value;
});

/** The parser would close an open bracket or quote itself. */
function isClosed(value: string): boolean {
  let rest = value.replaceAll(/\\.|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/gs, "x");
  const innermost = /\([^()[\]]*\)|\[[^()[\]]*\]/;
  while (innermost.test(rest)) rest = rest.replace(innermost, "x");
  return !/[()[\]{}"'/|]|,\s*$/.test(rest);
}

function treeOf(value: string): CssNode | undefined {
  // Loaded here, so that only a run with a selector pays for it.
  const parser = createRequire(import.meta.url)("css-tree/selector-parser") as typeof parse;
  try {
    return parser(value, { context: "selectorList" });
  } catch {
    return undefined;
  }
}

/** The parser takes more than a browser does. Only in `:has()` may a selector be relative, as `> img` is. */
function isSound(node: CssNode, whole: string, mayBeRelative = false): boolean {
  switch (node.type) {
    case "SelectorList":
      return !node.children.isEmpty && node.children.toArray().every((each) => isSound(each, whole, mayBeRelative));
    case "Selector":
      return node.children.toArray().every((part, index, parts) => {
        const isFirst = index === 0 || parts[index - 1]!.type === "Combinator";
        if (part.type === "TypeSelector") return isFirst;
        if (part.type !== "Combinator") return isSound(part, whole);
        return index < parts.length - 1 && (index === 0 ? mayBeRelative : !isFirst);
      });
    case "PseudoClassSelector": {
      const name = node.name.toLowerCase();
      if (PSEUDO_CLASSES.has(name))
        return node.children?.toArray().every((each) => isSound(each, whole, name === "has")) ?? true;
      throw new BadValue(
        `takes plain CSS, which has no :${name} as in ${quote(whole)}. Select by class, id or attribute.`,
      );
    }
    case "IdSelector":
      return !/^-?\d/.test(node.name);
    default:
      return node.type !== "PseudoElementSelector" && node.type !== "Percentage";
  }
}
