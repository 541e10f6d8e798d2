import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./e2e/browsers.js";

const port = process.env.PORT ?? 4818;

export default defineConfig({
  testDir: "e2e",
  // WebKit's driver is for Linux alone.
  testIgnore: process.env.WEBKIT ? [] : "webkit.spec.ts",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    baseURL: `http://localhost:${port}/`,
    // Each test would otherwise cache the whole app.
    serviceWorkers: "block",
    launchOptions: { executablePath: chromiumPath, args: ["--enable-unsafe-webgpu"] },
  },
  webServer: {
    command: `node scripts/run.js src/cli/main.ts --port ${port} --no-open`,
    url: `http://localhost:${port}/`,
    timeout: 300_000,
  },
});
