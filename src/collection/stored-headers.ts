import { headersIn } from "../settings/secrets.ts";
import type { Settings } from "../settings/types.ts";
import { Database } from "./database.ts";

/** The headers that a collection's jobs send, each as `Name: value`, for keeping their values out of a log. */
export function storedHeaders(dir: string): string[] {
  using db = Database.forReading(dir);
  const jobs = db.all<{ settings: string }>("select settings from jobs");
  return jobs.flatMap(({ settings }) => headersIn(JSON.parse(settings) as Settings));
}
