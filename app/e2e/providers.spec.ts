import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { drop } from "./disk";
import { expect, Playground, test } from "./playground";

const BUCKET = 'resource "aws_s3_bucket" "logs" { bucket = "logs" }';

function machine(memory: number, extra = ""): string {
  return `terraform {
  required_providers {
    vmworkstation = { source = "elsudano/vmworkstation", version = "0.2.1" }
  }
}
resource "vmworkstation_vm" "test" {
  sourceid   = "template"
  processors = 2
  memory     = ${memory}
  ${extra}
}`;
}

test("a bucket costs at most 30 KB of provider data, fetched when it is typed", async ({
  page,
  site,
}) => {
  const urls: string[] = [];
  page.on("request", (request) => urls.push(request.url()));
  const playground = await Playground.open(page, site);
  await expect(playground.headline).toContainText("8 to add");
  expect(urls.filter((url) => /providers\/|\/(zip|unpack)-/.test(url))).toEqual([]);

  await playground.write(BUCKET);
  await playground.row("aws_s3_bucket.logs").click();
  await expect(playground.card("aws_s3_bucket.logs")).toContainText(
    "Measured on the real provider",
  );
  let bytes = 0;
  for (const url of urls.filter((url) => url.includes("providers/"))) {
    bytes += brotliCompressSync(await (await fetch(url)).arrayBuffer()).length;
  }
  console.log({ bytes });
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThanOrEqual(30_000);
});

test("a failed fetch is reported and can be retried", async ({ playground, context }) => {
  await context.route("**/providers/**", (route) => route.abort());
  await playground.write(BUCKET);
  await expect(playground.headline).toHaveText("No plan.");
  await expect(playground.story).toContainText("data for aws could not be downloaded");
  await context.unrouteAll();
  await playground.button("Try again").click();
  await expect(playground.headline).toContainText("1 to add");
});

test("a for_each over a look-up asks for a value, and the page writes the mock", async ({
  playground,
}) => {
  await playground.write(`data "aws_subnets" "all" {}
resource "terraform_data" "each" { for_each = toset(data.aws_subnets.all.ids) }`);
  const card = playground.card("terraform_data.each");
  await expect(card).toContainText("not simulated");
  await expect(card).not.toContainText(/known after apply|Invalid for_each/);
  await playground.button("Give a value for data.aws_subnets.all").click();
  await expect(playground.tab("mocks.tfmock.hcl")).toHaveAttribute("aria-selected", "true");
  await expect(playground.editor).toContainText("target = data.aws_subnets.all");
  await playground.write((await playground.text()).replace("[]", '["subnet-a", "subnet-b"]'));
  await expect(playground.headline).toContainText("2 to add");
});

test("an unknown provider plans, shows its basis, and takes the user's word", async ({
  playground,
}) => {
  const card = playground.card("vmworkstation_vm.test");
  await playground.write(machine(1024));
  await expect(playground.headline).toHaveText("Plan: 1 to add, 0 to change, 0 to destroy.");
  await expect(card).toContainText(/Assumption: .*no data on this type of elsudano\/vmworkstation/);

  await playground.button("Apply").click();
  await playground.write(machine(2048));
  await expect(card).toContainText("Update or replace: the provider decides");
  await playground.row("vmworkstation_vm.test").click();
  await playground.button("Changing memory forces replacement").click();
  await expect(playground.headline).toHaveText("Plan: 1 to add, 0 to change, 1 to destroy.");
  await expect(card).toContainText("Assumed from the marks");
  await expect(playground.tab("marks.tfschema.hcl")).toBeVisible();
});

test("a dropped schema checks an unknown provider's arguments", async ({ playground }) => {
  await playground.write(machine(1024, "procesors = 4"));
  await expect(playground.headline).toContainText("1 to add");
  const [text, number] = ["string", "number"].map((type) => ({ type, optional: true }));
  const block = { attributes: { sourceid: text, processors: number, memory: number } };
  const provider = { resource_schemas: { vmworkstation_vm: { version: 0, block } } };
  const schemas = { "registry.terraform.io/elsudano/vmworkstation": provider };
  await drop(playground, "vm.json", JSON.stringify({ provider_schemas: schemas }));
  await expect(playground.story).toContainText("Unsupported argument");
  await expect(playground.tab("vm.schema.json")).toBeVisible();
});

test("an edit around a look-up is a change, and the mock has the shape of its use", async ({
  playground,
}) => {
  const text = `data "terraform_remote_state" "org" { backend = "s3" }
resource "terraform_data" "repo" {
  for_each = toset(concat(["api", "web"], data.terraform_remote_state.org.outputs.names))
}`;
  await playground.write(text);
  await expect(playground.headline).toContainText("3 to add");
  await playground.button("Apply").click();
  await playground.write(text.replace('"api", ', ""));
  await expect(playground.headline).toContainText("1 to destroy");
  await playground.button("Give a value for data.terraform_remote_state.org").click();
  await expect(playground.editor).toContainText("names = []");
});

test("a dropped file of the probe's gives measured verdicts", async ({ playground }) => {
  const record = (name: string) => `terraform {
  required_providers { cloudflare = { source = "cloudflare/cloudflare" } }
}
resource "cloudflare_record" "a" {
  zone_id = "abc"
  name    = "${name}"
  type    = "A"
  value   = "192.0.2.1"
}`;
  const measured = join(import.meta.dirname, "../../core/tests/measured.schema.json");
  await playground.write(record("www"));
  await drop(playground, "measured.schema.json", readFileSync(measured, "utf8"));
  await expect(playground.tab("measured.schema.json")).toBeVisible();
  await playground.tab("main.tf").click();
  await playground.button("Apply").click();
  await playground.write(record("api"));
  await expect(playground.headline).toHaveText("Plan: 1 to add, 0 to change, 1 to destroy.");
});
