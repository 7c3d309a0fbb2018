import { existsSync } from "node:fs";
import { type Command, type CommanderError, Option } from "commander";
import { UsageError } from "../errors.ts";
import { nearest, quote } from "../settings/wording.ts";

/** Puts commander's complaint on one line, with a remedy. Help and the version pass through. */
export function explainUsage(error: CommanderError, command: Command): Error {
  if (!error.message.startsWith("error: ")) return error;
  const [problem = ""] = error.message.slice("error: ".length).split("\n");
  // What follows a mistyped flag may be a secret.
  const cause = problem.replace(/^(unknown option '(?:--[^=']*|-.)).*/s, "$1'").replace(/\.$/, "");
  const name = command.parent ? `bowerbird ${command.name()}` : "bowerbird";
  const typed = /^unknown option '(--.*)'/.exec(cause)?.[1];
  const guess =
    typed &&
    nearest(
      typed,
      command.options.flatMap(({ long }) => long ?? []),
    );
  const remedy = guess ? `Did you mean ${guess}?` : `See ${name} --help.`;
  return new UsageError(`${cause.charAt(0).toUpperCase()}${cause.slice(1)}. ${remedy}`);
}

/** "Unknown option" would not say why. */
export function refuseCluster(command: Command, objection: () => UsageError): void {
  command.addOption(new Option("--cluster [url]").hideHelp()).on("option:cluster", () => {
    throw objection();
  });
}

/** Any unknown word is a target of `crawl`, so "bowerbird staus photos" would complain of a missing seed file. */
export function refuseMistypedCommand(word: string | undefined, command: Command): void {
  if (word === undefined || !/^[a-z]+$/i.test(word) || existsSync(word)) return;
  const guess = nearest(word, command.parent?.commands.map((known) => known.name()) ?? []);
  if (guess === word) throw new UsageError(`The command comes first. Write bowerbird ${word}, then its options.`);
  if (guess) throw new UsageError(`${quote(word)} is not a command, a URL or a file. Did you mean bowerbird ${guess}?`);
}
