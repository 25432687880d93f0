import { mkdirSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Uint8ArrayReader, ZipReader } from "@zip.js/zip.js";
import { choose, downloaded, drop, file, inflated, pick, zip } from "./disk";
import { expect, test } from "./playground";

const SECRET_ID = "id-that-must-stay-here";

function stored(module: string, name: string, keys: (number | undefined)[]) {
  const attributes = { id: SECRET_ID, input: null, output: null, triggers_replace: null };
  const instances = keys.map((key) => ({ index_key: key, schema_version: 0, attributes }));
  const provider = 'provider["terraform.io/builtin/terraform"]';
  return { module, mode: "managed", type: "terraform_data", name, provider, instances };
}

const STATE = JSON.stringify({
  version: 4,
  terraform_version: "1.15.5",
  serial: 3,
  lineage: "l",
  resources: [
    stored("module.net", "subnet", [0, 1, 2]),
    stored("module.dns", "zone", [undefined]),
    stored("module.absent", "thing", [undefined]),
  ],
});

const REPOSITORY = {
  "repo/live/main.tf": `module "net" {
  source = "../modules/net"
  size   = 2
}
module "dns" { source = "acme/dns/aws" }
module "absent" { source = "acme/absent/aws" }`,
  "repo/live/terraform.tfstate": STATE,
  "repo/live/.terraform/modules/modules.json": JSON.stringify({
    Modules: [{ Key: "dns", Source: "acme/dns/aws", Dir: ".terraform/modules/dns" }],
  }),
  "repo/live/.terraform/modules/dns/main.tf": 'resource "terraform_data" "zone" {}',
  "repo/live/.terraform/providers/acme/LICENSE": "skipped",
  "repo/modules/net/main.tf":
    '\ufeffvariable "size" {}\r\nresource "terraform_data" "subnet" { count = var.size }\r\n',
  "repo/заметки.txt": "привет",
  "repo/.git/config": "skipped",
};

test("a zip plans against its state, which is neither saved nor shared", async ({
  playground,
  page,
}) => {
  await pick(playground, "Open a zip or files…", await zip(REPOSITORY));
  await expect(page.getByRole("combobox", { name: "Root module" })).toHaveValue("live");
  await expect(page.getByRole("combobox", { name: "State" })).toHaveValue("live/terraform.tfstate");
  await playground.button("Open").click();
  await expect(playground.headline).toContainText("0 to add, 0 to change, 1 to destroy.");
  await expect(playground.row("module.net.terraform_data.subnet[2]")).toContainText("destroy");
  await expect(playground.card("module.absent")).toContainText("acme/absent/aws");
  await page.getByText("One existing object is not judged").click();
  await expect(page.locator(".conditions li").first()).toHaveText(
    "module.absent.terraform_data.thing",
  );
  await expect(page.locator(".conditions")).toContainText("never saved");

  expect(inflated(await playground.link())).not.toContain(SECRET_ID);
  const saved = await downloaded(playground, () => choose(playground, "Download as a zip"));
  const entries = await new ZipReader(new Uint8ArrayReader(saved.buffer)).getEntries();
  expect(entries.map((entry) => entry.filename)).toEqual([
    "live/.terraform/modules/dns/main.tf",
    "live/.terraform/modules/modules.json",
    "live/main.tf",
    "modules/net/main.tf",
    "заметки.txt",
  ]);

  await page.reload();
  await expect(page.locator(".conditions")).toContainText("This plan is made without it");
  const storage = await page.evaluate(() => JSON.stringify(localStorage));
  expect(storage).toContain("acme/dns/aws");
  expect(storage).not.toContain(SECRET_ID);
  await drop(playground, "current.json", STATE);
  await expect(playground.headline).toContainText("0 to add, 0 to change, 1 to destroy.");
  await expect(playground.editor).not.toContainText(SECRET_ID);
});

test("a folder opens without its provider binaries, in any root module", async ({
  playground,
  page,
}, { outputDir }) => {
  const binary = "repo/live/.terraform/providers/acme/big.json";
  for (const [path, text] of Object.entries({ ...REPOSITORY, [binary]: "" })) {
    mkdirSync(dirname(join(outputDir, path)), { recursive: true });
    writeFileSync(join(outputDir, path), text);
  }
  // Reading it would pass the limit.
  truncateSync(join(outputDir, binary), 200 << 20);
  writeFileSync(join(outputDir, "repo/logo.png"), Buffer.from([0x89, 0xff]));
  await pick(playground, "Open a folder…", join(outputDir, "repo"));
  await expect(page.getByRole("dialog")).toContainText("One file is left out");
  await page.getByRole("combobox", { name: "State" }).selectOption({ index: 0 });
  await playground.button("Open").click();
  await expect(playground.headline).toContainText("3 to add");

  await choose(playground, "Choose the root module…");
  await page.getByRole("combobox", { name: "Root module" }).selectOption("modules/net");
  await playground.button("Plan this folder").click();
  await page.getByRole("textbox", { name: "size" }).fill("5");
  await expect(playground.headline).toContainText("5 to add");
});

test("what is not a state is refused with the command that gives one", async ({
  playground,
  page,
}) => {
  const plan = { ...(await zip({ tfplan: "", tfstate: STATE })), name: "plan.zip" };
  const encrypted = file("a.tfstate", '{"serial":1,"lineage":"l","encrypted_data":"AA=="}');
  for (const [wrong, advice] of [
    [plan, /saved plan.*terraform state pull/],
    [encrypted, /encrypted.*tofu state pull/],
    [file("old.tfstate", '{"version":3}'), /format 3/],
  ] as const) {
    await pick(playground, "Load a state file…", wrong);
    await expect(page.getByRole("alert")).toContainText(advice);
  }
  await expect(playground.headline).toContainText("8 to add");
});

test("a state that PowerShell saved is read", async ({ playground }) => {
  const buffer = Buffer.from(`\ufeff${STATE}`, "utf16le");
  await pick(playground, "Load a state file…", file("current.json", buffer));
  await expect(playground.headline).toContainText("5 to destroy");
});

test("a zip that is damaged or unpacks too far opens nothing", async ({ playground, page }) => {
  const whole = await zip(REPOSITORY);
  await pick(playground, "Open a zip or files…", file("cut.zip", whole.buffer.subarray(0, 300)));
  await expect(page.getByRole("alert")).toContainText("cut.zip could not be read");

  const bomb = await zip({ "main.tf": "", "big.json": " ".repeat(129 << 20) });
  await pick(playground, "Open a zip or files…", bomb);
  await expect(page.getByRole("alert")).toContainText("unpack to more than 128 MB");

  // The same, with an index that claims one byte.
  bomb.buffer.writeUInt32LE(1, bomb.buffer.lastIndexOf("PK\x01\x02") + 24);
  await playground.button("Dismiss").click();
  await pick(playground, "Open a zip or files…", bomb);
  await expect(page.getByRole("alert")).toContainText("big.json");
  await expect(playground.headline).toContainText("8 to add");
});
