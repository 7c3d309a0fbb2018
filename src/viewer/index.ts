import type { Viewer, ViewOptions } from "./types.ts";

export type { Viewer, ViewOptions } from "./types.ts";

/** Serves the collection in `dir` as a web page on loopback, until it is closed. A run may be writing meanwhile. */
export async function view(options: ViewOptions): Promise<Viewer> {
  return (await import("./server.ts")).startViewer(options);
}
