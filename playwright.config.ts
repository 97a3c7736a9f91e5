import { defineConfig } from "@playwright/test";

const PACKAGE_SPEC = "**/package.spec.ts";

export default defineConfig({
  testDir: "e2e",
  testMatch: "**/*.spec.ts",
  globalSetup: "./e2e/support/global-setup.ts",
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  // Real agents and browsers share two cores there. A test that needed its second try is named as flaky.
  retries: process.env.CI ? 1 : 0,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    locale: "en-US",
    timezoneId: "UTC",
    screenshot: "only-on-failure",
    // The global setup finds or installs Chromium before any worker reads this file.
    // Without a graphics card, Chromium would emulate one, which is slower than drawing without.
    launchOptions: { executablePath: process.env.CHROMIUM_PATH, args: ["--disable-gpu"] },
  },
  projects: [
    // First, because it is the longest: the others run while it installs.
    { name: "package", testMatch: PACKAGE_SPEC },
    { name: "product", testIgnore: PACKAGE_SPEC },
  ],
});
