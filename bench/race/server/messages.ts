export type Traffic = { requests: number; pictureRequests: number; bytes: number };

export type Picture = { readonly url: string; readonly sha256: string };

/** The server's first message. It answers every later one with the `Traffic` since its last answer. */
export type Ready = { readonly url: string; readonly pictures: readonly Picture[]; readonly listed: readonly string[] };
