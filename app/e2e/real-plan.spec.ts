// Plans that the real tools made, dropped or pasted.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from "@zip.js/zip.js";
import { choose, downloaded, drop, file, inflated, pick, zip } from "./disk";
import { expect, type Playground, test } from "./playground";

function recorded(name: string, step: number): { plan: string; files: Record<string, string> } {
  const path = join(import.meta.dirname, `../../core/tests/plans/${name}.json.gz`);
  const { plan, files } = JSON.parse(gunzipSync(readFileSync(path)).toString())[step];
  return { plan: JSON.stringify(plan), files };
}

const SHIFT = recorded("shift", 1);
const TOTALS = "4 to add, 0 to change, 6 to destroy.";

async function paste(playground: Playground, text: string): Promise<void> {
  await playground.editor.evaluate((editor, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const options = { clipboardData, bubbles: true, cancelable: true };
    editor.dispatchEvent(new ClipboardEvent("paste", options));
  }, text);
}

test("a dropped plan is explained, and is in no storage, link or download", async ({
  playground,
  page,
}) => {
  expect(SHIFT.plan).toContain("SECRET");
  await drop(playground, "plan.json", SHIFT.plan);
  await expect(playground.headline).toContainText(TOTALS);
  await expect(playground.story).toContainText("beta");
  await expect(playground.button("Apply")).toBeDisabled();
  await page.getByText("state mv commands").click();
  await expect(page.getByRole("note")).toContainText(
    "terraform state mv 'terraform_data.login[1]'",
  );

  await playground.row("terraform_data.login[2]").click();
  await expect(page.locator(".details")).toContainText("Observed in the real plan");
  await playground.button("Show one more line").click();
  await expect(page.locator(".details")).toContainText("sensitive");
  for (const tab of ["Plan text", "State"]) {
    await playground.tab(tab).click();
    await expect(page.getByRole("tabpanel", { name: tab })).toContainText("(sensitive value)");
  }
  expect(await page.content()).not.toContain("SECRET");

  const saved = await downloaded(playground, () => choose(playground, "Download as a zip"));
  const kept = [inflated(await playground.link())];
  for (const entry of await new ZipReader(new Uint8ArrayReader(saved.buffer)).getEntries()) {
    if (entry.directory) continue;
    kept.push(Buffer.from(await entry.getData(new Uint8ArrayWriter())).toString());
  }
  await page.reload();
  await expect(page.locator(".conditions")).toContainText("never saved or shared");
  kept.push(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage])));
  expect(kept.join()).not.toMatch(/SECRET|gamma/);
});

test("a pasted plan stays out of the editor, and its files can follow", async ({
  playground,
  page,
}) => {
  await paste(playground, SHIFT.plan);
  await expect(playground.headline).toContainText(TOTALS);
  await expect(playground.editor).toContainText("came without its configuration");

  await drop(playground, "main.tf", SHIFT.files["main.tf"]);
  await expect(page.locator(".real-plan")).toContainText("give the source places");
  await expect(playground.headline).toContainText(TOTALS);

  await playground.write(SHIFT.files["main.tf"].replace('"alpha", ', '"alpha", "beta", '));
  await expect(page.locator(".conditions")).toContainText("This is a simulation");
  await expect(playground.headline).toContainText("No changes");
  await playground.button("Back to the real plan").click();
  await expect(playground.headline).toContainText(TOTALS);
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("SECRET");
});

test("a plan in a zip goes with its files, and is not one of them", async ({
  playground,
  page,
}) => {
  const { plan, files } = recorded("renamed", 1);
  await pick(playground, "Open a zip or files…", await zip({ ...files, "plan.json": plan }));
  await expect(page.getByRole("combobox", { name: "State or plan" })).toHaveValue("plan.json");
  await playground.button("Open").click();
  await expect(page.locator(".real-plan")).toContainText("give the source places");
  await expect(playground.tab("plan.json")).toHaveCount(0);
  await playground.button("Add moved blocks").click();
  await expect(playground.headline).toContainText("1 to add, 0 to change, 1 to destroy.");
});

test("drift is listed, and a targeted plan says so in its headline", async ({
  playground,
  page,
}) => {
  await drop(playground, "plan.json", recorded("drift", 1).plan);
  await page.getByText("2 objects have changed outside the tool.").click();
  await expect(page.locator(".real-plan")).toContainText("local_file.note no longer exists.");
  await drop(playground, "plan.json", recorded("shift", 2).plan);
  await expect(playground.headline).toContainText("may destroy more");
});

test("a plan in another form gets the command that makes the right one", async ({
  playground,
  page,
}) => {
  const text = await playground.text();
  await paste(
    playground,
    "Terraform will perform the following actions:\n\n  # a.b will be created",
  );
  await expect(page.getByRole("alert")).toContainText(/printed for people.*show -json/);
  await drop(playground, "log.json", '{"@level":"info","type":"version"}\n');
  await expect(page.getByRole("alert")).toContainText(/log of plan -json.*show -json/);
  const saved = await zip({ tfplan: "", tfstate: "" });
  await pick(playground, "Explain a real plan…", file("tfplan", saved.buffer));
  await expect(page.getByRole("alert")).toContainText(/own format.*show -json/);
  await paste(playground, SHIFT.plan.slice(0, -100));
  await expect(page.getByRole("alert")).toContainText("cut off or damaged");
  expect(await playground.text()).toBe(text);
  await expect(playground.headline).toContainText("8 to add");
});
