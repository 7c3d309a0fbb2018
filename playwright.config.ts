import { defineConfig } from "playwright/test";
import { findBrowsers } from "./src/browser/find.ts";

const [browser] = await findBrowsers();

export default defineConfig({
  testDir: "test/e2e",
  testMatch: "*.spec.ts",
  timeout: 90_000,
  workers: 2,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: { launchOptions: { executablePath: browser?.path } },
});
