import { openCollection } from "../collection/open.ts";
import { headersOf } from "../collection/stored-headers.ts";
import { UsageError } from "../errors.ts";
import { judge } from "../images/filter.ts";
import { EXPORT, type ExportOptions, isListFormat, SELECTION } from "../settings/export.ts";
import { parseSetting, unknownSetting } from "../settings/parse.ts";
import { judgeDate } from "../settings/period.ts";
import { resolveSettings } from "../settings/resolve.ts";
import { Secrets } from "../settings/secrets.ts";
import { kebabCase } from "../settings/wording.ts";
import type { Plan } from "./types.ts";

const EVERYTHING = { minArea: 0, maxBytes: 0, maxPixels: 0, types: "all" };

export async function planOf({ dir, cluster, signal, onWarning, ...options }: ExportOptions): Promise<Plan> {
  const own: Record<string, unknown> = { format: EXPORT.format.default, shardSize: EXPORT.shardSize.default };
  const selection: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (key in SELECTION) selection[key] = value;
    else if (key in EXPORT) own[key] = parseSetting(EXPORT[key as keyof typeof EXPORT], value, `--${kebabCase(key)}`);
    else throw new UsageError(unknownSetting(key, Object.keys({ ...EXPORT, ...SELECTION })));
  }
  const { format, out, convert, shardSize } = own as unknown as Plan;
  if (convert && isListFormat(format)) {
    throw new UsageError(`--format ${format} holds no pictures to convert. Use --format files, or drop --convert.`);
  }
  if (options.shardSize !== undefined && format !== "webdataset") {
    throw new UsageError(`--format ${format} has no shards. Use --format webdataset, or drop --shard-size.`);
  }
  const filter = Object.keys(selection).length > 0 && resolveSettings("crawl", { ...EVERYTHING, ...selection });
  await using undo = new AsyncDisposableStack();
  const collection = undo.use(await openCollection({ dir, cluster }, { needsFiles: !isListFormat(format) }));
  const secrets = new Secrets().addHeaders(await headersOf(collection));
  undo.move();
  return {
    collection,
    format,
    out,
    convert,
    shardSize,
    selects: filter ? (picture) => !judge(picture, filter) && !judgeDate(picture.date, filter) : undefined,
    secrets,
    signal,
    warn: onWarning ?? (() => undefined),
    [Symbol.asyncDispose]: () => collection[Symbol.asyncDispose](),
  };
}
