const SQLITE_FULL = 13;
/** What SQLite says when there is no room for the index of its log. */
const SQLITE_IOERR_SHMSIZE = 4874;

export function isDiskFull(error: unknown): boolean {
  const { code, errcode } = (error ?? {}) as { code?: string; errcode?: number };
  return code === "ENOSPC" || code === "EDQUOT" || errcode === SQLITE_FULL || errcode === SQLITE_IOERR_SHMSIZE;
}
