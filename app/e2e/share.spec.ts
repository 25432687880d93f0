import { createHash } from "node:crypto";
import { downloaded, file, inflated, pick } from "./disk";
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
  expect(inflated(await link.inputValue())).not.toMatch(/first-pin|second-pin|tfvars/);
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
