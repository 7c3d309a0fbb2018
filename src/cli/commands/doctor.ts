import { Command } from "commander";
import { SETTINGS } from "../../settings/table.ts";
import { configOption } from "../config.ts";
import { EXIT } from "../exit.ts";
import { addFlags } from "../flags.ts";
import { print } from "../output/print.ts";
import { safe } from "../output/safe-text.ts";

export const doctor = new Command("doctor")
  .description("Check the set-up, and say how to mend it")
  .addOption(configOption());

const flags = addFlags(doctor, { Options: { browser: SETTINGS.browser, sandbox: SETTINGS.sandbox } });

doctor.action(async ({ config }: { config?: string }) => {
  const { checkSetUp } = await import("../checks.ts");
  for await (const { name, ok, finding } of checkSetUp(config, flags)) {
    await print(`${ok ? "ok     " : "PROBLEM"}  ${name.padEnd(11)}  ${safe(finding)}`);
    if (!ok) process.exitCode = EXIT.usage;
  }
});
