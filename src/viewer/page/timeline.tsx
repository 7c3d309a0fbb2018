import { useMemo } from "preact/hooks";
import type { Picture } from "./collection.ts";
import { count } from "./wording.ts";

const [WIDTH, HEIGHT] = [400, 100];
const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** How many pictures had been saved by each moment. */
export function Timeline({ pictures, until }: { pictures: readonly Picture[]; until: number }) {
  const times = useMemo(() => Float64Array.from(pictures, ({ savedAt }) => savedAt).sort(), [pictures]);
  const [start, end] = [times[0]!, Math.max(until, times.at(-1)!)];
  let [saved, line] = [0, `M0 ${HEIGHT}`];
  for (let x = 0; x <= WIDTH; x++) {
    while (times[saved]! <= start + ((end - start) * x) / WIDTH) saved++;
    line += `L${x} ${(HEIGHT * (1 - saved / times.length)).toFixed(1)}`;
  }
  return (
    <figure class="timeline card">
      <figcaption>Pictures saved over time</figcaption>
      <div class="axis">
        <span />
        <span>{count(times.length)}</span>
      </div>
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`${count(times.length, "picture")} saved between ${TIME.format(start)} and ${TIME.format(end)}`}
      >
        <path class="area" d={`${line}V${HEIGHT}z`} />
        <path class="line" d={line} />
      </svg>
      <div class="axis">
        <span>{TIME.format(start)}</span>
        <span>{TIME.format(end)}</span>
      </div>
    </figure>
  );
}
