// The view is in the address, and survives a reload, a link, Back and printing.
import assert from "node:assert/strict";
import { begin, end, fail, inView, open, page, pass, texts } from "../browser.mjs";

const passes = Array.from({ length: 400 }, (_, n) => pass({ name: `pays_${n}`, title: `Pays ${n}` }));
const failures = ["Tea & cake", "Coffee"].map((title) => fail("spilt", { name: "", title }));
await open("address.html", [begin, ...passes, ...failures, end()]);
const titles = () => texts("main .title");
/** @param {string} hash @param {string} script */
const arrive = async (hash, script) => {
  await page.evaluate(`new Promise((done) => { addEventListener("hashchange", () => done(0)); ${script} })`);
  assert.equal(await page.evaluate("location.hash"), hash);
};

await page.click("#outcomes .failed");
await page.type("#search", "tea & c");
const filtered = "#outcome=failed&q=tea+%26+c";
assert.equal(await page.evaluate("location.hash"), filtered);
await page.reload();
assert.deepEqual(await titles(), ["Tea & cake"]);
assert.equal(await page.evaluate("document.getElementById('search').value"), "tea & c");

await page.click(".permalink a");
assert.equal(await page.evaluate("location.hash"), `${filtered}&scenario=Tea-cake.1`);
assert.deepEqual(await titles(), ["Tea & cake"]);
await arrive(filtered, "history.back()");
await arrive("#outcome=failed", "history.back()");
assert.deepEqual(await titles(), ["Coffee", "Tea & cake"]);

await arrive("#outcome=%3Cb%3E&scenario=gone&%", "location.hash = 'outcome=%3Cb%3E&scenario=gone&%'");
assert.deepEqual(await texts("#matches button"), []);
// Filters give way to a scenario that they would hide.
await arrive("#outcome=failed&scenario=pays_300.1", "location.hash = 'outcome=failed&scenario=pays_300.1'");
await page.reload();
assert.deepEqual(await texts(".linked[open] .title"), ["Pays 300"]);
assert.equal(await inView(".linked"), 1);

await page.click("[id='pays_302.1'] summary");
const place = () =>
  page.evaluate("[Math.round(scrollY), document.querySelectorAll('[open]').length, document.activeElement.innerText]");
const before = await place();
await page.evaluate("dispatchEvent(new Event('beforeprint')); scrollTo(0, 0)");
assert.equal((await texts(".scenario[open]")).length, 402);
await page.evaluate("dispatchEvent(new Event('afterprint'))");
assert.deepEqual(await place(), before);
