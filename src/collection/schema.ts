/** Each entry brings a catalog up by one version. A released entry never changes. `cluster/schema.ts` is its twin. */
export const MIGRATIONS: readonly string[] = [
  `
  create table jobs (
    id integer primary key,
    command text not null,
    key text not null unique,     -- a hash of the command and its targets
    settings text not null,       -- JSON
    round integer not null,       -- grows each time that a finished job is run again
    finished integer not null,
    cookies text not null default '[]',
    steps integer not null default 0,       -- of a walk
    slot real,                              -- when its daily quota next has room, in epoch milliseconds
    pages_drawn real not null default 0,    -- the lots that it drew last
    pictures_drawn real not null default 0
  ) strict;

  create table seeds (
    id integer primary key,
    job integer not null references jobs,
    url text not null,
    target text not null,         -- as given, with any credentials
    weight real,
    landing text,                 -- where it redirected to
    unique (job, url)
  ) strict;

  create table pages (
    id integer primary key,
    job integer not null references jobs,
    seed integer not null references seeds,
    key text not null,
    url text not null,
    origin text not null,
    via integer references pages, -- the page that linked to it
    depth integer not null,
    role text not null,           -- the strategy's word for what to take from it
    rank integer not null,        -- a link with a higher rank has the page read again
    wraps integer not null,       -- reached by a thumbnail
    routed integer not null,      -- seen in a rendered page
    round integer not null,
    state text not null,          -- pending, active, done, skipped, failed, or left: seen and not followed
    reason text,
    detail text,
    way text,
    thorough integer not null default 0,
    doubt integer not null default 0, -- above 0, only pages like itself with no new picture link to it
    fallbacks integer not null default 0,
    landing text,
    encoding text,
    title text,
    total integer not null default 0,
    offers text,                  -- JSON: pictures that a thumbnail which links here may choose from
    thumbnail_at integer,         -- the place of its thumbnail on the page that linked to it
    weight real not null default 1,
    lot real,                     -- a walk takes the least next
    holder integer,               -- in a cluster, the shift that claimed it last
    unique (job, key)
  ) strict;
  create index pages_pending on pages (seed, origin, weight desc, depth, id) where state = 'pending';
  create index pages_lots on pages (job, lot) where state = 'pending';

  create table pictures (
    id integer primary key,
    job integer not null references jobs,
    seed integer not null references seeds,
    page integer not null references pages,
    key text not null,
    position integer not null,
    home integer not null references pages, -- the page that first showed it or its thumbnail
    origin text not null,
    found text not null,          -- JSON: its candidates, and what the page says of it
    waits_on integer references pages,
    blocks integer not null,      -- its page is not settled while it waits
    early integer not null default 0, -- taken before the page that it waits on was read
    retried integer not null default 0,
    round integer not null,
    state text not null,          -- waiting, pending, active, done, skipped or failed
    reason text,
    detail text,
    weight real not null default 1,
    lot real,
    holder integer,
    unique (page, key)
  ) strict;
  create index pictures_pending on pictures (seed, origin, weight desc, id) where state = 'pending';
  create index pictures_lots on pictures (job, lot) where state = 'pending';
  create index pictures_open on pictures (page) where state in ('pending', 'active') or (state = 'waiting' and blocks = 1);
  create index pictures_waiting on pictures (waits_on) where waits_on is not null;

  create table candidates (
    id integer primary key,
    picture integer not null references pictures,
    url text not null,
    file integer references files, -- itself, or with the reason lesser-version, the file that beat it
    reason text,
    detail text,
    type text,
    width integer,
    height integer,
    bytes integer
  ) strict;
  create index candidates_picture on candidates (picture);
  create index candidates_url on candidates (url);
  create index candidates_file on candidates (file) where file is not null;

  create table files (
    id integer primary key autoincrement,
    path text not null,
    path_key text not null unique,
    url text not null,
    picture integer references pictures,
    sha256 text not null,
    type text not null,
    width integer not null,
    height integer not null,
    bytes integer not null,
    verified text not null,
    saved_at integer not null,
    lookup integer,
    fingerprint blob
  ) strict;
  create index files_sha256 on files (sha256);
  create index files_lookup on files (lookup);

  -- Files that have left the catalog and may still be on the disk.
  create table retired (path text primary key, sha256 text not null) strict;
  -- Images that have answered for several URLs and were unlike a thumbnail.
  create table notices (sha256 text primary key) strict;
  -- The bytes of data: and blob: pictures, until they are saved.
  create table inline (url text primary key, bytes blob not null) strict;

  -- The patterns of bowerbird ignore.
  create table ignored (pattern text primary key) strict;

  -- The directories and files of the collection's mirror job, of which it has one at most.
  create table entries (
    id integer primary key,
    key text not null unique,
    url text not null,
    origin text not null,
    kind text not null,           -- directory or file
    seed integer not null references seeds,
    via integer references entries, -- the listing that showed it; none for a target
    depth integer not null,
    round integer not null,       -- the last in which it was listed; 0 once it is dropped
    state text not null,          -- todo, progress, ok, error, skipped or ignore
    reason text,
    detail text,
    size integer,                 -- as listed
    margin real,
    modified integer,
    fingerprint text,             -- of a directory's listing
    held text                     -- JSON: what is known of the file on the disk
  ) strict;
  create index entries_todo on entries (round, kind, origin) where state = 'todo';
  create index entries_unsettled on entries (state) where state in ('progress', 'error', 'skipped');

  -- Kept by triggers, so that no start and no status has to count millions of rows.
  create table entry_totals (
    round integer, kind text, state text, count integer not null, bytes real not null, primary key (round, kind, state)
  ) strict, without rowid;
  create trigger entry_added after insert on entries begin
    insert into entry_totals values (new.round, new.kind, new.state, 1, coalesce(new.size, 0))
    on conflict do update set count = count + 1, bytes = bytes + excluded.bytes;
  end;
  create trigger entry_changed after update of round, kind, state, size on entries begin
    update entry_totals set count = count - 1, bytes = bytes - coalesce(old.size, 0)
    where round = old.round and kind = old.kind and state = old.state;
    insert into entry_totals values (new.round, new.kind, new.state, 1, coalesce(new.size, 0))
    on conflict do update set count = count + 1, bytes = bytes + excluded.bytes;
  end;

  create table checksums (
    key text primary key,
    round integer not null,
    source text not null,         -- the URL of the list that gave it
    algorithm text not null,
    hex text not null
  ) strict, without rowid;
  `,
];
