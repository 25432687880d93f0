import { block, counted, embed, FIRST_RELEASE_LINK, test, write } from "./course";
import { expect } from "./playground";

test("ten embeds download the engine once, start when seen, and leave the page alone", async ({
  course,
  site,
}) => {
  const { page, embeds, requests } = course;
  course.files.set("course.css", "section { margin-top: 1500px } main { letter-spacing: 9px }");
  const sections = [...Array(10).keys()].map(
    (index) => `<section>${embed("", counted(index + 1))}</section>`,
  );
  await course.open(
    `<input aria-label="Notes"><p class="planground">Text</p>${sections.join("")}<section>End</section>`,
  );
  const downloads = (name: string) => requests.filter((url) => url.endsWith(`/${name}`)).length;
  await page.getByLabel("Notes").focus();
  await expect(embeds.first().locator("pre")).toBeVisible();
  expect(requests).toEqual([`${site}embed.js`]);

  for (let index = 0; index < 10; index++) {
    await expect(page.locator(".headline")).toHaveCount(index);
    const scrolled = await embeds.nth(index).evaluate((element) => {
      element.scrollIntoView({ block: "center" });
      return scrollY;
    });
    await expect(embeds.nth(index).locator(".headline")).toContainText(`${index + 1} to add`);
    expect(await page.evaluate(() => scrollY)).toBe(scrolled);
  }
  await expect(page.getByLabel("Notes")).toBeFocused();
  await expect(embeds.first().locator("pre")).toBeHidden();
  for (const name of ["engine.wasm", "ui.wasm", "embed.css"]) expect(downloads(name)).toBe(1);

  await write(embeds.nth(3), counted(40));
  await expect(embeds.nth(3).locator(".headline")).toContainText("40 to add");
  await expect(embeds.nth(4).locator(".headline")).toContainText("5 to add");
  await embeds.nth(3).getByRole("button", { name: "Reset" }).click();
  await expect(embeds.nth(3).locator(".headline")).toContainText("4 to add");

  expect(page.url()).toBe(course.url);
  await expect(page.locator("p.planground")).toHaveCSS("display", "block");
  await expect(embeds.first().locator(".story")).toHaveCSS("letter-spacing", "normal");
  const traces = () => [
    document.styleSheets.length,
    document.adoptedStyleSheets.length,
    localStorage.length,
  ];
  expect(await page.evaluate(traces)).toEqual([1, 0, 0]);
});

test("code blocks are read as site generators write them", async ({ course, site }) => {
  await course.open(
    `<planground-embed>
    <div class="highlight"><table><tr><th><span class="filename">a.tf</span></th></tr><tr>
      <td class="linenos"><pre>1</pre></td><td><pre><code>locals { a = 1 &lt; 2 }</code></pre></td>
    </tr></table></div>
    <pre><div class="buttons"><button>Copy</button></div><code>locals { b = local.a }</code></pre>
    <div class="theme-code-block"><div class="codeBlockTitle_x">c.tf</div><pre><code><span
      class="token-line">#<br></span><span class="token-line">\n<br></span><span
      class="token-line">output "c" { value = local.b }<br></span></code></pre></div>
    </planground-embed>`,
    `<script type="module" src="${site}embed.js"></script>`,
  );
  const files = course.embeds.locator(".source").getByRole("tab");
  await expect(files).toHaveText(["a.tf", "main.tf", "c.tf"]);
  await files.last().click();
  await expect(course.embeds.locator(".cm-line")).toHaveText(["#", "", /^output/, ""]);
  await expect.poll(() => course.heard("plan")).toMatchObject([{ outcome: "planned" }]);
});

test("attributes choose the language, theme, dialect, panels and a version before", async ({
  course,
}) => {
  const attributes = 'lang="ru" theme="dark" dialect="opentofu" panels="plan console" before';
  await course.open(embed(attributes, counted(3), counted(1)));
  const { embeds, page } = course;
  await expect(embeds.getByRole("tab")).toHaveCount(2);
  await expect(embeds.getByRole("tab").last()).toHaveText("Консоль");
  await expect(embeds.locator(".printed")).toContainText("OpenTofu");
  await expect(embeds.locator(".planground")).toHaveCSS("color-scheme", "dark");
  await expect(page.locator("html")).toHaveAttribute("lang", "en");
  await embeds.evaluate((element) => element.setAttribute("lang", "en"));
  await expect(embeds.locator(".headline")).toContainText("2 to destroy");
});

test("before may be assigned as React does it, ahead of the script or after it", async ({
  course,
  site,
}) => {
  const { embeds, page } = course;
  const render = (before, ...counts) =>
    page.evaluate(
      ([value, blocks]) => {
        const element = document.createElement("planground-embed");
        element.before = value;
        element.innerHTML = blocks;
        document.querySelector("main").prepend(element);
      },
      [before, counts.map((count) => block(counted(count))).join("")],
    );
  const headline = embeds.first().locator(".headline");
  await course.open("", "");
  await render(true, 3, 1);
  await page.addScriptTag({ url: `${site}embed.js` });
  await expect(headline).toContainText("2 to destroy");
  await render(1, 4, 1);
  await expect(headline).toContainText("3 to destroy");
  await render(false, 5);
  await expect(headline).toContainText("5 to add");

  await embeds.evaluateAll((all) => {
    for (const element of all) element.before(document.createElement("hr"));
  });
  await expect(page.locator("main > hr")).toHaveCount(3);
});

test("a read-only embed takes no change", async ({ course }) => {
  await course.open(embed("readonly", counted(2)));
  await expect(course.embeds.locator(".headline")).toContainText("2 to add");
  await write(course.embeds, counted(5));
  await course.page.keyboard.press("Backspace");
  await expect(course.embeds.locator(".cm-content")).toContainText("count = 2");
  await expect(course.embeds.getByRole("button", { name: "Apply" })).toBeHidden();
});

test("the host sets files and hears plans, but not the editor's keys", async ({ course }) => {
  const { embeds, page } = course;
  await course.open(embed("", counted(1)));
  await expect(embeds.locator(".headline")).toContainText("1 to add");
  await embeds.evaluate(
    (element, [now, before]) => element.setFiles({ "a.tf": now }, { before: { "a.tf": before } }),
    [counted(1), counted(2)],
  );
  await expect
    .poll(async () => (await course.heard("plan")).at(-1))
    .toEqual({
      version: 1,
      outcome: "planned",
      caveats: [],
      dialect: "terraform",
      add: 0,
      change: 0,
      destroy: 1,
      changes: [{ address: "terraform_data.a[1]", action: "destroy" }],
      errors: [],
    });
  expect(await course.heard("ready")).toEqual([{ version: 1 }]);

  await page.evaluate(() => addEventListener("keydown", () => document.body.remove()));
  await write(embeds, 'output "a" { value = local.b }');
  await expect
    .poll(async () => (await course.heard("plan")).at(-1).errors)
    .toMatchObject([{ title: "Reference to undeclared local value", file: "a.tf", line: 1 }]);
});

test("an embed that leaves the page frees its worker, and can return", async ({ course }) => {
  const { embeds, page } = course;
  await course.open(embed("", counted(1)));
  await expect(embeds.locator(".headline")).toContainText("1 to add");
  const element = await embeds.elementHandle();
  await element.evaluate((each) => each.remove());
  await expect.poll(() => page.workers().length).toBe(0);
  await element.evaluate((each) => document.body.append(each));
  await write(embeds, counted(2));
  await expect(embeds.locator(".headline")).toContainText("2 to add");
});

test("an author's mistake is named, and the code stays readable", async ({ course }) => {
  await course.open(embed('dialect="pulumi"', counted(1)) + embed(""));
  await expect(course.embeds.getByRole("alert")).toContainText(['"pulumi"', "nothing to show"]);
  await expect(course.embeds.locator("pre")).toBeVisible();
  expect(await course.heard("error")).toHaveLength(2);
});

test("if the download fails, the code stays readable", async ({ course }) => {
  await course.page.route("**/ui.wasm", (route) => route.abort());
  await course.open(`<planground-embed>${block(counted(1))}</planground-embed>`);
  await expect.poll(() => course.heard("error")).toMatchObject([{ code: "not-started" }]);
  await expect(course.embeds.locator("pre")).toBeVisible();
});

test("a link of the first release opens in the page and in an embed", async ({
  course,
  page,
  site,
}) => {
  await page.goto(site + FIRST_RELEASE_LINK);
  await expect(page.locator(".cm-content")).toContainText("# два");
  await course.open(embed(`src="${site}${FIRST_RELEASE_LINK}"`));
  await expect(course.embeds.locator(".cm-content")).toContainText("# два");
});

test("both snippets of the share dialog work, and the frame sizes itself", async ({
  playground,
  course,
}) => {
  await playground.button("Share").click();
  await playground.page.getByText("Embed in a page").click();
  const snippet = (name: string) => playground.page.getByLabel(name).inputValue();
  await course.open((await snippet("As an iframe")) + (await snippet("As an element")), "");
  const iframe = course.page.locator("iframe");
  const frame = iframe.contentFrame();
  await expect(frame.locator(".headline")).toContainText("8 to add");
  await course.embeds.scrollIntoViewIfNeeded();
  await expect(course.embeds.locator(".headline")).toContainText("8 to add");
  await expect.poll(() => course.heard("plan")).toMatchObject([{ add: 8 }, { add: 8 }]);

  await course.page.setViewportSize({ width: 360, height: 720 });
  await iframe.scrollIntoViewIfNeeded();
  await expect.poll(async () => (await iframe.boundingBox()).height).toBeGreaterThan(700);
  const spare = () => Math.round(Math.abs(innerHeight - document.body.offsetHeight));
  await expect.poll(() => frame.locator("body").evaluate(spare)).toBeLessThanOrEqual(1);
});

test("a frame obeys only its parent, and the host hears only its frames", async ({
  course,
  site,
}) => {
  const { page } = course;
  await course.open(`<iframe data-planground src="${site}embed.html?panels=changes"></iframe>`);
  const frame = page.locator("iframe").contentFrame();
  await expect(frame.locator(".headline")).toBeVisible();
  const setFiles = (count: number, version = 1) => ({
    type: "planground:set-files",
    version,
    detail: { files: { "main.tf": counted(count) } },
  });
  await page.evaluate(() => postMessage({ type: "planground:solved", version: 1 }, "*"));
  await frame.locator("body").evaluate((_, message) => postMessage(message, "*"), setFiles(7));
  await page.evaluate((message) => frames[0].postMessage(message, "*"), setFiles(8, 2));
  await expect(frame.locator(".headline")).toContainText("No changes");
  // The headline may be a sketch's, of which the host never hears.
  await expect.poll(() => course.heard("plan")).toMatchObject([{ add: 0 }]);
  await page.evaluate((message) => frames[0].postMessage(message, "*"), setFiles(3));
  await expect.poll(() => course.heard("plan")).toMatchObject([{ add: 0 }, { add: 3 }]);
  expect(await course.heard("solved")).toEqual([]);
});
