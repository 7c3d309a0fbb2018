import { hash } from "node:crypto";
import { submit } from "../../dist/cluster/submit.js";
import { openSession } from "../../dist/cluster/work/session.js";
import { nearbyKeys } from "../../dist/images/lookup-key.js";
import { resolveSettings } from "../../dist/settings/resolve.js";
import { query } from "../../test/cluster/postgres.ts";
import { range } from "../../test/support/photos.ts";

export const HOSTS = 1000;

/** Among real photographs, a search for other versions meets 18 unrelated rows in each million: see bench/merging. */
export const PRINTS = Math.round(1_000_000 / 18);

/** The fingerprints of new pictures. The stored files are dealt out among the keys that these search. */
export const printOf = (n: number): Buffer =>
  hash("shake128", `${n}`, { outputEncoding: "buffer", outputLength: 1057 });

export const originOf = (host: number): string => `https://www.site-${host}.example`;

/**
 * Writes the catalog of a crawl that knows `urls` URLs over a thousand hosts. Half are pages, a fifth of them read.
 * Half are pictures, two fifths of them saved.
 */
export async function fill(url: string, dir: string, urls: number): Promise<void> {
  {
    await using session = await openSession(url, console.error);
    const targets = range(HOSTS).map((host) => ({ url: new URL(originOf(host)), weight: undefined }));
    const settings = resolveSettings("crawl", { dir });
    await submit(session, { command: "crawl", targets, settings, namesDir: true, files: [], cookies: [] });
  }
  const sql = (text: string) =>
    query<{ name: string; definition: string }>(url, `set search_path = bowerbird; ${text}`);
  const [half, read, saved] = [urls / 2, urls / 10, urls / 5];
  const host = (id: string) => `((${id} - 1) % ${HOSTS} + 1)`;
  const origin = (id: string) => `'https://www.site-' || ${host(id)} || '.example'`;
  const page = `((n - 1) % ${read} + 1)`;
  const address = `${origin(page)} || '/media/' || md5(n::text) || '.jpg'`;
  const path = `'site-' || ${host(page)} || '.example/album-' || ${page} || '/' || md5(n::text) || '.jpg'`;
  const sha256 = "encode(sha256(n::text::bytea), 'hex')";
  const link = `${origin("n")} || '/albums/' || md5(n::text)`;

  // Building an index in one go is many times faster than growing it.
  const tables = "('pages', 'pictures', 'candidates', 'files', 'names', 'beside')";
  const keys = await sql(`select format('alter table %s drop constraint %s', conrelid::regclass, conname) as name,
      format('alter table %s add %s', conrelid::regclass, pg_get_constraintdef(oid)) as definition
    from pg_constraint where conrelid::regclass::text in ${tables} and contype in ('p', 'u')`);
  for (const { name } of keys) await sql(name);
  const indexes = await sql(
    `select 'drop index ' || indexname as name, indexdef as definition from pg_indexes where tablename in ${tables}`,
  );
  const steps = [
    ...indexes.map(({ name }) => name),
    "truncate pages",
    "create table searches (print integer primary key, keys integer[])",
    `insert into searches values ${range(PRINTS)
      .map((n) => `(${n}, '{${nearbyKeys(printOf(n)).join()}}')`)
      .join()}`,
    `insert into pages (id, job, seed, via, depth, rank, wraps, routed, round, key, url, origin, role, state, way, title)
     select n, 1, ${host("n")}, ${host("n")}, 2, 6, 0, 0, 1, ${link}, ${link}, ${origin("n")}, 'page',
       case when n <= ${read} then 'done' else 'pending' end, case when n <= ${read} then 'lean' end,
       case when n <= ${read} then 'Album ' || n end
     from generate_series(1, ${half}) as n`,
    `insert into pictures (id, job, seed, page, home, position, blocks, round, key, origin, found, state)
     select n, 1, ${host(page)}, ${page}, ${page}, n / ${read} + 1, 0, 1, ${address}, ${origin(page)},
       '{"sets":[[{"url":"' || ${address} || '","spare":false,"shown":true}]],"alt":"The estuary at low tide"}',
       case when n <= ${saved} then 'done' else 'pending' end
     from generate_series(1, ${half}) as n`,
    `insert into candidates (id, picture, file, width, height, bytes, url, type)
     select n, n, n, 1600, 1067, 300000, ${address}, 'jpeg' from generate_series(1, ${saved}) as n`,
    `insert into files (id, picture, width, height, bytes, saved_at, lookup, path, path_key, url, sha256, type, verified, fingerprint)
     select n, n, 1600, 1067, 300000, 0, keys[n / ${PRINTS} % 48 + 1], ${path}, ${path}, ${address}, ${sha256}, 'jpeg', 'decoded',
       (select convert_to(repeat('x', 1057), 'UTF8'))
     from generate_series(1, ${saved}) as n, lateral (select keys from searches where print = n % ${PRINTS} + 1 limit 1) as own`,
    "drop table searches",
    `insert into names select ${path}, ${path}, ${sha256} from generate_series(1, ${saved}) as n`,
    `insert into beside select ${page}, 1600 * 1067, n from generate_series(1, ${saved}) as n`,
    ...[...keys, ...indexes].map(({ definition }) => `set maintenance_work_mem = '1GB'; ${definition}`),
    ...["pages", "pictures", "candidates", "files"].map(
      (table) => `select setval(pg_get_serial_sequence('${table}', 'id'), ${half})`,
    ),
  ];
  for (const step of steps) await sql(step);
  for (const step of ["vacuum analyze", "checkpoint"]) await query(url, step);
}
