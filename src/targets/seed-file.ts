/** A line is a URL, then perhaps a weight. Spreadsheets and mail programs wrap either in quotes or angle brackets. */
export function splitSeedLine(line: string): { target: string; weight: number | undefined; extra: boolean } {
  const [target = "", weight, ...rest] = line.split(/\s+/).map((word) => word.replace(/^["'<](.*)["'>]$/, "$1"));
  const extra = rest.length > 0 || (weight !== undefined && !/^\d*\.?\d+$/.test(weight));
  return { target, weight: weight === undefined ? undefined : Number(weight), extra };
}
