import { DatabaseSync } from "node:sqlite";

/** Ranges, escapes and the origin are matched only to be passed over. */
const NUMBER = /^\w+:\/\/[^/]*|\[\d+-\d+\]|%[\da-f]{2}|(\d+)/gi;
/** Each number, counted from the end of the URL, costs a sort of the whole list. */
const MOST_NUMBERS = 6;

type Line = { place: number; text: string };
type Split = { head: string; digits: string; tail: string };
type Run = Split & { place: number; last: string };

/** Folds URLs that count upwards into ranges, as in `img[001-120].jpg`. As targets, the lines give the same URLs back. */
export async function* foldRanges(urls: Iterable<string> | AsyncIterable<string>): AsyncGenerator<string> {
  // A nameless database spills to the disk, so that a list of any length can be sorted.
  using db = new DatabaseSync("");
  db.exec("begin; create table lines (place integer, text text)");
  db.exec("create table splits (place integer, head text, digits text, tail text)");
  const addLine = db.prepare("insert into lines values (?, ?)");
  const addSplit = db.prepare("insert into splits values (?, ?, ?, ?)");

  let count = 0;
  for await (const url of urls) addLine.run(count++, url.replaceAll(/\[(\d+-\d+)\]/g, "%5B$1%5D"));
  for (let fromEnd = 1; fromEnd <= MOST_NUMBERS; fromEnd++) {
    for (const { place, text } of db.prepare("select * from lines").iterate() as Iterable<Line>) {
      const { head, digits, tail } = splitAt(text, fromEnd);
      addSplit.run(place, head, digits, tail);
    }
    db.exec("delete from lines");
    const sorted = db.prepare("select * from splits order by head, tail, length(digits), digits").iterate();
    for (const { place, head, digits, last, tail } of runsOf(sorted as Iterable<Split & { place: number }>)) {
      addLine.run(place, head + (last === digits ? digits : `[${digits}-${last}]`) + tail);
    }
    db.exec("delete from splits");
  }
  for (const { text } of db.prepare("select text from lines order by place").iterate() as Iterable<Line>) yield text;
}

function splitAt(text: string, fromEnd: number): Split {
  // A range keeps its turn, so that the numbers before it are not passed by.
  const numbers = [...text.matchAll(NUMBER)].filter(([whole, digits]) => digits || whole.startsWith("["));
  const match = numbers.at(-fromEnd);
  if (!match?.[1]) return { head: text, digits: "", tail: "" };
  return { head: text.slice(0, match.index), digits: match[1], tail: text.slice(match.index + match[1].length) };
}

function* runsOf(sorted: Iterable<Split & { place: number }>): Generator<Run> {
  let run: Run | undefined;
  for (const next of sorted) {
    if (run && continues(run, next)) {
      run.last = next.digits;
      run.place = Math.min(run.place, next.place);
    } else {
      if (run) yield run;
      run = { ...next, last: next.digits };
    }
  }
  if (run) yield run;
}

function continues({ head, digits, last, tail }: Run, next: Split): boolean {
  if (next.head !== head || next.tail !== tail) return false;
  return (
    next.digits === last || (last !== "" && next.digits === String(BigInt(last) + 1n).padStart(digits.length, "0"))
  );
}
