import { BadValue, expected, type Kind } from "./kind.ts";

export type Quantity = Kind<number | string, number>;

/** Units are lower case; the one named "" applies to a bare number. */
function quantity(placeholder: string, what: string, units: Record<string, number>, whole: boolean): Quantity {
  return {
    placeholder,
    parse(value) {
      const [, digits, unit = ""] = /^(\d+(?:\.\d+)?|\.\d+)\s*([a-z/]*)$/.exec(spelled(value)) ?? [];
      const factor = Object.hasOwn(units, unit) ? units[unit] : undefined;
      const amount = Number(digits) * (factor ?? NaN);
      const fractional = whole && factor === 1 && !Number.isInteger(amount);
      if (!(amount <= Number.MAX_SAFE_INTEGER) || fractional) throw expected(what, value);
      return whole ? Math.round(amount) : amount;
    },
  };
}

function spelled(value: unknown): string {
  if (typeof value === "number") return String(value);
  return typeof value === "string" ? value.trim().toLowerCase() : "";
}

export const count = quantity("n", "a whole number such as 10", { "": 1 }, true);

export const length = quantity("px", "a whole number of pixels such as 800", { "": 1, px: 1 }, true);

export const area = quantity(
  "px",
  "a number of pixels such as 4096 or 2MP",
  { "": 1, px: 1, k: 1e3, m: 1e6, mp: 1e6 },
  true,
);

const BYTE_UNITS = Object.fromEntries<number>([
  ["", 1],
  ["b", 1],
  ...["k", "m", "g", "t"].flatMap((prefix, index): [string, number][] => [
    [prefix, 1000 ** (index + 1)],
    [`${prefix}b`, 1000 ** (index + 1)],
    [`${prefix}ib`, 1024 ** (index + 1)],
  ]),
]);

export const size = quantity("size", "a size such as 500k, 10M or 1GiB", BYTE_UNITS, true);

const RATE_UNITS = Object.fromEntries(Object.entries(BYTE_UNITS).map(([unit, factor]) => [`${unit}/s`, factor]));

export const rate = quantity("size", "bytes a second, such as 500k or 2M", { ...BYTE_UNITS, ...RATE_UNITS }, true);

export const time = quantity(
  "time",
  "seconds, or a time such as 500ms, 2m, 1.5h or 1d",
  { "": 1, ms: 0.001, s: 1, m: 60, min: 60, h: 3600, d: 86_400 },
  false,
);

export function within(kind: Quantity, least: number, most: number): Quantity {
  return {
    ...kind,
    parse(value) {
      const amount = kind.parse(value);
      if (amount < least || amount > most) throw new BadValue(`must be from ${least} to ${most}, not ${amount}.`);
      return amount;
    },
  };
}
