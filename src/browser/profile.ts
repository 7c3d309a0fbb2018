import { readFile } from "node:fs/promises";
import { messageOf, UsageError } from "../errors.ts";
import type { PlainCookie } from "../net/types.ts";

/** What `bowerbird login` stores. */
export type Profile = {
  cookies: PlainCookie[];
  origins: { origin: string; localStorage: { name: string; value: string }[] }[];
};

export async function readProfile(path: string): Promise<Profile> {
  const remedy = 'Make one with "bowerbird login".';
  const text = await readFile(path, "utf8").catch((cause: unknown) => {
    throw new UsageError(`The profile ${path} cannot be read (${messageOf(cause)}). ${remedy}`, { cause });
  });
  // The parser's message would quote the file, and so its secrets.
  const profile = await Promise.try(() => JSON.parse(text) as Partial<Profile> | null).catch(() => null);
  if (!Array.isArray(profile?.cookies)) throw new UsageError(`${path} is not a profile. ${remedy}`);
  return { cookies: profile.cookies, origins: profile.origins ?? [] };
}
