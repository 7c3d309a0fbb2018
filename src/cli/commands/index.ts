import type { Command } from "commander";
import { JOB_COMMANDS } from "../../settings/commands/index.ts";
import { doctor } from "./doctor.ts";
import { exportCommand } from "./export.ts";
import { ignore } from "./ignore.ts";
import { jobCommand } from "./job.ts";
import { login } from "./login.ts";
import { resume } from "./resume.ts";
import { status } from "./status.ts";
import { verify } from "./verify.ts";
import { view } from "./view.ts";
import { why } from "./why.ts";
import { worker } from "./worker.ts";

/** In the order of --help. Every run loads all of these, so each imports the library only inside its action. */
export const COMMANDS: readonly Command[] = [
  ...JOB_COMMANDS.map(jobCommand),
  // Commands that start no job:
  resume,
  worker,
  view,
  status,
  why,
  verify,
  ignore,
  exportCommand,
  login,
  doctor,
];
