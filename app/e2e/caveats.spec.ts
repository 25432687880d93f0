// What a plan does not know is in the headline.

import { expect, test } from "./playground";

test("a missing module is no all-clear", async ({ playground }) => {
  await playground.write('module "net" { source = "acme/net/aws" }');
  await expect(playground.headline).toContainText("Cannot tell whether any resource changes.");
  await expect(playground.headline).toContainText("1 module is not installed");
});

test("possible replacements are counted, and their labels fit their rows", async ({
  page,
  playground,
}) => {
  const text = `locals { names = ["a", "b", "c"] }
resource "acme_server" "web" {
  count = length(local.names)
  name  = local.names[count.index]
}`;
  await playground.write(text);
  await expect(playground.headline).toContainText("3 to add");
  await playground.button("Apply").click();
  await playground.write(text.replace('"a", ', ""));
  await expect(playground.headline).toContainText("2 of the updates may be replacements.");
  const row = page.locator(".picture .row").first();
  const [outer, label] = [await row.boundingBox(), await row.locator(".undecided").boundingBox()];
  expect(label.height).toBeLessThan(outer.height);
});
