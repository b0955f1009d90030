// A run of 10,000 scenarios.
import assert from "node:assert/strict";
import process from "node:process";
import { begin, end, open, page, pass, rows } from "../browser.mjs";

await open("large.html", [begin, ...Array.from({ length: 10000 }, (_, n) => pass({ title: `Pays ${n}` })), end()]);
const opening = await page.evaluate("performance.now()");
assert.ok((await rows.count()) < 1000);
const searching = await page.evaluate(`{
  const start = performance.now(), search = document.getElementById("search");
  search.value = "9999"; search.dispatchEvent(new Event("input")); document.body.offsetHeight; performance.now() - start }`);
process.stdout.write(
  `10,000 scenarios: open in ${Math.round(Number(opening))} ms, first search in ${Math.round(Number(searching))} ms\n`,
);
assert.equal(await rows.count(), 1);
await page.evaluate("location.hash = 'twin.700'");
assert.match(await page.innerText(".linked[open]"), /Pays 699/);
await page.evaluate("dispatchEvent(new Event('beforeprint'))");
assert.equal(await page.evaluate("document.querySelectorAll('.scenario[open] .steps').length"), 10000);
