import { useMemo } from "preact/hooks";
import type { Picture } from "./collection.ts";
import { type Measure, MEASURES } from "./filter.ts";
import { count } from "./wording.ts";

type Props = { pictures: readonly Picture[]; measure: Measure; least: number; onChange: (least: number) => void };

/** The spread of one measure, over a slider that sets its minimum. */
export function Histogram({ pictures, measure, least, onChange }: Props) {
  const { name, unit, steps, of, say } = MEASURES[measure];
  const stepOf = (value: number): number => steps.findLastIndex((step) => step <= value);
  const bins = useMemo(() => {
    const counts = steps.map(() => 0);
    for (const picture of pictures) counts[stepOf(of(picture))]!++;
    return counts;
  }, [pictures, measure]);
  const kept = useMemo(() => pictures.filter((picture) => of(picture) >= least).length, [pictures, measure, least]);
  const tallest = Math.max(1, ...bins);
  const at = stepOf(least);

  return (
    <div class="histogram">
      <div class="bars" aria-hidden="true">
        {bins.map((number, index) => (
          <div
            class={index >= at ? "kept" : ""}
            title={`From ${say(steps[index]!)}: ${count(number, "picture")}`}
            onClick={() => onChange(steps[index]!)}
          >
            <i style={{ height: number === 0 ? "0" : `max(3px, ${(100 * number) / tallest}%)` }} />
          </div>
        ))}
      </div>
      <input
        type="range"
        aria-label={`Least ${name.toLowerCase()}`}
        aria-valuetext={say(least)}
        max={steps.length - 1}
        value={at}
        onInput={(event) => onChange(steps[event.currentTarget.valueAsNumber]!)}
      />
      <div class="axis" aria-hidden="true">
        {[0, steps.length >> 1, -1].map((index) => (
          <span>{say(steps.at(index)!)}</span>
        ))}
      </div>
      <label>
        At least
        <input
          type="number"
          min={0}
          placeholder="0"
          value={least || ""}
          onInput={(event) => onChange(Math.max(0, Math.floor(event.currentTarget.valueAsNumber) || 0))}
        />
        {unit}
      </label>
      <p>
        Keeps <b>{count(kept)}</b> of {count(pictures.length)}
      </p>
    </div>
  );
}
