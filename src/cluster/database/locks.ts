/** The first half of each advisory lock's key, so that no two kinds meet. All last until the transaction ends. */
const BASE = 0x62_62_00_00;

export const LOCK = {
  collection: BASE,
  run: BASE + 1,
  shift: BASE + 2,
  host: BASE + 3,
  cookies: BASE + 4,
  hash: BASE + 5,
  lookup: BASE + 6,
  page: BASE + 7,
} as const;
