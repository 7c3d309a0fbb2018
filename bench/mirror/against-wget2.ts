import { nginx } from "../../test/mirror/daemons.ts";
import { bowerbird, race, scratch, wget2 } from "./contenders.ts";
import { slowLink } from "./link.ts";
import { writeTree } from "./trees.ts";
import type { Workload } from "./workload.ts";

const GOALS = [
  { connections: 8, goal: 0.95 },
  { connections: 64, goal: 0.8 },
];

export const againstWget2: Workload = async function* ({ runs, scale }) {
  using served = scratch();
  const small = Array.from({ length: 4000 * scale }, (_, index) => 1000 + ((index * 7919) % 31_000));
  const tree = writeTree(served.path, [...Array<number>(4).fill(Math.ceil(32e6 * scale)), ...small]);
  await using server = await nginx(served.path);
  await using link = await slowLink(server.port, 20);
  for (const { connections, goal } of GOALS) {
    const [theirs = 0, ours = 0] = await race(
      [wget2(connections), bowerbird(connections)],
      `${link.origin}/`,
      tree,
      runs,
    );
    const result = `${(theirs / ours).toFixed(2)}× (${ours.toFixed(2)} s against ${theirs.toFixed(2)} s)`;
    yield {
      what: `Speed against wget2, ${connections} connections`,
      result,
      goal: `${goal}×`,
      met: theirs / ours >= goal,
    };
  }
};
