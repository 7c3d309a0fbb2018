import { headersIn } from "../settings/secrets.ts";
import { jobsWhere } from "./jobs.ts";
import { type Collection, openCollection, type Place } from "./open.ts";

/** The headers that a collection's jobs send, each as `Name: value`, for keeping their values out of a log. */
export async function storedHeaders(place: Place): Promise<string[]> {
  await using collection = await openCollection(place);
  return await headersOf(collection);
}

export async function headersOf({ catalog }: Pick<Collection, "catalog">): Promise<string[]> {
  return (await catalog.look(() => jobsWhere("true"))).flatMap(({ settings }) => headersIn(settings));
}
