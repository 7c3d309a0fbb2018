import { defineConfig } from "vitest/config";
import { findPostgres } from "./scripts/test-servers.ts";

/** These run twice, and hold both back ends to the same behaviour. */
const CONTRACT = [
  "test/crawl/{choosing,limits,resuming,robots,text}.test.ts",
  "test/explain/why.test.ts",
  "test/exports/formats.test.ts",
  "test/safety/verify.test.ts",
  "test/viewer/server.test.ts",
];

export default defineConfig(({ mode }) => {
  // Real installs need the registry and take a minute, so they run apart: npm run test:install.
  const isInstall = mode === "install";
  const local = { name: "sqlite", include: [isInstall ? "test/**/*.install.ts" : "test/!(cluster)/**/*.test.ts"] };
  const cluster = {
    name: "cluster",
    include: ["test/cluster/*.test.ts", ...CONTRACT],
    env: { BOWERBIRD_TEST_BACK_END: "cluster" },
    globalSetup: "test/cluster/set-up.ts",
  };
  const projects = isInstall || !findPostgres() ? [local] : [cluster, local];
  return {
    test: {
      projects: projects.map((test) => ({ extends: true, test })),
      // Generous, because many tests start a browser on a busy machine.
      testTimeout: isInstall ? 600_000 : 60_000,
      hookTimeout: 60_000,
      // Most tests wait on a server or a child process, so the default of one core left idle is a waste.
      maxWorkers: "100%",
    },
  };
});
