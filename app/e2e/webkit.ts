// Starts WebKitGTK, Safari's engine on Linux. Playwright drives only a WebKit of its own making.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { Builder, type WebDriver } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { webkitDriver } from "./browsers";

export async function withWebKit(use: (browser: WebDriver) => Promise<void>): Promise<void> {
  // It has no headless mode. Xvfb picks a free display, and writes its number.
  const options = ["-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"];
  const screen = spawn("Xvfb", options, { stdio: ["ignore", "pipe", "ignore"] });
  const [display] = await once(screen.stdout, "data");
  const port = await findFreePort();
  const service = new DriverService(webkitDriver(), {
    port,
    loopback: true,
    args: [`--port=${port}`],
    env: { ...process.env, DISPLAY: `:${String(display).trim()}`, GDK_BACKEND: "x11" },
  });
  try {
    const browser = await new Builder()
      .disableEnvironmentOverrides()
      .usingServer(await service.start())
      .withCapabilities({ browserName: "MiniBrowser" })
      .build();
    await use(browser).finally(() => browser.quit());
  } finally {
    await service.kill();
    screen.kill();
  }
}
