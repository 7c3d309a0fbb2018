import { useMemo, useState } from "preact/hooks";
import type { ImageType } from "../../images/types.ts";
import type { Picture } from "./collection.ts";
import { applyFilter, type Filter, flagsOf, type Measure, MEASURES, NO_FILTER, type Shape, SHAPES } from "./filter.ts";
import { Histogram } from "./histogram.tsx";
import { Chip, Copyable } from "./parts.tsx";
import { capitalized, count } from "./wording.ts";

type Props = { pictures: readonly Picture[]; filter: Filter; onChange: (filter: Filter) => void };

export function Filters({ pictures, filter, onChange }: Props) {
  const [measure, setMeasure] = useState<Measure>("width");
  const withLeast = (least: number): Filter => ({ ...filter, least: { ...filter.least, [measure]: least } });
  const others = useMemo(() => applyFilter(pictures, withLeast(0)), [pictures, filter, measure]);
  const byType = useMemo(() => Map.groupBy(pictures, ({ type }) => type), [pictures]);
  const toggle = (type: ImageType): void => {
    const types = filter.types.includes(type) ? filter.types.filter((each) => each !== type) : [...filter.types, type];
    onChange({ ...filter, types });
  };
  const flags = flagsOf(filter);

  return (
    <aside class="filters" aria-label="Filters">
      <fieldset>
        <legend>Size</legend>
        <div class="segments">
          {(Object.keys(MEASURES) as Measure[]).map((each) => (
            <Chip isOn={each === measure} onClick={() => setMeasure(each)}>
              {MEASURES[each].name}
            </Chip>
          ))}
        </div>
        <Histogram
          pictures={others}
          measure={measure}
          least={filter.least[measure] ?? 0}
          onChange={(least) => onChange(withLeast(least))}
        />
      </fieldset>
      <fieldset>
        <legend>Shape</legend>
        <div class="segments">
          {(Object.keys(SHAPES) as Shape[]).map((shape) => (
            <Chip isOn={shape === filter.shape} onClick={() => onChange({ ...filter, shape })}>
              {capitalized(shape)}
            </Chip>
          ))}
        </div>
      </fieldset>
      <fieldset>
        <legend>Type</legend>
        <div class="chips">
          {[...new Set([...byType.keys(), ...filter.types])].sort().map((type) => (
            <Chip key={type} isOn={filter.types.includes(type)} onClick={() => toggle(type)}>
              {type.toUpperCase()} <small>{count(byType.get(type)?.length ?? 0)}</small>
            </Chip>
          ))}
        </div>
      </fieldset>
      {flags.length > 0 && (
        <fieldset>
          <legend>For a crawl or an export</legend>
          <Copyable words={flags} label="Matching flags" />
          <button class="text-button" onClick={() => onChange(NO_FILTER)}>
            Clear the filters
          </button>
        </fieldset>
      )}
    </aside>
  );
}
