import type { JobStatus } from "../../collection/records.ts";
import type { Pulse } from "../protocol.ts";
import { useAnswer, useBeat } from "./api.ts";
import type { Picture } from "./collection.ts";
import { Misses } from "./misses.tsx";
import { Copyable } from "./parts.tsx";
import { Timeline } from "./timeline.tsx";
import { capitalized, count, fileSize, typed, withoutScheme } from "./wording.ts";

export function Activity({ pictures, pulse }: { pictures: readonly Picture[]; pulse: Pulse }) {
  const { value, problem } = useAnswer("activity", {}, { refresh: useBeat(pulse.running) });
  if (!value) return <main class="activity">{problem && <p role="alert">{problem}</p>}</main>;
  const { jobs, misses } = value;
  const waiting = sum(jobs, (job) => job.pages.pending + job.pictures.pending);
  const failed = sum(misses, (miss) => (miss.state === "failed" ? miss.count : 0));
  const figures = {
    "Pictures saved": count(pictures.length),
    "On disk": fileSize(sum(pictures, ({ bytes }) => bytes)),
    "Pages read": count(sum(jobs, ({ pages }) => pages.done)),
    "In the queue": count(waiting),
  };

  return (
    <main class="activity">
      <dl class="figures">
        {Object.entries(figures).map(([name, figure]) => (
          <div class="card">
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      {pictures.length > 0 && <Timeline pictures={pictures} until={pulse.running ? Date.now() : 0} />}
      <section aria-label="Jobs">
        <h2>Jobs</h2>
        <ul class="card jobs">
          {jobs.map((job) => (
            <Job {...job} />
          ))}
        </ul>
        {!pulse.running && !pulse.isShared && waiting + failed > 0 && (
          <>
            <p>To go on, and to retry what failed:</p>
            <Copyable words={["bowerbird resume", typed(pulse.dir)]} label="Command" />
          </>
        )}
      </section>
      <Misses misses={misses} />
      <p>
        {misses.length === 0 && "Nothing was skipped, and nothing failed. "}
        <code>bowerbird why &lt;dir&gt; &lt;url&gt;</code> tells the story of any page or image.
      </p>
    </main>
  );
}

function Job({ command, seeds, finished, pages, pictures }: JobStatus) {
  const [done, pending] = [pages.done + pictures.done, pages.pending + pictures.pending];
  return (
    <li>
      <span>
        <b>{capitalized(command)}</b> {withoutScheme(seeds[0] ?? "")}
        {seeds.length > 1 && ` and ${count(seeds.length - 1)} more`}
      </span>
      <small>{finished ? "Finished" : `${count(pending)} to go`}</small>
      <progress aria-label="Work done" max={done + pending} value={done} />
    </li>
  );
}

function sum<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}
