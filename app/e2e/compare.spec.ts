import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { FileChooser, Page } from "@playwright/test";
import { choose, drop, file, zip } from "./disk";
import { expect, test } from "./playground";

const MODULE = `variable "names" {}
resource "terraform_data" "web" {
  count            = length(var.names)
  triggers_replace = var.names[count.index]
}
resource "random_pet" "name" {}`;

function repository(names: string): Record<string, string> {
  const root = (list: string) =>
    `module "app" {\n  source = "../modules/app"\n  names = ${list}\n}`;
  return {
    "repo/modules/app/main.tf": MODULE,
    "repo/dev/main.tf": root('["a"]'),
    "repo/prod/main.tf": root(names),
  };
}

async function give(
  page: Page,
  version: string,
  button: string,
  files: Parameters<FileChooser["setFiles"]>[0],
): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("group", { name: version }).getByRole("button", { name: button }).click();
  await (await chooser).setFiles(files);
}

test("a zip and a folder are compared, and a root opens in the editor", async ({
  playground,
  page,
}, info) => {
  for (const [path, text] of Object.entries(repository('["a", "c"]'))) {
    mkdirSync(dirname(info.outputPath(path)), { recursive: true });
    writeFileSync(info.outputPath(path), text);
  }
  await choose(playground, "Compare two versions…");
  await give(page, "Earlier version", "Zip or files…", await zip(repository('["a", "b", "c"]')));
  await give(page, "Later version", "Folder…", join(info.outputPath("repo")));
  await expect(page.locator(".verdict")).toContainText("2 to destroy (1 collateral); 1 to add");
  await expect(page.locator(".compared h3")).toHaveText(["prod"]);
  const collateral = page.locator(".effect", { hasText: "collateral" });
  await collateral.getByText("module.app.terraform_data.web[2]").first().click();
  await expect(collateral.getByText("because").first()).toBeVisible();

  await playground.button("Open in the editor").click();
  await expect(playground.headline).toContainText("1 to add, 0 to change, 2 to destroy.");
  await choose(playground, "Compare two versions…");
  await expect(page.locator(".verdict")).toContainText("2 to destroy");
});

test("dropped versions are compared in the workspaces that are named", async ({
  playground,
  page,
}) => {
  const text = (size: number) => `variable "zone" {}
resource "terraform_data" "a" {
  triggers_replace = [var.zone, terraform.workspace == "prod" ? ${size} : 0]
}`;
  const edited = await playground.text();
  await choose(playground, "Compare two versions…");
  await drop(playground, "main.tf", text(1));
  await expect(page.getByRole("group", { name: "Earlier version" })).toContainText("1 file");
  await drop(playground, "main.tf", text(2));
  await expect(page.locator(".verdict")).toContainText("Cannot tell what is destroyed");
  await expect(page.locator(".compared")).toContainText("1 variable has no value");
  await page.getByRole("textbox", { name: "Workspaces to compare" }).fill("dev, prod");
  await page.keyboard.press("Enter");
  await expect(page.locator(".verdict")).toContainText("1 to destroy; 1 to add, 0 to change.");

  await give(page, "Later version", "Zip or files…", file("notes.txt", "Hello"));
  await expect(page.getByRole("alert").getByText("There is no .tf or .tofu file")).toBeVisible();
  await expect(page.locator(".verdict")).toHaveCount(0);
  await page.keyboard.press("Escape");
  expect(await playground.text()).toBe(edited);
});
