import { expect, test } from "./playground";

const NAMES = `locals {
  names = ["alpha", "beta", "gamma", "delta"]
}
resource "terraform_data" "web" {
  count            = length(local.names)
  triggers_replace = local.names[count.index] # stays
}`;

const IDS = `resource "terraform_data" "worker" {
  for_each = toset(["a", "b"])
}
locals {
  ids = [for w in terraform_data.worker : w.id]
}
resource "terraform_data" "probe" {
  for_each = toset(local.ids)
  input    = each.key
}`;

test.use({ viewport: { width: 360, height: 740 } });

test.afterEach(async ({ page }) => {
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect(overflow).toBe(0);
});

test("unknown keys have a chain to their source, and a fix", async ({ playground, page }) => {
  await playground.write(IDS);
  const links = playground.card("terraform_data.probe").locator(".trace li");
  await expect(links).toHaveText([
    /^The keys are lost here\. toset\(\)/,
    /local\.ids/,
    /w\.id/,
    /terraform_data\.worker\["a"\]\.id is known only/,
  ]);
  await expect(playground.card("terraform_data.probe")).toContainText("depends_on cannot help");
  await links.nth(1).getByRole("button").click();
  await expect(page.locator(".cm-lineNumbers .cm-activeLineGutter")).toHaveText("5");

  await playground.button("Use a map with known keys").click();
  await expect(playground.headline).toHaveText("Plan: 4 to add, 0 to change, 0 to destroy.");
  await playground.row('terraform_data.probe["b"]').click();
  const input = page.locator(".attributes > li", { hasText: /^\+input/ });
  await input.getByTitle("Why is this unknown?").click();
  await expect(input.locator(".trace li").last()).toContainText('terraform_data.worker["b"].id');
});

test("collateral is told apart, and one press mends it", async ({ playground, page }) => {
  await playground.write(NAMES);
  await playground.button('Remove "beta"').click();
  await expect(playground.story).toHaveText(
    'You removed "beta", but shifted indexes also replace 2 other instances.',
  );
  await expect(page.locator(".row.collateral .before")).toHaveText(["[2]gamma", "[3]delta"]);

  await playground.button("Rewrite with for_each").click();
  await expect(playground.headline).toHaveText("Plan: 0 to add, 0 to change, 1 to destroy.");
  expect(await playground.text()).toContain("# stays");
  await playground.button("Undo").click();
  await expect(playground.headline).toHaveText("Plan: 2 to add, 0 to change, 3 to destroy.");
});

test("the risk map follows the text", async ({ playground, page }) => {
  await playground.write(NAMES);
  await playground.button("What if an element is removed?").click();
  const risks = page.locator(".risks summary");
  await expect(risks).toHaveText([/alpha.*3 replace/, /2 replace/, /1 replace/, /1 destroy$/]);
  await playground.write(NAMES.replace('"alpha", "beta", ', ""));
  await expect(risks).toHaveText([/gamma.*1 replace/, /delta.*1 destroy$/]);
});

test("a rewrite asks for the key, or says why it cannot be made", async ({ playground, page }) => {
  const list = (elements: string) => NAMES.replace(/\["alpha.*\]/, `[${elements}]`);
  await playground.write(list('"a", "a"'));
  await playground.button("Rewrite with for_each").click();
  await expect(page.locator(".declined")).toContainText('both have the key "a"');

  await playground.write(list('{ host = "h1", zone = "z1" }, { host = "h2", zone = "z2" }'));
  await playground.button("Rewrite with for_each").click();
  await playground.button("Key by zone").click();
  await expect(playground.row('terraform_data.web["z2"]')).toBeVisible();
});

test("a renamed resource is offered moved blocks", async ({ playground, page }) => {
  await playground.write('resource "terraform_data" "old" { input = 1 }');
  await playground.button("Apply").click();
  await playground.write('resource "terraform_data" "new" { input = 1 }');
  await page.getByText("Or move them with commands").click();
  await expect(page.locator(".hint pre")).toHaveText(
    "terraform state mv 'terraform_data.old' 'terraform_data.new'",
  );
  await playground.button("Add moved blocks").click();
  await expect(playground.headline).toHaveText("Plan: 0 to add, 0 to change, 0 to destroy.");
});

test("the loop at the cursor is shown round by round", async ({ playground, page }) => {
  await playground.write(`locals {
  big = { for k, n in { a = 1, b = 2 } :
    k => n * 10 if n > 1 }
}`);
  await expect(playground.button("Show iterations")).toBeHidden();
  await page.keyboard.press("ArrowUp");
  await playground.button("Show iterations").click();
  const cells = page.getByRole("dialog").getByRole("cell");
  await expect(cells).toHaveText(['"a"', "1", "false", "dropped", '"b"', "2", "true", '"b" => 20']);
});

test("a hint has a fix, and can be dismissed", async ({ playground, page }) => {
  const quoted = `resource "terraform_data" "a" {
  for_each = toset(["x"])
  input    = "each.key"
}`;
  await playground.write(quoted);
  await expect(page.getByRole("note")).toContainText("each.key is plain text");
  await playground.button("Fix it").click();
  await expect(page.getByRole("note")).toHaveCount(0);
  expect(await playground.text()).toContain("input    = each.key");

  await playground.button("Undo").click();
  await playground.button("Hide").click();
  await playground.write(`\n${quoted}`);
  await expect(page.getByRole("note")).toHaveCount(0);
});

test("a rewrite beside a missing module is not called proved", async ({ playground, page }) => {
  await playground.write(`${NAMES}\nmodule "vpc" { source = "acme/vpc/aws" }\n`);
  await playground.button("Rewrite with for_each").click();
  await expect(page.getByText("Rewritten, but not proved.")).toBeVisible();
  await expect(page.getByText("proved by planning")).toHaveCount(0);
});

test("a rewrite freezes numbers, and says when a shift remains", async ({ playground, page }) => {
  const numbered = NAMES.replace("[count.index] # stays", "[count.index]\n  input = count.index");
  await playground.write(
    `${numbered}\nresource "terraform_data" "first" { input = terraform_data.web[0].id }`,
  );
  await playground.button("Apply").click();
  await playground.button("Rewrite with for_each").click();
  await expect(page.getByText(/not proved\. A shift remains.*terraform_data\.first/)).toBeVisible();
  expect(await playground.text()).toContain("local.names_index[each.key]");
});

test("a cure is proved and made, or says why not", async ({ playground, page }) => {
  const text = `resource "terraform_data" "function" { input = 128 }
resource "terraform_data" "alias" {
  count = 1
  lifecycle { replace_triggered_by = [terraform_data.function] }
}
`;
  await playground.write(text);
  await playground.button("Apply").click();
  await playground.write(text.replace("128", "256"));
  await expect(page.getByRole("note")).toContainText("terraform_data.function is only updated");
  await playground.button("Fix it").click();
  await expect(playground.headline).toHaveText("Plan: 0 to add, 1 to change, 0 to destroy.");
  await expect(page.getByText("proved by planning")).toBeVisible();

  await playground.write(`${text}removed { from = terraform_data.alias[0] }`);
  await expect(page.getByRole("note")).toContainText("removed takes no key");
  await playground.button("Fix it").click();
  await expect(page.locator(".declined")).toContainText("Moved object still exists");
});

test("a guard that left with its block is named", async ({ playground, page }) => {
  const kept = 'resource "terraform_data" "app" {}\n';
  await playground.write(
    `${kept}resource "terraform_data" "db" {\n  lifecycle { prevent_destroy = true }\n}`,
  );
  await playground.button("Apply").click();
  await playground.write(kept);
  const hint = playground.card("terraform_data.db").getByRole("note");
  await expect(hint).toContainText("the guard left with its block");
  await expect(page.getByRole("note").getByRole("button")).toHaveText(["Hide"]);
});

test("a shift that cannot be rewritten gets commands", async ({ playground, page }) => {
  await playground.write(NAMES.replace("length(local.names)", "max(1, length(local.names))"));
  await playground.button('Remove "gamma"').click();
  await playground.button("Show the commands").click();
  await expect(page.locator(".hint pre")).toContainText(
    "terraform state mv 'terraform_data.web[3]' 'terraform_data.web[2]'",
  );
  await expect(page.getByRole("note")).toContainText("0 to add, 0 to change, 1 to destroy");
});
