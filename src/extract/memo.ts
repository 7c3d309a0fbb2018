const CAPACITY = 2048;
const LONGEST_KEY = 1024;

/** Remembers recent answers. A page asks about one URL or class many times in a row, so plain forgetting will do. */
export function memoised<Answer>(compute: (text: string) => Answer): (text: string) => Answer {
  const answers = new Map<string, Answer>();
  return (text) => {
    if (text.length > LONGEST_KEY) return compute(text);
    const known = answers.get(text);
    if (known !== undefined) return known;
    if (answers.size >= CAPACITY) answers.clear();
    // A slice of a page would keep the whole page in memory.
    const key = structuredClone(text);
    return answers.getOrInsert(key, compute(key));
  };
}
