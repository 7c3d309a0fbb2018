import { MAX_LISTED } from "./limits.ts";

export type SrcsetCandidate = { url: string; width?: number; density?: number };

// Only ASCII white space separates: `\s` would also split at a no-break space.
const GAP = /[\t\n\f\r ,]*/y;
const ADDRESS = /[^\t\n\f\r ]*/y;
const SPACE = "\t\n\f\r ";
const INTEGER = /^\d+$/;
const FLOAT = /^-?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** The valid candidates of a `srcset` attribute, in order and unresolved, by the WHATWG parsing algorithm. */
export function parseSrcset(text: string): SrcsetCandidate[] {
  const candidates: SrcsetCandidate[] = [];
  let start = skip(GAP, text, 0);
  while (start < text.length && candidates.length < MAX_LISTED) {
    const end = skip(ADDRESS, text, start);
    let urlEnd = end;
    while (text[urlEnd - 1] === ",") urlEnd--;
    const { descriptors, next } = urlEnd < end ? { descriptors: [], next: end } : readDescriptors(text, end);
    const candidate = describe(text.slice(start, urlEnd), descriptors);
    if (candidate) candidates.push(candidate);
    start = skip(GAP, text, next);
  }
  return candidates;
}

function skip(run: RegExp, text: string, from: number): number {
  run.lastIndex = from;
  return run.test(text) ? run.lastIndex : from;
}

function readDescriptors(text: string, from: number): { descriptors: string[]; next: number } {
  const descriptors: string[] = [];
  let start = from;
  let at = from;
  let inParentheses = false;
  for (; at < text.length; at++) {
    const character = text.charAt(at);
    if (inParentheses) inParentheses = character !== ")";
    else if (character === "(") inParentheses = true;
    else if (character === ",") break;
    else if (SPACE.includes(character)) {
      if (at > start) descriptors.push(text.slice(start, at));
      start = at + 1;
    }
  }
  if (at > start) descriptors.push(text.slice(start, at));
  return { descriptors, next: at };
}

function describe(url: string, descriptors: readonly string[]): SrcsetCandidate | undefined {
  const given = new Map<string, number>();
  for (const descriptor of descriptors) {
    const unit = descriptor.slice(-1);
    const digits = descriptor.slice(0, -1);
    const value = Number(digits);
    const valid =
      unit === "x"
        ? FLOAT.test(digits) && value >= 0
        : (unit === "w" || unit === "h") && INTEGER.test(digits) && value > 0;
    if (!valid || !Number.isFinite(value) || given.has(unit)) return undefined;
    given.set(unit, Math.abs(value));
  }
  const width = given.get("w");
  const density = given.get("x");
  if (density !== undefined) return given.size === 1 ? { url, density } : undefined;
  if (width !== undefined) return { url, width };
  return given.size === 0 ? { url } : undefined;
}
