import { expect, test } from "./playground";

test("a set of ids shows its unknown keys and their origin", async ({ playground, page }) => {
  await playground.write(`resource "terraform_data" "worker" {
  for_each = toset(["primary"])
}
resource "terraform_data" "bad" {
  for_each = toset(["static", terraform_data.worker["primary"].id])
}
resource "terraform_data" "fine" {
  for_each = { primary = terraform_data.worker["primary"].id }
  input    = each.value
}`);
  const bad = playground.card("terraform_data.bad");
  await expect(bad).toContainText("Invalid for_each argument");
  await expect(bad.locator(".keys li")).toHaveText([
    '"static"known',
    'unknownwaits forterraform_data.worker["primary"].id',
  ]);
  expect(await playground.underlined()).toBe(
    'toset(["static", terraform_data.worker["primary"].id])',
  );
  const unknownParts = await page.locator(".unknown-part").allTextContents();
  expect(unknownParts.join("")).toBe('terraform_data.worker["primary"].id');

  const fine = playground.card("terraform_data.fine");
  await expect(fine.locator(".problem")).toHaveCount(0);
  await expect(playground.row('terraform_data.fine["primary"]')).toContainText(
    "(known after apply)",
  );
});

test("Cyrillic and emoji do not shift an underline or its fix", async ({ playground }) => {
  await playground.write(`# Привет, мир 😀
resource "terraform_data" "a" {
  /* ввод 😀 */ inptu = "значение"
}`);
  await expect.poll(() => playground.underlined()).toBe("inptu");
  await playground.button("Change to input").click();
  await expect(playground.headline).toHaveText("Plan: 1 to add, 0 to change, 0 to destroy.");
  expect(await playground.text()).toContain('/* ввод 😀 */ input = "значение"');
});

for (const [kind, expression, nearest] of [
  ["attribute", 'terraform_data.a["alpha"].ouptut', "output"],
  ["instance key", 'terraform_data.a["alpah"].id', "alpha"],
  ["object key", "{ colour = 1 }.color", "colour"],
]) {
  test(`a misspelled ${kind} gets the nearest name`, async ({ playground }) => {
    await playground.write(`resource "terraform_data" "a" { for_each = toset(["alpha"]) }
output "o" { value = ${expression} }`);
    await playground.button(`Change to ${nearest}`).click();
    await expect(playground.headline).toHaveText("Plan: 1 to add, 0 to change, 0 to destroy.");
  });
}
