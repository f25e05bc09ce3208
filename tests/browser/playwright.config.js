import { defineConfig } from "@playwright/test";
import { launchOptions } from "./find-chromium.js";

const port = Number(process.env.TEST_PORT ?? 8417);
// Under a sub-path, as a course page would host it.
const baseURL = `http://127.0.0.1:${port}/course/warpscope/`;

export default defineConfig({
  outputDir: "../../test-results",
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  // A test that passes only the second time is listed as flaky.
  retries: 1,
  workers: 2,
  fullyParallel: true,
  reporter: "list",
  webServer: { command: `node tests/browser/serve.js ${port}`, url: baseURL, cwd: "../.." },
  use: {
    baseURL,
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions,
  },
});
