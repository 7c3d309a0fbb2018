const NUMBER = new Intl.NumberFormat("en");
const ROUGHLY = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

export function count(number: number, noun?: string): string {
  return noun ? `${NUMBER.format(number)} ${noun}${number === 1 ? "" : "s"}` : NUMBER.format(number);
}

export function fileSize(bytes: number): string {
  let [amount, units] = [bytes, ["B", "kB", "MB", "GB", "TB"]];
  while (amount >= 999.5 && units.length > 1) [amount, units] = [amount / 1000, units.slice(1)];
  return `${ROUGHLY.format(amount)} ${units[0]}`;
}

export function megapixels(area: number): string {
  return `${ROUGHLY.format(area / 1e6)} MP`;
}

export function withoutScheme(url: string): string {
  return url.replace(/^https?:\/\//, "");
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A folder as it must be typed in a command. */
export function typed(dir: string): string {
  if (/^[a-z]:\\/i.test(dir)) return `"${dir}"`;
  return /[^\w/.-]/.test(dir) ? `'${dir.replaceAll("'", `'\\''`)}'` : dir;
}
