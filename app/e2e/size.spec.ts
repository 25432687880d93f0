import { promisify } from "node:util";
import { brotliCompress } from "node:zlib";
import { expect, Playground, test } from "./playground";

test("all that is fetched up to the first plan fits 750 kB with brotli", async ({ page, site }) => {
  const urls = new Set<string>();
  page.on("request", (request) => urls.add(request.url()));
  const playground = await Playground.open(page, site);
  await expect(playground.headline).toContainText("8 to add");

  const sizes: Record<string, number> = {};
  for (const url of urls) {
    const body = await (await fetch(url)).arrayBuffer();
    sizes[url.split("/").at(-1) || "index.html"] = (await promisify(brotliCompress)(body)).length;
  }
  expect(sizes).toHaveProperty(["engine.wasm"]);
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  console.log({ ...sizes, total });
  expect(total).toBeLessThanOrEqual(750_000);
});
