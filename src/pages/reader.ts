import { LRUCache } from "lru-cache";
import { LimitReached } from "../browser/failures.ts";
import { UsageError } from "../errors.ts";
import { settingsFor } from "../settings/for-host.ts";
import type { Settings } from "../settings/types.ts";
import { missedBy, Shortcuts } from "./shortcuts.ts";
import { shapesOf, type Traits, traitsOf } from "./traits.ts";
import type { PageRequest, Way } from "./types.ts";
import { fullerOf, type Reading, type Ways } from "./ways.ts";

/** A shortcut was caught missing `missed`, so the pages of `origin` that were read that way must be read again. */
export type OnWithdrawn = (origin: string, way: Way, missed: string) => Promise<void>;

type Task = {
  readonly ways: Ways;
  readonly request: PageRequest;
  onFirstLook(this: void, reading: Reading): Promise<void>;
};

/** Reads a served page in the cheapest way that loses nothing, and checks that it does not. */
export class PageReader {
  readonly #settings: Settings;
  readonly #onWithdrawn: OnWithdrawn;
  readonly #hosts = new LRUCache<string, Shortcuts>({ max: 1000, memoMethod: () => new Shortcuts() });

  constructor(settings: Settings, onWithdrawn: OnWithdrawn) {
    [this.#settings, this.#onWithdrawn] = [settings, onWithdrawn];
  }

  async read(task: Task): Promise<Reading> {
    const { ways, request } = task;
    const url = new URL(ways.served.url);
    const { render, within, click } = settingsFor(this.#settings, url);
    if (render === "never" || !ways.served.isHtml) return ways.asServed("plain");
    if (render === "always") return ways.rendered("reference");
    const traits = traitsOf(ways.served.elements, url.href);
    if (traits.scripts.size === 0 && within === undefined) return ways.asServed("plain");
    if (request.thorough) return ways.rendered("reference");
    const shortcuts = this.#hosts.memo(url.origin);
    const maySkip = request.hurried && within === undefined && click.length === 0 && url.hash === "";
    return maySkip ? this.#skipIfInert(task, traits, shortcuts) : this.#renderChecked(task, traits, shortcuts);
  }

  async #skipIfInert(task: Task, traits: Traits, shortcuts: Shortcuts): Promise<Reading> {
    const { ways } = task;
    const shapes = shapesOf(ways.served.elements);
    const isInert = await shortcuts.isInert(traits, shapes);
    if (isInert && !shortcuts.isSample(`unrendered ${traits.kind}`)) {
      const reading = await ways.asServed("unrendered");
      if (shortcuts.skipping) return reading;
    }
    const endTrial = shortcuts.beginTrial(traits);
    let asServed: Promise<Reading> | undefined;
    const judge = async ({ findings, rendering, cutShort }: Reading): Promise<void> => {
      // Scripts that did not get to finish have not shown that they add nothing.
      if (cutShort !== undefined && !isInert) return endTrial(false);
      const hasFetchedData = ways.visit.responses.keys().some((key) => key.includes(" GET "));
      if (hasFetchedData && !isInert) return endTrial(false);
      const missed = missedBy((await (asServed ??= ways.asServed("unrendered"))).findings, findings);
      endTrial(missed === undefined && shortcuts.noteInert(traits, shapes, rendering?.scripts ?? []));
      if (missed === undefined || !isInert || !shortcuts.skipping) return;
      shortcuts.skipping = false;
      await this.#onWithdrawn(new URL(ways.served.url).origin, "unrendered", missed);
    };
    // Like pages go on after the first look. Should the second prove it wrong, they are read again.
    const onFirstLook = async (reading: Reading): Promise<void> => {
      await Promise.all([judge(reading), task.onFirstLook(reading)]);
    };
    try {
      const reading = await this.#renderChecked({ ...task, onFirstLook }, traits, shortcuts);
      await judge(reading);
      return reading;
    } finally {
      endTrial(false);
    }
  }

  async #renderChecked(task: Task, traits: Traits, shortcuts: Shortcuts): Promise<Reading> {
    const { ways, request } = task;
    if (!shortcuts.lean) return ways.rendered("reference");
    const rendering = ways.rendered("lean", request.hurried && shortcuts.habits);
    const check = (): Promise<Reading | undefined> =>
      shortcuts.inTurn(() => ways.rendered("reference")).catch(() => undefined);
    const checking = shortcuts.takeFirst() ? check() : undefined;
    const lean = await rendering.catch((error: unknown) => {
      if (error instanceof UsageError || request.signal.aborted) throw error;
    });
    if (!lean?.rendering) return (await checking) ?? ways.rendered("reference");
    const { wasIgnored, cutShort, failure, consentWall, usedHabit, disprovedHabit } = lean.rendering;
    if (disprovedHabit)
      await this.#withdraw("habits", shortcuts, ways, `what a viewer like that of ${ways.served.url} holds`);
    if (!shortcuts.lean || (usedHabit && !shortcuts.habits)) return this.#renderChecked(task, traits, shortcuts);
    const signs = [wasIgnored, consentWall, cutShort !== undefined, usedHabit, lean.findings.pictures.length === 0];
    // A limit would stop a real tab too, only somewhere else. Any other failure may be the lean tab's own.
    if (failure instanceof LimitReached) return fullerOf(lean, (await checking) ?? lean);
    if (!failure && !shortcuts.isSample(`${traits.kind} ${signs.join()}`) && !checking) return lean;

    await task.onFirstLook(lean);
    const reference = (await (checking ?? check())) ?? lean;
    if (failure) return reference.cutShort === undefined ? reference : fullerOf(reference, lean);
    const missed = missedBy(lean.findings, reference.findings);
    // What looks like furniture withdraws no shortcut, but its size may yet prove it a picture.
    if (missed === undefined) return { ...fullerOf(lean, reference), way: reference.way };
    await this.#withdraw(usedHabit ? "habits" : "lean", shortcuts, ways, missed);
    return reference;
  }

  async #withdraw(shortcut: "habits" | "lean", shortcuts: Shortcuts, { served }: Ways, missed: string): Promise<void> {
    if (!shortcuts[shortcut]) return;
    // What was learnt that way about inert scripts falls with it.
    shortcuts[shortcut] = shortcuts.skipping = false;
    await this.#onWithdrawn(new URL(served.url).origin, "lean", missed);
  }
}
