import { isDeepStrictEqual, parseArgs } from "node:util";
import { crawlThroughFaults, PER_HOST } from "../../test/cluster/chaos.ts";
import { startS3 } from "../../test/cluster/s3.ts";

const { values } = parseArgs({
  options: {
    rounds: { type: "string", default: "4" },
    s3: { type: "boolean" },
    render: { type: "string", default: "never" },
    albums: { type: "string", default: "40" },
  },
});
const rounds = Number(values.rounds);

await using s3 = values.s3 ? await startS3() : undefined;
Object.assign(process.env, s3?.env);
const outcome = await crawlThroughFaults({
  sites: 6,
  albums: Number(values.albums) * rounds,
  rounds,
  render: values.render,
  dir: s3 && "s3://pictures/faults",
  log: (line) => console.error(`${(performance.now() / 1000).toFixed(0)} s: ${line}`),
});
const { faults, saved, expected, mostAtOnce, verified } = outcome;

for (const { inTransaction, secondsToReturn } of faults) {
  const when = inTransaction ? "in a transaction" : "between transactions";
  console.log(`One worker killed, one stopped ${when}: their work was back after ${secondsToReturn.toFixed(1)} s`);
}
const unmatched = new Set(expected);
for (const { path, sha256 } of outcome.files)
  if (!unmatched.delete(sha256)) console.log(`Only on the cluster, or twice: ${path}`);
for (const path of verified.unknown) console.log(`Not in the catalog: ${path}`);
const checks = {
  [`${faults.length} of ${rounds} rounds came before the end`]: faults.length === rounds,
  [`${saved.length} files are the ${expected.length} of one machine`]: isDeepStrictEqual(saved, expected),
  [`${verified.unknown.length} files are not in the catalog`]: verified.ok && verified.unknown.length === 0,
  [`${mostAtOnce} requests at once, of ${PER_HOST} allowed`]: mostAtOnce <= PER_HOST,
};
for (const [check, holds] of Object.entries(checks)) console.log(`${holds ? "ok" : "FAILED"}: ${check}`);
if (Object.values(checks).includes(false)) process.exitCode = 1;
