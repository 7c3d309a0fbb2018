import { inspect } from "node:util";
import { Command, CommanderError } from "commander";
import { messageOf, UsageError } from "../errors.ts";
import { VERSION } from "../settings/version.ts";
import { COMMANDS } from "./commands/index.ts";
import { EXIT, flushAndExit } from "./exit.ts";
import { interrupted } from "./interrupt.ts";
import { safe } from "./output/safe-text.ts";
import { explainUsage } from "./usage-errors.ts";

const AFTER_HELP = `
"bowerbird <url>" is short for "bowerbird crawl <url>":
  bowerbird example.com/gallery
  bowerbird -o photos --min-width 1200 https://example.com

"bowerbird crawl --help" lists its options.`;

export async function main(args: readonly string[]): Promise<never> {
  const debug = args.includes("--debug");
  for (const stream of [process.stdout, process.stderr]) stream.on("error", onBrokenOutput);
  process.on("uncaughtException", (error) => process.exit(report(error, debug)));
  try {
    const program = createProgram();
    if (args.length === 0) program.help({ error: true });
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    process.exitCode = report(error, debug);
  }
  return await flushAndExit();
}

function createProgram(): Command {
  const program = new Command("bowerbird")
    .description("Saves every picture of a site once, at full size, and proves each file before it keeps it.")
    .usage("[command] [options] <target...>")
    .version(VERSION, "-V, --version", "Show the version")
    .helpOption("-h, --help", "Show this help")
    .helpCommand("help [command]", "Show a command's options")
    .configureHelp({
      subcommandTerm: (command) => `${command.name()} ${command.usage().replace("[options]", "").trim()}`,
    })
    .configureOutput({ outputError: () => undefined })
    .enablePositionalOptions()
    .addHelpText("after", AFTER_HELP);
  for (const command of [program, ...COMMANDS]) {
    if (command !== program) {
      program.addCommand(command.copyInheritedSettings(program), { isDefault: command.name() === "crawl" });
    }
    command.exitOverride((error) => {
      throw explainUsage(error, command);
    });
  }
  return program;
}

/** `| head` closes the pipe when it has seen enough, which is no fault. A full disk is. */
function onBrokenOutput(this: NodeJS.WriteStream, error: NodeJS.ErrnoException): void {
  if (error.code === "EPIPE" || this === process.stderr || process.exitCode === EXIT.failed) return;
  process.stderr.write(`bowerbird: Cannot write the output (${error.message}). Send it somewhere else.\n`);
  process.exitCode = EXIT.failed;
}

function report(error: unknown, debug: boolean): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  if (interrupted.aborted) return EXIT.interrupted;
  const expected = error instanceof UsageError;
  const [cause = ""] = messageOf(error).split("\n");
  const lines = [`bowerbird: ${expected ? error.message : `Unexpected error: ${cause}. --debug shows where.`}`];
  if (debug) lines.push(...inspect(error).split("\n"));
  process.stderr.write(`${lines.map(safe).join("\n")}\n`);
  return expected ? EXIT.usage : EXIT.failed;
}
