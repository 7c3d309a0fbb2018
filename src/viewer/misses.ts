import { all, type Steps } from "../collection/catalog.ts";
import { FIRST_URL } from "../collection/record-sql.ts";
import type { Miss, MissKind } from "./protocol.ts";

/** What an earlier round missed, a later one has judged again or no longer comes to. */
const isCurrent = (table: string): string => `${table}.round = (select round from jobs where id = ${table}.job)`;

export function missKinds(): Steps<(MissKind & { count: number })[]> {
  const counts = ["picture", "page"].map(
    (kind) => `select '${kind}' as kind, state, reason, count(*) as count from ${kind}s
      where state in ('failed', 'skipped', 'left') and reason is not null and ${isCurrent(`${kind}s`)} group by state, reason`,
  );
  return all(`${counts.join(" union all ")} order by count desc`);
}

export function missesOf({ kind, state, reason }: Record<string, string>, limit: number): Steps<Miss[]> {
  const pictures = `select own.id, own.detail, coalesce(pages.landing, pages.url) as page, coalesce(
      (select url from candidates where picture = own.id and reason = own.reason order by id limit 1), ${FIRST_URL}) as url
    from pictures as own join pages on pages.id = own.page`;
  const pages = `select own.id, own.detail, coalesce(pages.landing, pages.url) as page, own.url
    from pages as own left join pages on pages.id = own.via`;
  return all(
    `${kind === "picture" ? pictures : pages}
     where own.state = :state and own.reason = :reason and ${isCurrent("own")} order by own.id limit :limit`,
    { state, reason, limit },
  );
}
