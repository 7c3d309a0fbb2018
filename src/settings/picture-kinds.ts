import { IMAGE_TYPES, type ImageType } from "../images/types.ts";
import { BadValue, choice, expected, isMapping, text, type Kind } from "./kind.ts";
import { pattern } from "./text-kinds.ts";
import type { OriginalRule, Settings } from "./types.ts";
import { nearest, quote } from "./wording.ts";

type Aspect = Settings["aspect"];

/** 1366×768 is sold as 16:9, so a single ratio allows a little either way. */
const TOLERANCE = 0.02;

const SHAPES = new Map<string, Aspect>([
  ["any", { min: 0, max: 0 }],
  ["landscape", { min: 1 + TOLERANCE, max: 0 }],
  ["portrait", { min: 0, max: 1 - TOLERANCE }],
  ["square", { min: 1 - TOLERANCE, max: 1 + TOLERANCE }],
]);

export const aspect: Kind<string | number | Partial<Aspect>, Aspect> = {
  placeholder: "shape",
  parse(value) {
    const { min = 0, max = 0 } = isMapping(value) ? value : readAspect(value);
    const known = !isMapping(value) || Object.keys(value).every((key) => key === "min" || key === "max");
    if (!known || !isBound(min) || !isBound(max) || (max > 0 && min > max)) {
      throw expected("landscape, portrait, square, a ratio such as 16:9, or a rising range such as 4:3-16:9", value);
    }
    return { min, max };
  },
};

function isBound(value: unknown): value is number {
  return typeof value === "number" && Number.isFinite(value) && value >= 0;
}

function readAspect(value: unknown): Aspect {
  const typed = typeof value === "string" || typeof value === "number" ? String(value).trim().toLowerCase() : "";
  const shape = SHAPES.get(typed);
  if (shape) return shape;
  const [from = "", to, ...rest] = typed.split(/\s*(?:-|\.\.)\s*/);
  if (to === undefined) return { min: ratio(from) * (1 - TOLERANCE), max: ratio(from) * (1 + TOLERANCE) };
  if (rest.length > 0 || from + to === "") return { min: NaN, max: NaN };
  return { min: from === "" ? 0 : ratio(from), max: to === "" ? 0 : ratio(to) };
}

function ratio(typed: string): number {
  const [, width, height = "1"] = /^(\d+(?:\.\d+)?)(?:[:x/](\d+(?:\.\d+)?))?$/.exec(typed) ?? [];
  return Number(width) / Number(height) || NaN;
}

export const RASTER_TYPES = IMAGE_TYPES.filter((type) => type !== "svg");

const TYPE_SPELLINGS = new Map<string, readonly ImageType[]>([
  ["jpg", ["jpeg"]],
  ["tif", ["tiff"]],
  ["heif", ["heic"]],
  ["all", IMAGE_TYPES],
]);

export const imageTypes: Kind<string | readonly string[], readonly ImageType[]> = {
  placeholder: "list",
  repeatable: true,
  parse(value) {
    const words = (Array.isArray(value) ? value : [value])
      .flatMap((each) =>
        text("list of types")
          .parse(each)
          .toLowerCase()
          .split(/[\s,]+/),
      )
      .filter(Boolean)
      .map((word) => word.replace(/^(\.|image\/)/, ""));
    if (words.length === 0) throw expected("at least one type, as in jpeg,png", value);
    return [...new Set(words.flatMap((word) => TYPE_SPELLINGS.get(word) ?? choice(...IMAGE_TYPES).parse(word)))];
  },
};

export const PLACEHOLDERS = ["site", "page", "host", "path", "name", "ext", "index", "sha256", "width", "height"];

export const nameTemplate = text("template", (typed) => {
  const template = typed.replaceAll("\\", "/").replace(/^(\.\/)+/, "");
  for (const [, word = ""] of template.matchAll(/\{([^{}]*)\}/g)) {
    if (PLACEHOLDERS.includes(word)) continue;
    const guess = nearest(word, PLACEHOLDERS);
    const remedy = guess ? `Did you mean {${guess}}?` : `Use ${PLACEHOLDERS.map((known) => `{${known}}`).join(" ")}.`;
    throw new BadValue(`has no placeholder ${quote(`{${word}}`)}. ${remedy}`);
  }
  const literal = template.replaceAll(/\{\w+\}/g, "x");
  const parts = literal.split("/");
  if (/^(\/|~\/|[a-z]:\/)/i.test(template) || parts.includes("..") || parts[0]?.toLowerCase() === ".bowerbird") {
    throw new BadValue(`${quote(typed)} leads out of the pictures' folder. Choose the folder with --dir.`);
  }
  if (/[{}]/.test(literal)) throw new BadValue(`${quote(typed)} has an unmatched brace. Write it as in {name}.{ext}.`);
  if (/[<>:"|?*\p{Cc}]/u.test(literal) || parts.some((part) => /^[. ]*$/.test(part))) {
    throw new BadValue(`${quote(typed)} is not a portable path. Leave out < > : " | ? * and empty folder names.`);
  }
  if (template.endsWith(".{ext}")) return template;
  if (/\{ext\}[^/]*$|\.\w{3,4}$/.test(template)) {
    throw new BadValue(`${quote(typed)} would give files the wrong extension. End it with .{ext}.`);
  }
  return `${template}.{ext}`;
});

export const originalRule: Kind<OriginalRule, OriginalRule> = {
  placeholder: "rule",
  parse(value) {
    if (!isMapping(value) || typeof value.replace !== "string" || Object.keys(value).length !== 2 || !value.match) {
      throw expected("rules that each have a match and a replace", value);
    }
    return { match: pattern.parse(value.match), replace: value.replace };
  },
};
