import { Database } from "./database.ts";

/** The date beside a thumbnail that leads to `page`. */
export function thumbnailDate(dir: string, page: number): string | undefined {
  using db = Database.forReading(dir);
  return db.get<{ date: string }>(
    "select found ->> 'date' as date from pictures where waits_on = :page and page <> :page and date is not null limit 1",
    { page },
  )?.date;
}
