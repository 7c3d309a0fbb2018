/** The contract's tests run twice, and this is the second time. */
export const IS_ON_CLUSTER = process.env.BOWERBIRD_TEST_BACK_END === "cluster";

/** The database of a new cluster, or nothing when these tests are on SQLite. */
export async function newCluster(): Promise<string | undefined> {
  if (!IS_ON_CLUSTER) return undefined;
  return await (await import("../cluster/postgres.ts")).copyOf(process.env.BOWERBIRD_TEST_TEMPLATE!);
}
