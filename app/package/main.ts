#!/usr/bin/env node
// `planground-web`: serves the built playground, or copies it into a site.

import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { version } from "../../package.json";
import { copySite, setModules } from "./copy";
import { addToMirror } from "./mirror";
import { serve } from "./serve";

const USAGE = `Usage:
  planground-web [--port PORT]   Serve the playground at http://127.0.0.1:8080
  planground-web copy DIR        Put the playground and embed.js into DIR, a folder of your site
      [--modules URL|off]        Fetch modules from this mirror, or not at all
  planground-web mirror DIR OWNER/REPO@TAG CHECKOUT
                                 Add a module, from a folder with its files, to the mirror in DIR
  planground-web --version`;

const site = fileURLToPath(new URL("../../dist", import.meta.url));

function portNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new Error(`--port takes a number from 0 to 65535, not "${text}".`);
}

async function run(): Promise<string> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      port: { type: "string", short: "p", default: "8080" },
      modules: { type: "string" },
      help: { type: "boolean", short: "h" },
      version: { type: "boolean" },
    },
  });
  const [command, folder, ...rest] = positionals;
  if (values.help) return USAGE;
  if (values.version) return version;
  if (command === undefined) {
    return `Planground is at ${await serve(site, portNumber(values.port))} (Ctrl+C stops it)`;
  }
  if (command === "mirror") {
    const [release, checkout, ...more] = rest;
    if (!folder || !release || !checkout || more.length > 0)
      throw new Error(`mirror takes three words.\n${USAGE}`);
    addToMirror(folder, release, checkout);
    return `Added ${release} to the mirror in ${folder}.`;
  }
  if (command !== "copy") throw new Error(`There is no command "${command}".\n${USAGE}`);
  if (!folder || rest.length > 0) throw new Error(`copy takes one folder.\n${USAGE}`);
  copySite(site, folder);
  if (values.modules) setModules(folder, values.modules);
  return `Copied Planground into ${folder}. For embeds, load its embed.js in your pages.`;
}

try {
  console.log(await run());
} catch (error) {
  console.error(`planground-web: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
