import { defineConfig } from "@playwright/test";
import { chromium } from "./browsers";

export default defineConfig({
  outputDir: "../../target/e2e",
  reporter: "list",
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1280, height: 720 },
    // One would answer in place of the routes that tests set up.
    serviceWorkers: "block",
    launchOptions: { executablePath: chromium(), args: ["--disable-gpu", "--disable-quic"] },
  },
});
