import { REASONS, type Reason, type ReasonCounts } from "../../reasons.ts";

/** By hand, as the first use of Intl costs tens of milliseconds. */
export function number(count: number): string {
  return String(count).replaceAll(/\B(?=(\d{3})+$)/g, ",");
}

export function plural(count: number, noun: string): string {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function bytes(count: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, count)) / 3));
  return `${(count / 1000 ** power).toFixed(power === 0 ? 0 : 1)} ${["B", "kB", "MB", "GB", "TB"][power]}`;
}

export function duration(seconds: number): string {
  if (seconds < 60) return `${seconds.toFixed(1)} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${Math.floor(seconds % 60)} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** A path as it must be typed in a command that we suggest. */
export function shellWord(word: string): string {
  if (process.platform === "win32") return /^[\w\\/.:-]+$/.test(word) ? word : `"${word}"`;
  return /^[\w/.:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The way to go on with a folder's work, or with none, a cluster's. */
export function howToGoOn(dir: string | undefined): string {
  return dir === undefined ? "run the job's command again" : `bowerbird resume ${shellWord(dir)}`;
}

export function commonestFirst(counts: ReasonCounts): [Reason, number][] {
  return (Object.entries(counts) as [Reason, number][])
    .filter(([, count]) => count > 0)
    .toSorted((a, b) => b[1] - a[1]);
}

/** What a reason means, with the flag that would change it. */
export function explain(reason: Reason): string {
  const { means, flag }: { means: string; flag?: string } = REASONS[reason];
  if (reason === "out-of-scope") return `${means} (--scope host, domain or any)`;
  if (reason === "wrong-date") return `undated, or ${means} (${flag})`;
  return flag ? `${means} (${flag})` : means;
}

/** A heading and a line for each reason, or nothing when there are none. */
export function reasonTable(heading: string, counts: ReasonCounts): string[] {
  const rows = commonestFirst(counts).map(([reason, count]) => `${number(count).padStart(7)}  ${explain(reason)}`);
  return rows.length > 0 ? [`${heading}:`, ...rows] : [];
}
