import { type Profile, readProfile } from "../browser/profile.ts";
import { readCookieFile } from "../net/cookie-file.ts";
import type { PlainCookie } from "../net/types.ts";
import type { Settings } from "../settings/types.ts";

export type SignIn = { readonly cookies: PlainCookie[]; readonly profile: Profile | undefined };

export async function readSignIn({ cookies, profile: path }: Settings): Promise<SignIn> {
  const profile = path === undefined ? undefined : await readProfile(path);
  return {
    profile,
    cookies: [...(profile?.cookies ?? []), ...(cookies === undefined ? [] : await readCookieFile(cookies))],
  };
}
