import type { Kind } from "./kind.ts";

/** Everything that the command line, the config file, the library and the docs know about one setting. */
export type Setting<In = unknown, Out = unknown> = {
  readonly kind: Kind<In, Out>;
  readonly help: string;
  /** Spelled as a user would, so that help can show it. */
  readonly default?: NoInfer<In>;
  /** What help says of the default, where the value itself would not be clear. */
  readonly defaultHelp?: string;
  /** Further long flags and config keys. */
  readonly aliases?: readonly string[];
  /** A further flag that turns a switch off. */
  readonly opposite?: string;
  /** The commands that take it; all of them if absent. */
  readonly commands?: readonly string[];
  /** May be set for one host. */
  readonly perHost?: boolean;
  /** Has no flag. */
  readonly configOnly?: boolean;
  /** Means different things to different commands, so a config file sets it only in a command's section. */
  readonly sectionOnly?: boolean;
};

export type SettingTable = Readonly<Record<string, Setting>>;

/** What library users may pass for a table's settings. */
export type OptionsOf<Table extends SettingTable> = {
  readonly [Key in keyof Table]?: Table[Key]["kind"]["input"];
};

/** A command that starts a job. The library function that runs it has the same name. */
export type JobCommand = {
  readonly name: string;
  readonly summary: string;
  /** Whether the folder is its first argument, before the targets. */
  readonly takesDir?: boolean;
  readonly examples: readonly string[];
  /** Short flags, by setting. They clash between commands, so none is shared. */
  readonly short: Readonly<Record<string, string>>;
  /** Where it differs from the shared defaults. */
  readonly defaults?: Readonly<Record<string, unknown>>;
  /** Shared settings that mean nothing to it. */
  readonly without?: readonly string[];
  /** Shared settings that it reads from its own section of a config file only. */
  readonly fromSectionOnly?: readonly string[];
  /** Its own words for shared settings. */
  readonly help?: Readonly<Record<string, string>>;
  /** Settings that it alone has. */
  readonly own?: SettingTable;
  /** The output settings, where they differ from the shared ones. */
  readonly output?: SettingTable;
  /** Whether --man prints docs/<name>.md. */
  readonly hasManual?: boolean;
};
