// Finds the browsers that the machine has. No test downloads one.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function find(variable: string, names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? onPath.find(existsSync);
  if (!found) throw new Error(`The browser tests need ${names[0]} on PATH, or in $${variable}.`);
  return found;
}

export const chromium = () => find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
export const firefox = () => find("FIREFOX", ["firefox-esr", "firefox"]);
export const webkitDriver = () => find("WEBKIT_DRIVER", ["WebKitWebDriver"]);
