import type { Whereabouts } from "../settings/cluster.ts";

export type ViewOptions = Whereabouts & {
  /** 0 is any free one. Without it, the usual port is tried first. */
  readonly port?: number | string;
};

export type Viewer = AsyncDisposable & { readonly url: string; close(): Promise<void> };
