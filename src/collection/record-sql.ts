import { either } from "./dialects.ts";

const FAILURES = "('http-error', 'unreachable', 'timeout', 'cannot-write')";

/** The columns of a `Description`, from `pictures`. */
export const DESCRIPTION = ["alt", "title", "caption", "licence", "credit", "date"]
  .map((name) => `found ->> '${name}' as ${name}`)
  .join(", ");

export const FIRST_URL = either("found ->> '$.sets[0][0].url'", "found::json #>> '{sets,0,0,url}'");

export const RECORD_URL = `coalesce(candidates.url, ${FIRST_URL})`;

export const RECORD_STATUS = `case
  when candidates.id is null and pictures.state in ('skipped', 'done') then 'skipped'
  when candidates.id is null or candidates.reason = 'robots-unreachable' then 'pending'
  when candidates.reason = 'lesser-version' and files.id is not null then 'duplicate'
  when candidates.reason in ${FAILURES} or (pictures.state = 'failed' and candidates.reason = pictures.reason) then 'failed'
  when candidates.reason is not null then 'skipped'
  when files.picture = pictures.id and files.url = candidates.url then 'saved'
  else 'duplicate'
end`;

/** The columns of an `ExportRecord`, from `RECORD_TABLES`. */
export const RECORD = `${RECORD_URL} as url, coalesce(pages.landing, pages.url) as page, seeds.url as seed,
  ${RECORD_STATUS} as status, candidates.reason, files.path, case when candidates.reason is null then files.sha256 end as sha256,
  candidates.type, candidates.width, candidates.height, candidates.bytes,
  case when candidates.reason is null then files.verified end as verified, ${DESCRIPTION}, position`;

export const RECORD_TABLES = `pictures
  join pages on pages.id = home
  join seeds on seeds.id = pictures.seed
  left join candidates on candidates.picture = pictures.id
  left join files on files.id = candidates.file`;
