import { UsageError } from "../errors.ts";
import { BadValue, type Kind } from "./kind.ts";
import { parseSetting } from "./parse.ts";
import type { Setting } from "./setting.ts";
import { path } from "./text-kinds.ts";

const POSTGRES = /^postgres(?:ql)?:\//i;

export const isBucket = (dir: string): boolean => /^s3:\/\//i.test(dir);

/** It may hold a password, so no complaint repeats it. */
const postgresUrl: Kind<string, string> = {
  placeholder: "url",
  parse(value) {
    const url = typeof value === "string" && POSTGRES.test(value.trim()) ? URL.parse(value) : null;
    // Part of a password would be taken for the host or the database, and be shown.
    if (url && !`${url.pathname}${url.hash}`.includes("@") && !/^[^=]*@/.test(url.search)) return url.href;
    throw new BadValue(
      "takes a URL such as postgres://user:password@host/database, with any / ? # or % in the password escaped.",
    );
  },
};

export const CLUSTER = {
  kind: postgresUrl,
  commands: ["crawl", "gallery"],
  help: "Share the job with workers, through this PostgreSQL database; --dir may then be s3://bucket/prefix",
} as const satisfies Setting;

const folder = path("dir", (value) => !isBucket(value));

export const folderOrBucket: Kind<string, string> = {
  ...folder,
  parse(value) {
    if (typeof value === "string") refuseDatabase(value);
    const dir = folder.parse(value);
    if (!isBucket(dir)) return dir;
    const [, bucket, prefix = ""] = /^s3:\/\/([\w.-]+)(\/.*)?$/i.exec(dir) ?? [];
    const parts = prefix.split("/").filter(Boolean);
    if (bucket && !parts.some((part) => /^\.\.?$/.test(part))) return [`s3://${bucket}`, ...parts].join("/");
    throw new BadValue("takes a folder, or an address such as s3://bucket/prefix.");
  },
};

/** Which collection is meant. With `cluster`, `dir` is needed only where the shared disk has another path. */
export type Whereabouts = { readonly dir?: string | undefined; readonly cluster?: string | undefined };

export function checkWhereabouts({ dir, cluster }: Whereabouts) {
  if (cluster !== undefined) {
    return {
      cluster: parseSetting(CLUSTER, cluster, "--cluster") as string,
      dir: dir === undefined ? undefined : (parseSetting({ kind: folderOrBucket, help: "" }, dir, "dir") as string),
    };
  }
  if (dir === undefined) throw new UsageError("Name the folder of a run, or a cluster's database with --cluster.");
  refuseDatabase(dir);
  refuseBucket(dir);
  return { dir, cluster };
}

export function refuseBucket(dir: string): void {
  if (isBucket(dir)) throw new UsageError(`Only a cluster keeps its files in ${dir}. Add --cluster, or name a folder.`);
}

function refuseDatabase(dir: string): void {
  if (POSTGRES.test(dir)) throw new UsageError("A database's URL is no folder. Give it with --cluster.");
}

export function notResumed(): UsageError {
  return new UsageError("A cluster's job goes on with bowerbird worker, or with the command that began it.");
}

export function notOnCluster(command: string): UsageError {
  return new UsageError(`${command} runs on one machine only. Drop --cluster, or use crawl or gallery.`);
}
