import type { Database } from "../collection/database.ts";
import type { EntryKind, EntryState } from "../collection/entry-types.ts";
import type { Reason } from "../reasons.ts";
import { rulingOf } from "./ruling.ts";
import type { EntryStory, Step } from "./types.ts";

type Row = {
  id: number;
  kind: EntryKind;
  state: EntryState;
  reason: Reason | null;
  detail: string | null;
  size: number | null;
  path: string | null;
  isCurrent: number;
};

const STATUSES: Record<EntryState, EntryStory["status"]> = {
  todo: "pending",
  progress: "pending",
  ok: "saved",
  error: "failed",
  skipped: "skipped",
  ignore: "skipped",
};

/** What a mirror did with a file or a listing. */
export function entryStories(db: Database, url: string): EntryStory[] {
  const rows = db.all<Row>(
    `select id, kind, state, reason, detail, size, held ->> 'path' as path,
       round = (select round from jobs where command = 'mirror') as isCurrent
     from entries where url in (:url, :url || '/')`,
    { url },
  );
  return rows.map(({ id, kind, state, reason, detail, size, path, isCurrent }) => {
    const isDropped = !isCurrent && STATUSES[state] === "pending";
    const status = isDropped ? "skipped" : STATUSES[state];
    const hasRuling = !isDropped && (status === "skipped" || status === "failed");
    const ruling = hasRuling ? rulingOf(state === "ignore" ? "ignored" : reason, detail) : null;
    return { kind, url, status, ruling, path, bytes: size, trail: listingsTo(db, id) };
  });
}

function listingsTo(db: Database, entry: number): Step[] {
  const steps: Step[] = [];
  const seen = new Set<number>();
  for (let id: number | null = entry; id !== null && !seen.has(id);) {
    seen.add(id);
    const { url, via }: { url: string; via: number | null } = db.get("select url, via from entries where id = :id", {
      id,
    })!;
    steps.push({ url, by: via === null ? "seed" : "link" });
    id = via;
  }
  return steps.reverse();
}
