import type { Control, ControlKind } from "./in-page/protocol.ts";

type Account = { dry: number; gained: number; dryRepeats: number };

/** Clicks in a row that bring nothing, before a group is left. Tabs differ from each other, and pictures do not. */
const PATIENCE: Record<ControlKind, number> = { preview: 1, picture: 3, next: 3, more: 3, tab: 8 };
const MAX_PATIENCE = 200;

/** Remembers what each group of controls has brought, to tell whether more clicks could show anything new. */
export class Ledger {
  readonly #accounts = new Map<string, Account>();

  isWorthTrying(control: Control): boolean {
    return this.#account(control).dry < this.#patience(control);
  }

  hasPaid(control: Control): boolean {
    return this.#account(control).gained > 0;
  }

  /** For a control that is clicked once. */
  note(control: Control, gained: number): void {
    const account = this.#account(control);
    account.gained += gained;
    account.dry = gained > 0 ? 0 : account.dry + 1;
  }

  /** For a control that is clicked while it yields. True once it has run dry, after `tries` clicks for nothing. */
  noteRepeat(control: Control, gained: number, tries: number): boolean {
    const account = this.#account(control);
    if (gained > 0) this.note(control, gained);
    account.dryRepeats = gained > 0 ? 0 : account.dryRepeats + 1;
    if (account.dryRepeats < tries) return false;
    account.dryRepeats = 0;
    account.dry += control.size > 1 ? 1 : MAX_PATIENCE;
    return true;
  }

  /** New content has come, in which groups that had run dry may have new members. */
  revive(isAffected: (group: string, hasPaid: boolean) => boolean): void {
    for (const [group, account] of this.#accounts) if (isAffected(group, account.gained > 0)) account.dry = 0;
  }

  #account({ group }: Control): Account {
    return this.#accounts.getOrInsert(group, { dry: 0, gained: 0, dryRepeats: 0 });
  }

  #patience(control: Control): number {
    const { kind, size, galleries, sure } = control;
    const { gained } = this.#account(control);
    if (gained === 0)
      return kind === "preview" ? Math.min(galleries, PATIENCE.picture) : sure || kind === "tab" ? PATIENCE[kind] : 1;
    // Thumbnails that have given fewer pictures than their number still hide some.
    const isOwed = kind !== "preview" && gained < size;
    return Math.min(MAX_PATIENCE, isOwed ? size + PATIENCE[kind] : PATIENCE[kind] + galleries - 1);
  }
}
