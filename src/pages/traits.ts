import { hash } from "node:crypto";
import type { ElementRecord } from "../extract/types.ts";

/** What the served HTML shows of how a page may behave in a browser. */
export type Traits = {
  /** URLs of scripts, and hashes of inline ones. Empty for a page that runs none. */
  readonly scripts: ReadonlySet<string>;
  readonly inlineCode: readonly string[];
  /** Equal for pages that run the same code, whatever data it holds. */
  readonly kind: string;
};

const CODE_TYPE = /^(?:|module)$|(?:java|ecma)script/i;

export function traitsOf(elements: readonly ElementRecord[], pageUrl: string): Traits {
  const urls: string[] = [];
  const inlineCode: string[] = [];
  for (const { tag, attrs, text } of elements) {
    if (tag === "script" && CODE_TYPE.test(attrs.type ?? "")) {
      if (attrs.src) urls.push(URL.parse(attrs.src, pageUrl)?.href ?? attrs.src);
      else if (text?.trim()) inlineCode.push(text);
    }
    for (const name in attrs)
      if (name.startsWith("on") || (name === "href" && /^\s*javascript:/i.test(attrs[name]!)))
        inlineCode.push(attrs[name]!);
  }
  const outlines = new Set(
    inlineCode.map((code) =>
      code
        .slice(0, 4000)
        .replace(/"[^"\n]*"|'[^'\n]*'|[\d\s,]+/g, "")
        .slice(0, 1000),
    ),
  );
  return {
    scripts: new Set([...urls, ...inlineCode.map((code) => hash("sha1", code))]),
    inlineCode,
    kind: hash("sha1", [...urls.map((url) => url.split("?", 1)[0]), ...outlines].join("\n")),
  };
}

/** The kinds of element that a script could tell apart. */
export function shapesOf(elements: readonly ElementRecord[]): Set<string> {
  const shapes = new Set<string>();
  for (const { tag, attrs, text } of elements) {
    let shape = tag;
    for (const name in attrs) {
      const isTelling = name === "class" || name === "id" || name.startsWith("data-");
      shape +=
        isTelling && !attrs[name]!.includes("/")
          ? ` ${name}=${attrs[name]!.slice(0, 200).replace(/\d+/g, "")}`
          : ` ${name}`;
    }
    // A block of data for a script is as telling as an element.
    shapes.add(tag === "script" && text && !attrs.type?.includes("ld+json") ? `${shape} ${hash("sha1", text)}` : shape);
  }
  return shapes;
}

const READS_ADDRESS =
  /(?<![:+,]\s{0,2}(?:window\.|document\.)?|encodeURIComponent\((?:window\.)?)location\.(?:pathname|search)|(?:location\.(?:href|pathname|search)|document\.URL)\s{0,2}(?:[=!]==?|\.(?:includes|match|indexOf|endsWith|startsWith|split))|(?:URL|test|exec)\((?:window\.)?location\b/;

/** Whether code seems to decide something from the page's address, and not merely to pass it on. */
export function decidesByAddress(code: string): boolean {
  return (code.includes("location") || code.includes("document.URL")) && READS_ADDRESS.test(code);
}
