/** `margin` is how far the true size may lie from a rounded one such as "1.2M". It is 0 for an exact size. */
export type ListedSize = { readonly bytes: number; readonly margin: number };

export type ListingEntry = {
  readonly url: string;
  readonly kind: "file" | "directory";
  readonly size?: ListedSize;
  /** Epoch milliseconds. Most listings show minutes and name no zone; those are read as UTC. */
  readonly modified?: number;
};

export type Listing = {
  /** `links` is any page that is no server's own index. If it has no entries, a script may have yet to add them. */
  readonly format: "index" | "json" | "s3" | "links";
  readonly entries: readonly ListingEntry[];
  /** Where the same directory goes on. */
  readonly next?: string;
};
