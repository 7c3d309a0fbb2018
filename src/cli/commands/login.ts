import { Command } from "commander";
import { SETTINGS } from "../../settings/table.ts";
import { configFor, configOption, loadConfig } from "../config.ts";
import { addFlags } from "../flags.ts";
import { stopGently } from "../interrupt.ts";
import { plural, shellWord } from "../output/format.ts";
import { print } from "../output/print.ts";

const OPTIONS = {
  profile: {
    ...SETTINGS.profile,
    help: "Where to store the sign-in",
    defaultHelp: "~/.bowerbird-profiles/<host>.json",
  },
  browser: SETTINGS.browser,
  sandbox: SETTINGS.sandbox,
  proxy: { ...SETTINGS.proxy, help: "An http, https, socks4 or socks5 proxy; of several, the first" },
};

export const login = new Command("login")
  .description("Sign in by hand in a browser window, for --profile")
  .argument("<url>", "The site's sign-in page")
  .addOption(configOption());

const flags = addFlags(login, { Options: OPTIONS });

login.action(async (url: string, options: { config?: string }) => {
  const config = configFor(await loadConfig(options.config), "login", OPTIONS);
  const library = await import("../../index.ts");
  const onOpen = () => process.stderr.write("Sign in, then close the window. Ctrl-C gives up and stores nothing.\n");
  const { profile, cookies, origins } = await library.login({ ...config, ...flags, url, onOpen, signal: stopGently() });
  await print(
    `Stored ${plural(cookies, "cookie")} and the local storage of ${plural(origins, "site")} in ${profile}`,
    `To use it: bowerbird --profile ${shellWord(profile)} <url>`,
  );
});
