import { parseArgs } from "node:util";
import { type Command, runWithFaults } from "../../test/safety/faults.ts";

const KILLS_PER_ROUND = 25;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { kills: { type: "string", default: "200" }, seed: { type: "string", default: "1" } },
});
const commands = (positionals.length > 0 ? positionals : ["crawl", "mirror", "gallery", "wander"]) as Command[];

let total = 0;
for (let round = 0; total < Number(values.kills); round++) {
  const [command, seed] = [commands[round % commands.length]!, Number(values.seed) + round];
  const kills = Math.min(KILLS_PER_ROUND, Number(values.kills) - total);
  const { expected, actual, killed, partial, repeated } = await runWithFaults({ command, seed, albums: 30, kills });
  const lost = new Set(expected).difference(new Set(actual)).size;
  const extra = actual.length - (expected.length - lost);
  total += killed;
  console.log(
    `${command}, seed ${seed}: ${killed} kills, ${expected.length} files, ${lost} lost, ${extra} doubled, ` +
      `${partial} partial, ${(repeated / Math.max(1, killed)).toFixed(1)} requests repeated a kill`,
  );
  if (lost + extra + partial > 0) process.exitCode = 1;
}
console.log(`${total} kills: ${process.exitCode ? "FAILED" : "no file lost, damaged or doubled"}`);
