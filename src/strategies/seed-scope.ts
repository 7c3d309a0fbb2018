import type { Seed } from "../collection/types.ts";
import type { Settings } from "../settings/types.ts";
import { type Scope, scopeOf } from "../urls/scope.ts";

export function seedScope({ scope }: Settings, { url, landing }: Seed): Scope {
  return scopeOf(scope, new URL(url), new URL(landing ?? url));
}
