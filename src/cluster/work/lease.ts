/** A worker that is silent for this long loses its shift and its turns. */
export const LEASE_SECONDS = 15;
