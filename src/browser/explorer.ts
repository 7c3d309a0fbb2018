import type { Driver, Result } from "./driver.ts";
import { LimitReached } from "./failures.ts";
import type { Habits } from "./habits.ts";
import type { Control, ControlKind } from "./in-page/protocol.ts";
import { Ledger } from "./ledger.ts";

/** After so many steps without a new picture or link, scrolling leaps to the end: more may hang on reaching it. */
const DRY_STEPS = 40;
/** A feed that still grows after some such leaps is left. */
const MAX_DRY_SCROLLS = DRY_STEPS + 10;
const MAX_RELOADS = 100;
const MAX_DRY_ACTIONS = 400;
/** Steps for nothing before an arrow is left: a carousel may have loaded a few slides ahead. */
const STEPS = { next: 3, afterPreview: 1, more: 2 };

const MAX_KNOWN_SLIDES = 24;

function stepsFor({ slides }: Control): number {
  return Math.max(STEPS.next, Math.min(slides + 1, MAX_KNOWN_SLIDES));
}

/** Looks around a page as a person would, for as long as that shows new pictures. */
export class Explorer {
  usedHabit = false;
  disprovedHabit = false;
  readonly #driver: Driver;
  readonly #habits: Habits;
  readonly #byHabit: boolean;
  readonly #drySeconds: number;
  #lastGain = performance.now();
  readonly #ledger = new Ledger();
  /** Groups whose click replaced the view that they stand in, the latest last. */
  readonly #leftBehind: string[] = [];
  #dryScrolls = 0;
  #dryActions = 0;
  #reloads = 0;
  #areKeysSpent = false;

  constructor(driver: Driver, habits: Habits, byHabit: boolean, drySeconds: number) {
    [this.#driver, this.#habits, this.#byHabit, this.#drySeconds] = [driver, habits, byHabit, drySeconds];
  }

  /** A view is finished before anything that would replace it is pressed. Throws when a limit ends it. */
  async explore(): Promise<void> {
    this.#lastGain = performance.now();
    while (this.#dryActions < MAX_DRY_ACTIONS) {
      const picture = this.#pick(false, "picture");
      const other =
        this.#pick(false, "preview") ??
        this.#pick(false, "more") ??
        this.#pick(false, "next") ??
        this.#pick(false, "tab");
      if (picture) await this.#press(picture);
      else if (this.#driver.report.canScroll && this.#dryScrolls < MAX_DRY_SCROLLS) await this.#scroll();
      else if (other) await this.#press(other);
      else if (this.#driver.report.hearsKeys && !this.#areKeysSpent) await this.#stepByKey();
      else if (!(await this.#goBack())) break;
    }
    if (this.#dryActions >= MAX_DRY_ACTIONS)
      throw new LimitReached(`${MAX_DRY_ACTIONS} actions in a row showed nothing new`);
    if (this.#driver.report.canScroll) throw new LimitReached("it kept growing without showing anything new");
  }

  #pick(inOverlay: boolean, ...kinds: ControlKind[]): Control | undefined {
    return this.#driver.report.controls.findLast(
      (control) =>
        control.inOverlay === inOverlay &&
        (control.sure || !inOverlay) &&
        kinds.includes(control.kind) &&
        this.#ledger.isWorthTrying(control),
    );
  }

  #count({ images, links, away }: Result, countsLinks: boolean): number {
    const gained = images + (countsLinks || away ? links : 0);
    this.#dryActions = gained > 0 ? 0 : this.#dryActions + 1;
    if (gained > 0) this.#lastGain = performance.now();
    else if (performance.now() - this.#lastGain > this.#drySeconds * 1000)
      throw new LimitReached(`it showed nothing new for ${this.#drySeconds} seconds`);
    return gained;
  }

  async #scroll(): Promise<void> {
    const gained = this.#count(await this.#driver.act({ do: "scroll", toEnd: this.#dryScrolls >= DRY_STEPS }), true);
    this.#dryScrolls = gained > 0 ? 0 : this.#dryScrolls + 1;
    if (gained > 0) this.#ledger.revive((group, hasPaid) => hasPaid && /^(?:picture|more)/.test(group));
  }

  /** A slide show may have no arrows but the keyboard's. */
  async #stepByKey(): Promise<void> {
    this.#areKeysSpent = this.#count(await this.#driver.act({ do: "key", key: "ArrowRight" }), false) === 0;
  }

  async #press(control: Control): Promise<void> {
    const { kind, group } = control;
    if (kind === "preview" && this.#byHabit && this.#habits.passesOver(control)) {
      this.usedHabit = true;
      return this.#ledger.note(control, 0);
    }
    const isPicture = kind === "picture" || kind === "preview";
    const hadOverlay = this.#driver.report.overlay;
    const result = await this.#driver.click(control);
    const { overlay, outcome } = this.#driver.report;
    let gained = this.#count(result, !isPicture);
    // A carousel that fetches more at its end must be taken there, through slides that its data has already named.
    if (kind === "next") gained += result.displayed;
    if (overlay && !hadOverlay)
      gained += await this.#exploreOverlay(kind === "preview" ? STEPS.afterPreview : STEPS.next);
    if (kind === "preview" && this.#habits.notePreview(control, gained)) this.disprovedHabit = true;
    await this.#settleAccount(control, gained, kind === "next" ? stepsFor(control) : control.sure ? STEPS.more : 1);

    const isNewView = outcome?.gone === true && !result.away && (isPicture || kind === "tab");
    if (isNewView && control.size > 1 && this.#ledger.isWorthTrying(control)) this.#leftBehind.push(group);
    if (gained > 0 && (isNewView || !isPicture)) {
      this.#dryScrolls = 0;
      this.#ledger.revive(
        (other, hasPaid) => other !== group && hasPaid && (isNewView || kind === "tab" || other.startsWith("picture")),
      );
    }
  }

  async #settleAccount(control: Control, gained: number, tries: number): Promise<void> {
    if (control.kind !== "next" && control.kind !== "more") return this.#ledger.note(control, gained);
    const isSpent = this.#ledger.noteRepeat(control, gained, tries);
    if (isSpent && control.size > 1) await this.#driver.act({ do: "retire", key: control.key });
  }

  /** Steps through a viewer, closes it, and says how much it gave. */
  async #exploreOverlay(steps: number): Promise<number> {
    this.#ledger.revive((group) => group.startsWith("next") && group.endsWith("in overlay"));
    let total = 0;
    let dryKeys = this.#pick(true, "next") ? steps : 0;
    while (this.#driver.report.overlay && this.#dryActions < MAX_DRY_ACTIONS) {
      // A click on the picture may close the viewer, so it comes last unless it has been seen to enlarge it.
      const other = steps === STEPS.afterPreview ? undefined : this.#pick(true, "picture", "more", "tab");
      const control =
        other && this.#ledger.hasPaid(other)
          ? other
          : (this.#pick(true, "next") ?? (dryKeys < steps ? undefined : other));
      if (!control && dryKeys >= steps) break;
      const result = await (control ? this.#driver.click(control) : this.#driver.act({ do: "key", key: "ArrowRight" }));
      const gained = this.#count(result, false);
      total += gained;
      if (control) await this.#settleAccount(control, gained, steps);
      else dryKeys = gained > 0 ? 0 : dryKeys + 1;
    }
    if (this.#driver.report.overlay) await this.#driver.act({ do: "key", key: "Escape" });
    if (this.#driver.report.overlay) await this.#driver.act({ do: "close" });
    if (this.#driver.report.overlay) await this.#driver.act({ do: "forget" });
    return total;
  }

  /** Returns to a view that has controls left to try: by its own way back, or else by loading the page again. */
  async #goBack(): Promise<boolean> {
    const group = this.#leftBehind.pop();
    if (group === undefined) return false;
    const isBack = (): boolean => this.#driver.report.controls.some((control) => control.group === group);
    await this.#driver.act({ do: "close" });
    if (!isBack()) await this.#driver.act({ do: "key", key: "Escape" });
    if (!isBack() && this.#leftBehind.length === 0 && this.#reloads++ < MAX_RELOADS) await this.#driver.load();
    return true;
  }
}
