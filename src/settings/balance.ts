import { BadValue, choice, expected, type Kind } from "./kind.ts";

export type Balance = { readonly curve: "linear" | "log" | "equal"; readonly lower: number; readonly upper: number };

const curves = choice("linear", "log", "equal");
const BOUNDS = { linear: [100, 10_000], log: [4.61, 9.21], equal: [0, 1] } as const;

/** Stored as its text, with the bounds filled in. */
export const balance: Kind<string, string> = {
  placeholder: "curve",
  parse: (value) => Object.values(balanceOf(value)).join(","),
};

export function balanceOf(value: unknown): Balance {
  const [name, ...bounds] = typeof value === "string" ? value.split(",").map((part) => part.trim()) : [value];
  const curve = curves.parse(name);
  if ((bounds.length !== 0 && bounds.length !== 2) || !bounds.every((bound) => /^-?\d*\.?\d+$/.test(String(bound))))
    throw expected(`a curve alone or with two bounds, as in ${curve},${BOUNDS[curve].join(",")}`, value);
  const [lower = 0, upper = 0] = bounds.length > 0 ? bounds.map(Number) : BOUNDS[curve];
  if (lower >= upper) throw new BadValue(`has the bounds ${lower} and ${upper}. Put the lower one first.`);
  return { curve, lower, upper };
}
