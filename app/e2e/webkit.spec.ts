// The main path in WebKit.

import { By, Key, until } from "selenium-webdriver";
import { expect, test } from "./playground";
import { withWebKit } from "./webkit";

test.skip(process.platform !== "linux", "WebKitGTK runs on Linux.");
// Without a graphics card it paints slowly.
test.describe.configure({ timeout: 180_000 });

test("WebKit plans, removes, undoes, reloads and marks an error", ({ site }) =>
  withWebKit(async (browser) => {
    const find = (selector: string) => browser.findElement(By.css(selector));
    const read = (selector: string) =>
      [...document.querySelectorAll(selector)].map((it) => it.textContent).join("\n");
    const shows = (selector: string, text: string) =>
      expect(async () =>
        expect(await browser.executeScript(read, selector)).toContain(text),
      ).toPass({ timeout: 60_000 });
    await browser.manage().window().setRect({ width: 1280, height: 800 });
    await browser.get(`${site}?lang=en`);
    await shows(".headline", "8 to add");
    await browser.wait(until.elementLocated(By.css(".remove-element")), 60_000);

    const height = async (selector: string) => (await find(selector).getRect()).height;
    const plainLine = await height(".cm-line");
    expect(await height(".cm-line:has(.remove-element)")).toBeLessThanOrEqual(plainLine + 1);

    await find(`button[aria-label='Remove "beta"']`).click();
    await shows(".headline", "2 to add, 0 to change, 4 to destroy");
    await find(".undo button").click();
    await shows(".headline", "No changes.");
    const focus = "return document.activeElement.closest('.planground') !== null";
    expect(await browser.executeScript(focus)).toBe(true);
    await browser.navigate().refresh();
    await shows(".headline", "No changes.");

    await find(".cm-content").sendKeys(Key.chord(Key.CONTROL, Key.END));
    const typed = ['output "o" {', "value = local.nope", "}"];
    await find(".cm-content").sendKeys(typed.join(Key.ENTER));
    await shows(".cm-line", 'output "o" {\n  value = local.nope\n}');
    await shows(".story", "Reference to undeclared local value");
    await shows(".cm-lintRange-error", "local");
    expect(await find(".cm-lintRange-error").getCssValue("text-decoration-style")).toBe("wavy");
  }));
