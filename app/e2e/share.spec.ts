import { createHash } from "node:crypto";
import { downloaded, drop, file, inflated, pick, zip } from "./disk";
import { expect, Playground, test } from "./playground";

const MAIN = `variable "pin" { sensitive = true }
resource "terraform_data" "a" { input = var.pin }`;

test("an imported project's tfvars stay out of every step unless ticked", async ({
  playground,
  page,
}) => {
  const files = [file("main.tf", MAIN), file("terraform.tfvars", 'pin = "first-pin"')];
  await pick(playground, "Open a zip or files…", files);
  await expect(playground.headline).toContainText("1 to add");
  await playground.button("Apply").click();
  await playground.tab("terraform.tfvars").click();
  await playground.write('pin = "second-pin"');

  await playground.button("Share").click();
  const [dialog, link] = [page.getByRole("dialog"), page.getByRole("textbox", { name: "Link" })];
  await expect(dialog.getByRole("checkbox", { name: "main.tf" })).toBeChecked();
  await expect(dialog).toContainText(`${(await link.inputValue()).length} characters`);
  expect(inflated(await link.inputValue())).not.toMatch(/first-pin|second-pin/);
  await expect(dialog.locator(".leaks")).toHaveText("");

  await dialog.getByRole("checkbox", { name: "terraform.tfvars" }).check();
  await expect(dialog.getByRole("alert")).toHaveText(
    "terraform.tfvars gives the sensitive variable pin a value.",
  );
  expect(inflated(await link.inputValue())).toContain("first-pin");
});

test("typed secrets stay out, and a credential is warned of even once it is edited away", async ({
  playground,
  page,
}) => {
  await playground.write(`${MAIN}\nlocals { db_password = "hunter22" }`);
  await page.getByLabel("pin", { exact: true }).fill("typed-pin");
  expect(inflated(await playground.link())).not.toContain("typed-pin");
  await playground.button("Share").click();
  await expect(page.getByRole("alert")).toHaveText("main.tf, line 3 looks like a credential.");
  await page.keyboard.press("Escape");

  await playground.button("Apply").click();
  await expect(playground.headline).toHaveText("No changes.");
  await playground.write(MAIN);
  await playground.button("Share").click();
  await expect(page.getByRole("alert")).toContainText("In an applied step, main.tf has text");
});

test("a link that is too long for a chat comes as a file, which opens again", async ({
  playground,
  browser,
  site,
}) => {
  await playground.button("Share").click();
  await expect(playground.button("Copy link")).toBeVisible();
  await expect(playground.button("Save as a file")).toHaveCount(0);
  await playground.page.keyboard.press("Escape");

  const noise = (_: unknown, n: number) => `# ${createHash("sha256").update(`${n}`).digest("hex")}`;
  await playground.button('Remove "beta"').click();
  await playground.addFile("notes.tf", Array.from({ length: 60 }, noise).join("\n"));
  await playground.button("Share").click();
  const saved = await downloaded(playground, () => playground.button("Save as a file").click());

  const profile = await browser.newContext();
  const other = await Playground.open(await profile.newPage(), site);
  await pick(other, "Open a zip or files…", saved);
  await expect(other.headline).toHaveText("Plan: 2 to add, 0 to change, 4 to destroy.");
  await expect(other.tab("notes.tf")).toBeVisible();
  await profile.close();
});

test("what the plan does not read, or .gitignore names, starts unticked, and choices last", async ({
  playground,
  page,
}) => {
  const secrets = {
    credentials: "[default]\naws_secret_access_key = hush/1",
    kubeconfig: "users:\n  - user:\n      token: hush.2",
    "secrets.yaml": "db:\n  password: hush3",
    "outputs.json": '{"url": {"sensitive": true, "type": "string", "value": "hush4"}}',
  };
  const folder = await zip({
    ...secrets,
    "main.tf": 'locals { both = [file("motd.txt"), file("local/name.txt")] }',
    "motd.txt": "welcome",
    "local/name.txt": "hush5",
    ".gitignore": "local/\r\n",
  });
  await pick(playground, "Open a zip or files…", folder);
  await expect(playground.tab("kubeconfig")).toBeVisible();
  const link = inflated(await playground.link());
  expect(link).not.toMatch(/hush|kubeconfig/);
  expect(link).toContain("welcome");

  await playground.button("Share").click();
  const box = (name: string) => page.getByRole("dialog").getByRole("checkbox", { name });
  await expect(box("local/name.txt")).toHaveAccessibleName(/named in .gitignore/);
  for (const name of Object.keys(secrets)) {
    await box(name).check();
    await expect(page.getByRole("alert")).toContainText(`${name}, line`);
    await box(name).uncheck();
  }
  await box("motd.txt").uncheck();
  await page.keyboard.press("Escape");
  expect(inflated(await playground.link())).not.toContain("welcome");
  await page.reload();
  expect(inflated(await playground.link())).not.toContain("welcome");
});

const SERVERS = `resource "terraform_data" "a" {
  count            = length(local.names)
  triggers_replace = [local.names[count.index], var.pin]
}
locals { names = ["x", "y", "z"] }`;
const SHIFTED = "Plan: 1 to add, 0 to change, 2 to destroy.";

test("a secret that the reader types counts for every step", async ({
  playground,
  page,
  browser,
}) => {
  await playground.write(`variable "pin" { sensitive = true }\n${SERVERS}`);
  await page.getByLabel("pin", { exact: true }).fill("typed-pin");
  await playground.button('Remove "y"').click();
  await expect(playground.headline).toHaveText(SHIFTED);
  await playground.button("Share").click();
  await expect(page.locator(".reader-plan")).toContainText(/different result.*them for var.pin/);
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.getByRole("checkbox", { name: "var.pin" }).check();
  await expect(page.locator(".reader-plan")).toHaveText(
    "The reader will see the same plan as you.",
  );

  const profile = await browser.newContext();
  const reader = await Playground.open(await profile.newPage(), link);
  await expect(reader.page.locator(".conditions")).toContainText("with this project: var.pin");
  await reader.page.getByLabel("pin", { exact: true }).pressSequentially("mine");
  await expect(reader.headline).toHaveText(SHIFTED);
  await expect(reader.page.locator(".changes")).not.toContainText("Apply failed");
  await profile.close();
});

test("a plan that falls back on defaults says so, to the sender and to the reader", async ({
  playground,
  page,
  browser,
}) => {
  const main = 'variable "n" { default = 1 }\nresource "terraform_data" "a" { count = var.n }';
  const files = [file("main.tf", main), file("terraform.tfvars", "n = 3")];
  await pick(playground, "Open a zip or files…", files);
  await expect(playground.headline).toContainText("3 to add");
  await playground.button("Apply").click();
  await playground.write(main.replace("var.n", "0"));
  await playground.button("Share").click();
  await expect(page.locator(".reader-plan")).toContainText(
    "a different plan: 0 to add, 0 to change, 1 to destroy",
  );

  const profile = await browser.newContext();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  const reader = await Playground.open(await profile.newPage(), link);
  await expect(reader.page.locator(".conditions")).toContainText("project: terraform.tfvars");
  await expect(reader.headline).toContainText("Part of the project is missing");
  await drop(reader, "terraform.tfvars", "n = 3");
  await expect(reader.headline).toHaveText("Plan: 0 to add, 0 to change, 3 to destroy.");
  await profile.close();
});
