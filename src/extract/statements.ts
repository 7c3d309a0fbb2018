import type { ElementRecord } from "./types.ts";

const NAMES = ["caption", "licence", "date"] as const;

type Name = (typeof NAMES)[number];
type Stated = Partial<Record<Name, string>>;
type Held = { readonly picture: Stated; readonly distance: number; readonly saidAt: Partial<Record<Name, number>> };
type Holding = { readonly held: Held[]; readonly early: Stated; readonly told: Partial<Record<Name, number>> };

export const isHolder = ({ tag }: ElementRecord): boolean => tag === "figure" || tag === "article";

/** What a figure or an article says of the pictures in it, before or after them. The nearest to say it wins. */
export class Statements {
  readonly #holdings = new Map<ElementRecord, Holding>();

  /** `lineage` is the picture's element and its ancestors, nearest first. */
  addPicture(lineage: readonly ElementRecord[], picture: Stated): void {
    const saidAt = {};
    for (const [distance, holder] of lineage.filter(isHolder).slice(0, 2).entries()) {
      const { held, early } = this.#holdingOf(holder);
      held.push({ picture, distance, saidAt });
      for (const name of NAMES) if (early[name]) tell(held.at(-1)!, name, early[name]);
    }
  }

  state(holder: ElementRecord, name: Name, value: string): void {
    const { held, early, told } = this.#holdingOf(holder);
    // A viewer shows one picture after another in one figure, so a caption that follows some is not for later ones.
    if (name !== "caption" || held.length === 0) early[name] ??= value;
    for (const each of held.slice(told[name])) tell(each, name, value);
    told[name] = held.length;
  }

  #holdingOf(holder: ElementRecord): Holding {
    return this.#holdings.getOrInsertComputed(holder, () => ({ held: [], early: {}, told: {} }));
  }
}

function tell({ picture, distance, saidAt }: Held, name: Name, value: string): void {
  if (distance < (saidAt[name] ?? Infinity)) [picture[name], saidAt[name]] = [value, distance];
}
