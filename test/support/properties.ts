import * as fc from "fast-check";

/** Seeded, so that a failure repeats. */
export const RUNS = { seed: 20_270_105, numRuns: 500 };

const FRAGMENTS = [
  ["/", "/", "..", ".", "-", "_", "?", "&", "=", "#", "%", "%2F", "%00", "%2e%2e", "%E2%80%AE", "%83%65", "\\", " "],
  ["a", "photo", "1", "12", "400", "300x200", "s1600", "@2x", "thumbs", "thumb", "large", "page", "w", "url"],
  [".jpg", ".PNG", ".webp", ".php", "CON", "nul", ".bowerbird", "https://b.example", "写真", "é", "👩‍👩‍👧", "x".repeat(90)],
].flat();

/** Text made of the pieces that URL rules and file names trip over. */
export const awkwardText = fc
  .array(
    fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...FRAGMENTS) }, fc.string({ unit: "binary", maxLength: 3 })),
    {
      maxLength: 24,
      size: "max",
    },
  )
  .map((pieces) => pieces.join(""));

export const awkwardUrl = awkwardText.map((text) => new URL(`https://a.example/${text}`).href);

/** The most CPU milliseconds that `work` takes on long repetitive inputs, which is where a pattern backtracks. */
export function slowestOn(units: readonly string[], work: (text: string) => unknown): number {
  const times = units.flatMap((unit) =>
    [2000, 200_000].map((length) => {
      const text = unit.repeat(Math.floor(length / unit.length));
      const before = process.threadCpuUsage();
      work(text);
      const { user, system } = process.threadCpuUsage(before);
      return (user + system) / 1000;
    }),
  );
  return Math.max(...times);
}

export const REPEATED_UNITS = ["a", "1", "/", ".", " ", "-1", "a/", "1x", "_s", "%41", "&w=1", "/albums/", "/c_1", "é"];
