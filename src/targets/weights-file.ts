import { UsageError } from "../errors.ts";
import { parseSetting } from "../settings/parse.ts";
import { compilePattern } from "../settings/patterns.ts";
import { pattern } from "../settings/text-kinds.ts";
import { quote } from "../settings/wording.ts";
import { eachLine } from "./lines.ts";

/** What is known of a link or a picture. A rule counts once, if it matches any of its field's texts. */
export type Weighed = Partial<Record<"url" | "alt" | "title" | "text", readonly (string | undefined)[]>>;

export type Weights = {
  readonly isEmpty: boolean;
  /** The product of the weights of all the rules that match. */
  of(this: void, subject: Weighed): number;
};

type Rule = { readonly field: keyof Weighed; readonly weight: number; readonly matches: (text: string) => boolean };

export async function readWeights(path: string | undefined): Promise<Weights> {
  const rules: Rule[] = [];
  if (path !== undefined) await eachLine(path, "weights file", (line) => rules.push(ruleOf(line)));
  return {
    isEmpty: rules.length === 0,
    of(subject) {
      let product = 1;
      for (const { field, weight, matches } of rules) {
        if (!subject[field]?.some((text) => text !== undefined && matches(text))) continue;
        if (weight === 0) return 0;
        product *= weight;
      }
      return product;
    },
  };
}

function ruleOf(line: string): Rule {
  const cut = line.search(/\s\S+$/);
  const [source, weight] = [line.slice(0, cut).trim(), line.slice(cut + 1)].map(unquoted) as [string, string];
  if (cut < 0) throw new UsageError(`${quote(line)} has no weight. Write a pattern, a tab or space, then a number.`);
  if (!/^\+?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,2})?$/i.test(weight))
    throw new UsageError(`${quote(weight)} is not a weight. End the line with a number such as 0, 0.5 or 3.`);
  if (source.includes("\t"))
    throw new UsageError(`${quote(line)} has more than two columns. Keep the pattern and its weight.`);
  const [, field = "url", expression = ""] = /^(?:(alt|title|text):\s*)?(.*)$/s.exec(source)!;
  // Perl's \Z also matches before a last line break, which no URL has.
  const translated = expression.replaceAll(/\\./gs, (escape) => (escape === "\\Z" ? "\\z" : escape));
  const compiled = compilePattern(parseSetting({ kind: pattern, help: "" }, translated, "The pattern") as string);
  return { field: field as Rule["field"], weight: Number(weight), matches: (text) => compiled.test(text) };
}

/** As a spreadsheet writes a cell. */
function unquoted(cell: string): string {
  return /^".*"$/s.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell;
}
