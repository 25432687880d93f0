import { expect, test } from "./playground";

const UNKNOWN_KEYS = `resource "terraform_data" "source" {}
resource "terraform_data" "user" {
  for_each = toset([terraform_data.source.id])
}
`;

test.describe("in a Russian browser", () => {
  test.use({ locale: "ru-RU" });

  test("the page is Russian, with the right plurals", async ({ playground, page }) => {
    await expect(page.locator("html")).toHaveAttribute("lang", "ru");
    await expect(page.getByText("4 экземпляра").first()).toBeVisible();
    await playground.button('Удалить "beta"').click();
    await expect(playground.story).toContainText('Вы удалили "beta"');
  });
});

test("a chosen language stays, and so do the text and the real error title", async ({
  playground,
  page,
}) => {
  await playground.write(UNKNOWN_KEYS);
  await playground.button("Русский").click();
  await expect(page.getByText("Эти ключи зависят от значений")).toBeVisible();
  await expect(page.getByText("Invalid for_each argument").first()).toBeVisible();

  await page.reload();
  await expect(playground.button("Примеры")).toBeVisible();
  await playground.button("English").click();
  await expect(page.getByText("These keys depend on values")).toBeVisible();
});
