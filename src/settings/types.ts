import type { ImageType } from "../images/types.ts";

/** Turns a thumbnail's URL into a guess at its original. `match` is an RE2 pattern; `replace` may use `$1`. */
export type OriginalRule = { readonly match: string; readonly replace: string };

/** What a config file may set for one host. */
export type HostSettings = Partial<
  Pick<Settings, "frequency" | "perHost" | "userAgent" | "header" | "render" | "click" | "within" | "ignoreRobots">
>;

/** A job's settings with every default filled in. Plain JSON, as the catalog stores it. 0 is no limit; times are seconds. */
export type Settings = {
  /** Absolute, as are all paths here. */
  readonly dir: string;
  readonly name: string;
  readonly dedupe: "exact" | "renditions" | "similar" | "none";
  readonly keepFurniture: boolean;
  readonly originals: readonly OriginalRule[];

  readonly minWidth: number;
  readonly minHeight: number;
  readonly minArea: number;
  readonly maxWidth: number;
  readonly maxHeight: number;
  readonly maxArea: number;
  /** One of the minimum width and the minimum height is enough. */
  readonly either: boolean;
  readonly minBytes: number;
  readonly maxBytes: number;
  readonly maxPixels: number;
  /** Bounds on width divided by height. */
  readonly aspect: { readonly min: number; readonly max: number };
  readonly types: readonly ImageType[];
  /** A year, a month or a day, as in 2024-03. */
  readonly since?: string;
  readonly until?: string;

  readonly render: "auto" | "always" | "never";
  readonly click: readonly string[];
  readonly within?: string;
  readonly browser?: string;
  readonly sandbox: boolean;

  readonly scope: "auto" | "host" | "domain" | "any";
  /** Absent is no limit; 0 is the seed alone. */
  readonly depth?: number;
  readonly include: readonly string[];
  readonly exclude: readonly string[];
  readonly weights?: string;
  readonly sitemap: boolean;

  readonly maxVisits: number;
  readonly imageCount: number;
  readonly visitsPerSeed: number;
  readonly imagesPerSeed: number;
  readonly timelimit: number;
  readonly maxErrors: number;
  readonly maxPageBytes: number;

  readonly frequency: number;
  readonly perHost: number;
  /** Pages in hand at once. 0 is taken from the machine. */
  readonly concurrency: number;
  readonly timeout: number;
  readonly retries: number;
  /** Bytes a second, over all transfers. */
  readonly limitRate: number;

  readonly userAgent: string;
  /** Each as `Name: value`. */
  readonly header: readonly string[];
  readonly cookies?: string;
  readonly profile?: string;
  readonly proxy: readonly string[];
  readonly allowPrivate: boolean;
  readonly ignoreRobots: boolean;

  /** By host name. A name also covers its subdomains. */
  readonly hosts: Readonly<Record<string, HostSettings>>;
};

export type GallerySettings = Settings & {
  readonly minEmbeddedBytes: number;
  readonly select: boolean;
  readonly show: boolean;
  readonly pause: number;
};

export type WanderSettings = Settings & {
  readonly inputFile: readonly string[];
  readonly daily: number;
  readonly wait?: number;
  readonly randomWait: boolean;
  readonly exponential: boolean;
  readonly balance: string;
  readonly randomSeed?: string;
  readonly onlySeedHosts: boolean;
  readonly allowHosts: readonly string[];
  readonly blockHosts: readonly string[];
  readonly allowAdult: boolean;
  readonly keepUnreadable: boolean;
};

export type MirrorSettings = Settings & {
  readonly downloadOnly: boolean;
  readonly indexOnly: boolean;
  readonly indexDebug: boolean;
  readonly indexTouch: boolean;
  readonly sslVerify: boolean;
  readonly mirror: readonly string[];
  readonly skip: readonly string[];
  readonly wait: number;
  readonly tasksCount: number;
  readonly traceRequests: boolean;
};
