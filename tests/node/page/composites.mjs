// The steps of a composite stand inside it.
import assert from "node:assert/strict";
import { begin, beside, end, open, page, pass, rows, step } from "../browser.mjs";

/** A step that failed inside `depth` composites. @param {number} depth @param {string} text */
const failed = (depth, text) => {
  const problem = { message: "the card was declined", place: "a.rs:90:5", backtrace: null };
  return ["when", "When", text, `:${depth + 10}:1`, "a.rs:80:1", "failed", 1e15, 5, problem, null, null, [], depth];
};
const composed = (/** @type {unknown[]} */ steps) =>
  pass({ outcome: "failed", attempts: [{ started: 1e15, duration: 5, steps }] });
const inner = [...step("given"), 1];
const purchase = [failed(0, "Ann buys tea"), inner, failed(1, "Ann checks out"), failed(2, "Ann pays")];
await open("nested.html", [begin, composed([...purchase, step("then", "skipped")]), pass(), end()]);
assert.equal(await page.locator(".problem").count(), 1);
assert.match(await page.innerText(".inner .inner .problem"), /declined[^]*a\.rs:12:1[^]*a\.rs:11:1[^]*a\.rs:10:1/);
assert.equal(await page.locator(".scenario[open] .body > .steps > li").count(), 2);
await page.screenshot({ path: beside("nested.png") });
await page.fill("#search", "checks out");
assert.equal(await rows.count(), 1);
await open("deep.html", [begin, composed(Array.from({ length: 60 }, (_, depth) => failed(depth, "Ann pays"))), end()]);
assert.ok(Number((await page.locator(".problem").boundingBox())?.width) > 400);
await open("orphan.html", [begin, composed([inner]), end()]);
assert.match(await page.innerText("body"), /Line 2 of the journal is damaged/);
