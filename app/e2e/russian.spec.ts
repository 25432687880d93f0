import { write } from "./course";
import { expect, test } from "./playground";

const UNKNOWN_KEYS = `resource "terraform_data" "source" {}
resource "terraform_data" "user" {
  for_each = toset([terraform_data.source.id])
}
`;

const unfolding = (count: number) => `resource "aws_security_group" "a" {
  dynamic "ingress" {
    for_each = range(${count})
    content {
      from_port = ingress.value
      to_port   = ingress.value
      protocol  = "tcp"
    }
  }
}
`;

test.describe("in a Russian browser", () => {
  test.use({ locale: "ru-RU" });

  test("the page is Russian, with the right plurals", async ({ playground, page }) => {
    await expect(page.locator("html")).toHaveAttribute("lang", "ru");
    await playground.button('Удалить "beta"').click();
    await expect(playground.story).toContainText('Вы удалили "beta"');
    for (const [count, words] of [
      [1, "1 блок"],
      [3, "3 блока"],
      [5, "5 блоков"],
      [21, "21 блок"],
    ] as const) {
      await write(page, unfolding(count));
      await expect(page.locator(".dynamic .remark")).toHaveText(words);
    }
  });

  test("no control is cut off on a phone", async ({ playground, page }) => {
    await page.setViewportSize({ width: 360, height: 740 });
    await playground.button('Удалить "beta"').click();
    for (const control of [playground.button("Поделиться"), playground.tab("Состояние")]) {
      await expect(control).toBeInViewport({ ratio: 1 });
    }
  });
});

test("a chosen language stays, and so do the text and the real error title", async ({
  playground,
  page,
}) => {
  await playground.write(UNKNOWN_KEYS);
  await playground.button("RU: Русский").click();
  await expect(page.getByText("Эти ключи зависят от значений")).toBeVisible();
  await expect(page.getByText("Invalid for_each argument").first()).toBeVisible();

  await page.reload();
  await expect(playground.button("Примеры")).toBeVisible();
  await playground.button("EN: English").click();
  await expect(page.getByText("These keys depend on values")).toBeVisible();
});
