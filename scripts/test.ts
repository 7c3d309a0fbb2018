import { npm } from "./run.ts";
import { setUp } from "./setup.ts";
import { installTestServers } from "./test-servers.ts";

await setUp();
installTestServers();

// Words after "npm test --" choose test files by name, in both runners.
const filters = process.argv.slice(2);
const lenient = (flag: string) => (filters.length > 0 ? [flag] : []);
const passed = [
  npm(["exec", "--", "vitest", "run", ...lenient("--passWithNoTests"), ...filters], 1),
  npm(["exec", "--", "playwright", "test", "--pass-with-no-tests", ...filters], 1),
];
process.exitCode = passed.every(Boolean) ? 0 : 1;
