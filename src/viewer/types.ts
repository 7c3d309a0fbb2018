export type ViewOptions = {
  readonly dir: string;
  /** 0 is any free one. Without it, the usual port is tried first. */
  readonly port?: number | string;
};

export type Viewer = AsyncDisposable & { readonly url: string; close(): Promise<void> };
