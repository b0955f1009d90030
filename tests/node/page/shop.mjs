// Uses the report of the `shop` scenarios as a reader would.
import assert from "node:assert/strict";
import { beside, page, rows, visit } from "../browser.mjs";

await visit();
assert.equal(await page.innerText("h1"), "4 of 9 scenarios did not pass, 1 flaky");
assert.equal(await rows.count(), 9);
assert.match(await rows.filter({ hasText: "wrong total" }).innerText(), /wrong total[^]*left: 3[^]*shop\.rs:\d+/);
assert.match(await page.innerText("main"), /<b>&amp;"'<\/script>/);
assert.equal(await page.locator("main i, main img[src=x], a[href^=javascript]").count(), 0);
await page.screenshot({ path: beside("light.png") });
await page.emulateMedia({ colorScheme: "dark" });
await page.click("#unfold");
assert.equal(await page.locator("img[src^='data:image/png']").count(), 1);
assert.equal(await page.getByText("Earlier attempt 1 of 2").count(), 1);
await page.screenshot({ path: beside("dark.png"), fullPage: true });
await page.click("#unfold");
await page.emulateMedia({ colorScheme: "light" });
await page.setViewportSize({ width: 360, height: 1300 });
assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
await page.screenshot({ path: beside("phone.png") });
await page.setViewportSize({ width: 1000, height: 900 });
await page.pdf({ path: beside("print.pdf") });

await page.click("#outcomes .failed");
assert.equal(await rows.count(), 3);
await page.click("#outcomes .failed");
await page.selectOption("#tag", { index: 2 });
assert.equal(await rows.count(), 1);
await page.selectOption("#tag", "");
await page.keyboard.press("/");
await page.keyboard.type("card READER");
assert.equal(await rows.count(), 1);
assert.match(await rows.innerText(), /no card reader/);
await page.focus(".scenario > summary");
await page.keyboard.press("Enter");
assert.equal(await page.locator(".scenario[open]").count(), 0);
