/** Bad usage or input, or a run that cannot start. The message is one line that names the cause and the remedy. */
export class UsageError extends Error {
  override name = "UsageError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
