import { startOf } from "./roles.ts";
import type { ElementRecord, Link } from "./types.ts";

const PAGING_WORD =
  /^[\s«‹<←]*(?:\d{1,5}|(?:page\s*\d+)|next|prev(?:ious)?|older|newer|more|last|first|weiter|zurück|nächste|suivante?|précédente?|siguiente|anterior|successiva|volgende|далее|назад|次へ?|前へ?|下一页|上一页|다음|이전)?(?:\s+(?:page|posts|entries|photos|seite))?[\s»›>→]*$/i;
const LINK_ATTRIBUTE = /^(?:data-(?:href|url|link|next(?:-page|-url)?|permalink)|(?:data-)?hx-get)$/;

const PAGER = /pagina|pager|page-?n[ua]/i;

type Target = { readonly reference: string; readonly kind: Link["kind"] };

/** Where an element leads, if anywhere. */
export function targetOf({ tag, attrs }: ElementRecord): Target | undefined {
  const as = (kind: Link["kind"], reference?: string): Target | undefined =>
    reference ? { reference, kind } : undefined;
  switch (tag) {
    case "a":
    case "area":
      return as("anchor", attrs.href ?? attrs["xlink:href"]);
    case "iframe":
    case "frame":
      return as("frame", attrs["data-src"] ?? attrs["data-lazy-src"] ?? attrs.src);
    case "meta":
      if (attrs["http-equiv"]?.toLowerCase() !== "refresh") return undefined;
      return as("redirect", /url\s*=\s*['"]?([^'"]+)/i.exec(attrs.content ?? "")?.[1]);
    case "link":
      if (/\b(?:next|prev)\b/.test(attrs.rel ?? "")) return as("anchor", attrs.href);
      return /(?:rss|atom)\+xml/.test(attrs.type ?? "") ? as("feed", attrs.href) : undefined;
    case "img":
    case "script":
    case "form":
    case "button":
      return undefined;
    default:
      for (const name in attrs) {
        if (LINK_ATTRIBUTE.test(name) && /^(?:https?:)?\//.test(attrs[name]!)) return as("anchor", attrs[name]);
      }
      return undefined;
  }
}

/** `lineage` is the link and its ancestors, nearest first. */
export function isPagination(lineage: readonly ElementRecord[]): boolean {
  const { attrs, text = "" } = lineage[0]!;
  if (/\b(?:next|prev)\b/.test(`${attrs.rel} ${attrs.class}`)) return true;
  if (text.trim() !== "" && text.length < 40 && PAGING_WORD.test(text)) return true;
  return lineage
    .slice(0, 4)
    .some((each) => PAGER.test(startOf(each, "class")) || PAGER.test(startOf(each, "aria-label")));
}
