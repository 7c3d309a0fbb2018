import type { Database } from "./database.ts";
import type { Job, Lottery, Pool, Ticket } from "./types.ts";

/** Beyond these, one URL's lot would leave no digits to tell the others apart. */
const [LIGHTEST, HEAVIEST] = [1e-6, 1e9];

/**
 * The weighted draw, as a race: each URL gets a finishing time, its lot, that is exponentially distributed with its
 * weight as the rate, and the earliest is drawn. That distribution has no memory, so a URL that joins at the time of
 * the last draw competes fairly with those that have long waited. A draw is thus one look into an index.
 */
export function lotteryOf(db: Database, job: Job): Lottery {
  const waiting = (pool: Pool): string =>
    `from ${pool} indexed by ${pool}_lots where job = ${job.id} and state = 'pending'`;

  function enter(pool: Pool, random: (label: string) => number): void {
    const { time } = db.get<{ time: number }>(`select ${pool}_drawn as time from jobs where id = ${job.id}`)!;
    for (;;) {
      const rows = db.all<{ id: number; weight: number }>(
        `select id, weight ${waiting(pool)} and lot is null limit 10000`,
      );
      if (rows.length === 0) return;
      for (const { id, weight } of rows) {
        const rate = Math.min(HEAVIEST, Math.max(LIGHTEST, weight));
        const lot = time - Math.log(1 - random(`${pool} ${id} ${time}`)) / rate;
        db.run(`update ${pool} set lot = :lot where id = :id`, { id, lot });
      }
    }
  }

  return {
    next: (pool, random, closedSeeds) =>
      db.writeSoon(() => {
        enter(pool, random);
        return db.get<Ticket>(
          `select id, seed, origin, lot ${waiting(pool)} and seed not in (select value from json_each(:closed))
           order by lot limit 1`,
          { closed: JSON.stringify(closedSeeds) },
        );
      }),

    take: (pool, { id, lot }) =>
      db.writeSoon(() => {
        db.run(`update jobs set ${pool}_drawn = max(${pool}_drawn, :lot) where id = ${job.id}`, { lot });
        db.run(`update ${pool} set lot = null where id = :id`, { id });
      }),

    countPictures: (atMost) =>
      db.read(
        () =>
          db.get<{ n: number }>(`select count(*) as n from (select 1 ${waiting("pictures")} limit :atMost)`, {
            atMost,
          })!.n,
      ),

    progress: () => db.read(() => db.get(`select steps, slot from jobs where id = ${job.id}`)!),

    // At once, or a crash would renew the quota of the last step.
    noteProgress: (progress) =>
      db.write(() => void db.run(`update jobs set steps = :steps, slot = :slot where id = ${job.id}`, progress)),

    // Over all walks, so that an edited seed file, which makes a new job, does not renew the day's quota.
    savedAt: (back) =>
      db.read(
        () =>
          db.get<{ at: number }>(
            `select saved_at as at from files cross join pictures on pictures.id = picture cross join jobs on jobs.id = job
             where command = :command order by files.id desc limit 1 offset :back - 1`,
            { command: job.command, back },
          )?.at,
      ),
  };
}
