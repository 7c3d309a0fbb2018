import { nginx } from "../../test/mirror/daemons.ts";
import { bowerbird, race, scratch } from "./contenders.ts";
import { slowLink } from "./link.ts";
import { writeTree } from "./trees.ts";
import type { Workload } from "./workload.ts";

const BYTES_PER_SECOND = 4e6;

export const threeMirrors: Workload = async function* ({ runs, scale }) {
  const shapes = {
    "many files": Array<number>(Math.ceil(480 * scale)).fill(250_000),
    "one file": [Math.ceil(120e6 * scale)],
  };
  for (const [shape, sizes] of Object.entries(shapes)) {
    using served = scratch();
    const tree = writeTree(served.path, sizes, { withChecksums: sizes.length === 1 });
    await using server = await nginx(served.path);
    await using own = await slowLink(server.port, 20, BYTES_PER_SECOND);
    await using second = await slowLink(server.port, 20, BYTES_PER_SECOND);
    await using third = await slowLink(server.port, 20, BYTES_PER_SECOND);
    const flags = [second, third].flatMap(({ origin }) => ["-m", `${origin}/ mirrors ${own.origin}/`]);
    const [one = 0, three = 0] = await race([bowerbird(3), bowerbird(3, ...flags)], `${own.origin}/`, tree, runs);
    const result = `${(one / three).toFixed(2)}× (${three.toFixed(2)} s against ${one.toFixed(2)} s)`;
    yield { what: `Three mirrors against one, ${shape}`, result, goal: "2.7×", met: one / three >= 2.7 };
  }
};
