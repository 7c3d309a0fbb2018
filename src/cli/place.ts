import type { Command } from "commander";
import { CLUSTER, type Whereabouts } from "../settings/cluster.ts";
import { addFlags } from "./flags.ts";

/** Has a command take a collection's folder, or --cluster. Returns what gives the two. */
export function takePlace(command: Command, folder: string): (dir: string | undefined) => Whereabouts {
  const cluster = { kind: CLUSTER.kind, help: "The database of a cluster, in place of the folder" };
  const flags = addFlags(command.argument("[dir]", folder), { Options: { cluster } });
  return (dir) => ({ dir, cluster: flags.cluster as string | undefined });
}
