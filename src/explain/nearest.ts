import { all, type Steps } from "../collection/catalog.ts";
import { indexed } from "../collection/dialects.ts";

const SHOWN = 5;
const NEIGHBOURS = 40;

/** Known URLs that are like `url`: its neighbours in the indexes, those with its file name, and the seeds. */
export function* nearestUrls(url: string, hasEntries: boolean): Steps<string[]> {
  const known = new Set<string>();
  function* add(sql: string, values: Record<string, string | number> = {}): Steps<void> {
    for (const row of yield* all<{ url: string }>(`${sql} limit ${NEIGHBOURS}`, values)) known.add(row.url);
  }
  const sorted = indexed("url");
  const jobs = yield* all<{ id: number }>("select id from jobs");
  for (const near of variantsOf(url)) {
    for (const [side, order] of [
      ["<", "desc"],
      [">=", "asc"],
    ]) {
      yield* add(`select distinct ${sorted} as url from candidates where ${sorted} ${side} :near order by 1 ${order}`, {
        near,
      });
      for (const { id } of jobs) {
        yield* add(`select url from pages where job = :id and key ${side} :near order by key ${order}`, { id, near });
      }
    }
  }
  // A slip early in a URL sorts it far from the right one.
  const name = /\/[^/?#]{3,}(?=\/?(?:[?#]|$))/.exec(url.replace(/^\w+:\/\/[^/]*/, ""))?.[0];
  if (name) yield* add("select distinct url from candidates where instr(url, :name) > 0", { name });
  if (name && hasEntries) yield* add("select url from entries where instr(url, :name)", { name });
  yield* add("select url from seeds");

  const wanted = trigramsOf(url);
  return [...known]
    .map((each) => ({ each, score: likeness(wanted, trigramsOf(each)) }))
    .toSorted((a, b) => b.score - a.score)
    .slice(0, SHOWN)
    .map(({ each }) => each);
}

function variantsOf(url: string): string[] {
  const rest = url.replace(/^https?:\/\/(www\.)?/, "");
  return ["https://", "https://www.", "http://", "http://www."].map((start) => start + rest);
}

function trigramsOf(url: string): Set<string> {
  const text = `${url.slice(0, 500).toLowerCase()}$$`;
  return new Set(Array.from({ length: text.length - 2 }, (_, at) => text.slice(at, at + 3)));
}

function likeness(a: Set<string>, b: Set<string>): number {
  return a.intersection(b).size / a.union(b).size;
}
