import { messageOf, UsageError } from "../../errors.ts";

/** Raised by the function `fence`. */
export const DISMISSED = "BB001";
/** A lost connection, a server that stops or starts, one that was a primary, or a transaction that we left idle. */
const OUTAGES = /^(?:08...|57P0[1235]|53300|25006|25P03)$/;
/** A deadlock, or a wait for a lock that was cut short. */
const COLLISIONS = /^(?:40P01|55P03|40001)$/;

/** The database is away, or no longer takes this worker's writes. What was under way is in doubt, and is given up. */
export class LostTouch extends Error {
  override name = "LostTouch";
}

/** The server's code for an error. One of the network has none. */
export function sqlStateOf(error: unknown): string | undefined {
  const { severity, code } = (error ?? {}) as { severity?: string; code?: string };
  return severity === undefined ? undefined : code;
}

export function isCollision(error: unknown): boolean {
  return COLLISIONS.test(sqlStateOf(error) ?? "");
}

/** The server ended a transaction because this worker stood still in it. */
export function wasLeftIdle({ cause }: LostTouch): boolean {
  return sqlStateOf(cause) === "25P03";
}

export function asLostTouch(cause: unknown): LostTouch | undefined {
  const state = sqlStateOf(cause);
  if (state !== undefined && state !== DISMISSED && !OUTAGES.test(state)) return undefined;
  // A name with several addresses fails with an error for each, and no message of its own.
  return new LostTouch(messageOf(cause instanceof AggregateError ? cause.errors[0] : cause), { cause });
}

/** The database without its credentials and options. */
export function labelOf(url: string): string {
  const { host, pathname, searchParams } = new URL(url);
  return `${host || (searchParams.get("host") ?? "localhost")}${pathname}`;
}

export function cannotUse(url: string, cause: unknown): UsageError {
  if (cause instanceof UsageError) return cause;
  const remedies: Record<string, string> = {
    "3D000": "Create it with createdb.",
    "42501": "Let this user create schemas there.",
    "53100": "Free some space on its disk.",
  };
  const remedy = remedies[sqlStateOf(cause) ?? ""] ?? "Check --cluster, and that PostgreSQL is running.";
  return new UsageError(`Cannot use the database ${labelOf(url)} (${messageOf(cause)}). ${remedy}`, { cause });
}
