// Workspaces, variable files, the lock file and a real state: what a plan depends on besides its text.

import { choose, drop, file, pick, zip } from "./disk";
import { expect, Playground, test } from "./playground";

function perName(names: string): string {
  return `resource "terraform_data" "a" {\n  for_each = toset(${names})\n}`;
}

/** What `perName` leaves for these names. */
function stateOf(...names: string[]): string {
  const attributes = { id: "id", input: null, output: null, triggers_replace: null };
  const instances = names.map((name) => ({ index_key: name, schema_version: 0, attributes }));
  const provider = 'provider["terraform.io/builtin/terraform"]';
  const resources = [{ mode: "managed", type: "terraform_data", name: "a", provider, instances }];
  return JSON.stringify({
    version: 4,
    terraform_version: "1.15.5",
    lineage: "l",
    serial: 1,
    resources,
  });
}

const PER_WORKSPACE = perName("[terraform.workspace]");

test("each workspace has its own state, in drafts and links too", async ({
  playground,
  page,
  browser,
}) => {
  const field = page.getByLabel("Workspace", { exact: true });
  await expect(field).toHaveCount(0);
  await playground.write(PER_WORKSPACE);
  await playground.button("Apply").click();
  await expect(playground.headline).toHaveText("No changes.");
  await field.fill("prod");
  await expect(playground.headline).toHaveText("Plan: 1 to add, 0 to change, 0 to destroy.");
  await playground.button("Apply").click();
  await expect(playground.button("Step 2 prod +1")).toBeVisible();
  await page.reload();
  await expect(field).toHaveValue("prod");

  const profile = await browser.newContext();
  const reader = await Playground.open(await profile.newPage(), await playground.link());
  await expect(reader.row('terraform_data.a["prod"]')).toBeVisible();
  await reader.page.getByLabel("Workspace", { exact: true }).fill("default");
  await expect(reader.row('terraform_data.a["default"]')).toBeVisible();
  await expect(reader.headline).toHaveText("No changes.");
  await profile.close();
});

test("a folder opens in its selected workspace, or in that of the chosen state", async ({
  playground,
  page,
}) => {
  const folder = await zip({
    "main.tf": PER_WORKSPACE,
    ".terraform/environment": "dev",
    "terraform.tfstate.d/dev/terraform.tfstate": stateOf("dev"),
    "terraform.tfstate.d/prod/terraform.tfstate": stateOf("prod"),
  });
  const state = page.getByRole("combobox", { name: "State" });
  for (const name of ["dev", "prod"]) {
    await pick(playground, "Open a zip or files…", folder);
    await expect(state).toHaveValue("terraform.tfstate.d/dev/terraform.tfstate");
    await state.selectOption(`terraform.tfstate.d/${name}/terraform.tfstate`);
    await playground.button("Open").click();
    await expect(page.getByLabel("Workspace", { exact: true })).toHaveValue(name);
    await expect(playground.headline).toHaveText("No changes.");
  }
});

test("a named variable file is marked until it is chosen, and the choice is in links", async ({
  playground,
  page,
  browser,
}) => {
  await playground.write(`variable "names" { default = ["x"] }\n${perName("var.names")}`);
  await playground.addFile("prod.tfvars", 'names = ["a", "b", "c"]');
  await expect(playground.tab("prod.tfvars")).toHaveAccessibleName(/not read/);
  await expect(playground.headline).toContainText("1 to add");
  await page.getByRole("checkbox", { name: "prod.tfvars" }).check();
  await expect(playground.headline).toContainText("3 to add");
  await expect(playground.tab("prod.tfvars")).toHaveAccessibleName("prod.tfvars");

  const profile = await browser.newContext();
  const reader = await Playground.open(await profile.newPage(), await playground.link());
  await expect(reader.headline).toContainText("3 to add");
  await choose(playground, "Delete this file");
  await expect(playground.headline).toContainText("1 to add");
  await profile.close();
});

test("an opened folder's lock file says which provider version counts", async ({ playground }) => {
  const main = file("main.tf", 'resource "aws_eip" "a" { vpc = true }');
  const lock = 'provider "registry.terraform.io/hashicorp/aws" {\n  version = "5.31.0"\n}';
  await pick(playground, "Open a zip or files…", main);
  await expect(playground.story).toContainText("Unsupported argument");
  await pick(playground, "Open a zip or files…", [main, file(".terraform.lock.hcl", lock)]);
  await expect(playground.headline).toContainText("1 to add");
  await expect(playground.card("aws_eip.a")).toContainText("Assumption:");
});

test("× does not apply over an imported state", async ({ playground, page }) => {
  await playground.write(perName('["a", "b", "c", "e"]'));
  await drop(playground, "terraform.tfstate", stateOf("a", "b", "c", "d"));
  await expect(playground.headline).toHaveText("Plan: 1 to add, 0 to change, 1 to destroy.");
  await playground.button('Remove "b"').click();
  await expect(playground.headline).toHaveText("Plan: 1 to add, 0 to change, 2 to destroy.");
  await expect(page.getByRole("button", { name: "Step 1" })).toHaveCount(0);
});

test("a closed card shows what a data source or an unchanged object assumes", async ({
  playground,
}) => {
  await playground.write(`data "aws_vpc" "main" { default = true }
resource "acme_thing" "a" { size = 1 }`);
  await playground.button("Apply").click();
  await expect(playground.actions("acme_thing.a")).not.toContainText("create");
  for (const address of ["data.aws_vpc.main", "acme_thing.a"]) {
    await expect(playground.card(address)).toContainText("Assumption:");
  }
});
