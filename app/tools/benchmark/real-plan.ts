// Prints how long a real plan of 20,000 resources takes to open in the page, from choosing the
// file to the painted totals. The plan stays in target/large-plan.json.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { chromium, expect, type Page } from "@playwright/test";
import config from "../../e2e/playwright.config";
import { serveSite } from "../../e2e/site";

const [BLOCKS, INSTANCES, RUNS] = [200, 100, 5];
/** So many blocks lose their second element. The rest stay as they are. */
const SHIFTED = 20;
const TOTALS = `${SHIFTED * (INSTANCES - 1)} to destroy`;

/** Repeats a recorded `aws_vpc`, in every member of a plan that would hold it. */
function largePlan(): string {
  const path = join(import.meta.dirname, "../../../core/tests/plans/drift.json.gz");
  const { plan } = JSON.parse(gunzipSync(readFileSync(path)).toString())[1];
  const isNetwork = ({ type }: { type: string }) => type === "aws_vpc";
  const { change: recorded, ...model } = plan.resource_changes.find(isNetwork);
  const block = plan.configuration.root_module.resources.find(isNetwork);
  const changes: object[] = [];
  const prior: object[] = [];
  const planned: object[] = [];
  const blocks: object[] = [];
  for (let number = 0; number < BLOCKS; number++) {
    const name = `network_${number}`;
    const cidr_block = { references: ["local.ranges", "count.index"] };
    const count_expression = { references: [`local.ranges_${number}`] };
    const expressions = { ...block.expressions, cidr_block };
    blocks.push({ ...block, address: `aws_vpc.${name}`, name, count_expression, expressions });
    for (let index = 0; index < INSTANCES; index++) {
      const instance = { ...model, address: `aws_vpc.${name}[${index}]`, name, index };
      const range = (at: number) => `10.${number}.${at}.0/24`;
      const before = { ...recorded.before, id: `vpc-${number}-${index}`, cidr_block: range(index) };
      let change = { ...recorded, actions: ["no-op"], before, after: before, after_unknown: {} };
      if (number < SHIFTED && index === INSTANCES - 1) {
        change = { ...change, actions: ["delete"], after: null };
      } else if (number < SHIFTED && index > 0) {
        const after = { ...before, id: undefined, cidr_block: range(index + 1) };
        const forced = { after_unknown: { id: true }, replace_paths: [["cidr_block"]] };
        change = { ...change, ...forced, actions: ["delete", "create"], after };
      }
      const sensitive_values = recorded.before_sensitive;
      changes.push({ ...instance, change });
      prior.push({ ...instance, values: before, sensitive_values });
      if (change.after) planned.push({ ...instance, values: change.after, sensitive_values });
    }
  }
  return JSON.stringify({
    ...plan,
    planned_values: { root_module: { resources: planned } },
    resource_drift: [],
    resource_changes: changes,
    prior_state: { ...plan.prior_state, values: { root_module: { resources: prior } } },
    configuration: { root_module: { resources: blocks } },
  });
}

async function timeOpening(page: Page, path: string): Promise<number> {
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "More actions" }).click();
  await page.getByRole("button", { name: "Explain a real plan…" }).click();
  const chooser = await choosing;
  const start = performance.now();
  await chooser.setFiles(path);
  const isShown = (totals: string) =>
    document.querySelector(".headline")?.textContent.includes(totals);
  await page.waitForFunction(isShown, TOTALS, { timeout: 120_000 });
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return Math.round(performance.now() - start);
}

const path = join(import.meta.dirname, "../../../target/large-plan.json");
const text = largePlan();
writeFileSync(path, text);
const site = await serveSite();
const browser = await chromium.launch(config.use?.launchOptions);
try {
  const samples = [];
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.newPage({ viewport: config.use?.viewport, locale: "en" });
    await page.goto(site.url);
    await expect(page.locator(".headline")).toContainText("to add", { timeout: 60_000 });
    samples.push(await timeOpening(page, path));
    await page.close();
  }
  samples.sort((a, b) => a - b);
  const size = `${BLOCKS * INSTANCES} resources, ${Math.round(text.length / 1e6)} MB`;
  console.log(`${size}: median ${samples[RUNS >> 1]} ms, of ${samples.join(", ")}`);
} finally {
  await browser.close();
  site.close();
}
