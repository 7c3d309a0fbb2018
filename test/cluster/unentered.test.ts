import { expect, test } from "vitest";
import { verify } from "../../dist/index.js";
import { filesIn, sha256 } from "../support/folder.ts";
import { images, page } from "../support/markup.ts";
import { photo } from "../support/photos.ts";
import { serve } from "../support/site.ts";
import { crew } from "./crew.ts";
import { query } from "./postgres.ts";

/** Cuts the connection of the first worker that has written a file, just as it enters that file. */
const CUT_ONCE = `set search_path = bowerbird; create sequence entries;
  create function cut() returns trigger language plpgsql as $$ begin
    if nextval('entries') = 1 then perform pg_terminate_backend(pg_backend_pid()), pg_sleep(5); end if;
    return new;
  end $$;
  create trigger cut before insert on files for each row execute function cut()`;

test.for([
  ["is taken over when the picture comes again", "oak", /^oak\.jpg$/],
  ["is deleted when the server has other bytes by then", "elm", /^oak-[\da-f]{8}\.jpg$/],
] as const)("a file that was written and never entered %s", async ([, later, name]) => {
  await using team = await crew();
  await using site = await serve({
    "/": page(images("/oak.jpg")),
    "/oak.jpg": (): Promise<Buffer> => photo(site.hits("/oak.jpg") === 1 ? "oak" : later),
  });
  await query(team.cluster, CUT_ONCE);

  const report = await team.start({ seeds: [site.url()], name: "{name}.{ext}", imageCount: 1 });

  expect([report.saved, site.hits("/oak.jpg")]).toEqual([1, 2]);
  expect(await filesIn(team.dir)).toEqual([{ path: expect.stringMatching(name), sha256: sha256(await photo(later)) }]);
  expect(await verify({ cluster: team.cluster })).toMatchObject({ ok: true, checked: 1, unknown: [] });
});
