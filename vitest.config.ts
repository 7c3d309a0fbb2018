import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => ({
  test: {
    // Real installs need the registry and take a minute, so they run apart: npm run test:install.
    include: [mode === "install" ? "test/**/*.install.ts" : "test/**/*.test.ts"],
    // Generous, because many tests start a browser on a busy machine.
    testTimeout: mode === "install" ? 600_000 : 60_000,
    hookTimeout: 60_000,
    // Most tests wait on a server or a child process, so the default of one core left idle is a waste.
    maxWorkers: "100%",
  },
}));
