import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { format } from "prettier";
import { groupsOf, JOB_COMMANDS } from "../src/settings/commands/index.ts";
import { defaultOf, usageOf } from "../src/settings/describe.ts";
import { HOST_SETTINGS } from "../src/settings/hosts.ts";
import { OUTPUT } from "../src/settings/output.ts";
import type { JobCommand, Setting, SettingTable } from "../src/settings/setting.ts";
import { GROUPS } from "../src/settings/table.ts";
import { kebabCase } from "../src/settings/wording.ts";
import { WORKER } from "../src/settings/worker.ts";
import { ROOT } from "./run.ts";

export const OPTIONS_PAGE = join(ROOT, "docs/options.md");

/** The prose in `options-template.md`, with each {{part}} filled in from the schema. */
export async function optionsPage(): Promise<string> {
  const parts: Record<string, string> = {
    shared: Object.entries({ ...GROUPS, Output: OUTPUT })
      .map(([heading, table]) => `### ${heading}\n\n${tableOf(table)}`)
      .join("\n\n"),
    commands: JOB_COMMANDS.map(describeCommand).join("\n\n"),
    worker: tableOf(WORKER),
    hostKeys: Object.keys(HOST_SETTINGS)
      .map((key) => code(kebabCase(key)))
      .join(", "),
  };
  const template = await readFile(join(ROOT, "scripts/options-template.md"), "utf8");
  const page = template.replaceAll(/\{\{(\w+)\}\}/g, (_, name: string) => parts[name] ?? "");
  return await format(page, { parser: "markdown", printWidth: 120 });
}

function describeCommand(job: JobCommand): string {
  const short = Object.entries(job.short).map(
    ([key, letter]) => `${code(`-${letter}`)} is ${code(`--${kebabCase(key)}`)}`,
  );
  const special = Object.values(groupsOf(job))
    .flatMap((table) => Object.entries(table))
    .filter(([key]) => key in { ...job.own, ...job.defaults });
  return [
    `### ${job.name}`,
    `${job.summary}. ${short.join(", ")}.`,
    ...(special.length > 0 ? [tableOf(Object.fromEntries(special))] : []),
    ["```sh", ...job.examples, "```"].join("\n"),
  ].join("\n\n");
}

function tableOf(table: SettingTable): string {
  const rows = Object.entries(table).map(([key, setting]) => cells(key, setting));
  return [["Option", "Meaning", "Default"], ["---", "---", "---"], ...rows]
    .map((row) => `| ${row.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");
}

function cells(key: string, setting: Setting): string[] {
  const { configOnly, aliases = [], help, kind, commands, defaultHelp } = setting;
  const names = [configOnly ? kebabCase(key) : usageOf(key, setting), ...aliases.map((alias) => `--${alias}`)];
  const notes = [
    configOnly ? "Has no flag" : kind.repeatable && "May be repeated",
    commands && `Only for ${commands.join(", ")}`,
  ];
  const fallback = defaultOf(setting);
  const shown =
    defaultHelp ?? (fallback === undefined ? "" : code(fallback.replace(/^(bowerbird\/)\d.*/, "$1<version>")));
  return [names.map(code).join(", "), [help, ...notes].filter(Boolean).join(". "), shown];
}

function code(text: string): string {
  return `\`${text}\``;
}

if (import.meta.main) await writeFile(OPTIONS_PAGE, await optionsPage());
