// What one step shows: long text, colours, JSON, events, images, source lines and wide tables.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { begin, beside, end, open, page, pass, visit } from "../browser.mjs";
import { seeded } from "../random.js";

const LOG = "text/x.cucumber.log+plain";
const range = (/** @type {number} */ length) => Array.from({ length }, (_, index) => index + 1);

/** @param {string} name @param {string} type @param {string | Buffer} content */
const file = (name, type, content) => ({ name, media_type: type, base64: Buffer.from(content).toString("base64") });

/** It fails if it has a message. @param {{message?: string, table?: string[][], doc?: string, files?: unknown[]}} parts */
function stepWith({ message, table, doc, files = [] }) {
  const [outcome, problem] = message ? ["failed", { message, place: null, backtrace: null }] : ["passed", null];
  return ["when", "When", "the till runs", ":1:1", null, outcome, 1e15, 5, problem, table ?? null, doc ?? null, files];
}

/** Opens the page with one scenario, and that scenario. @param {unknown[][]} steps */
async function show(steps, more = {}) {
  const outcome = steps.some((step) => step.includes("failed")) ? "failed" : "passed";
  await open("steps.html", [begin, pass({ outcome, attempts: [{ started: 1e15, duration: 5, steps }], ...more }), end()]);
  if (outcome === "passed") await page.click(".scenario > summary");
  await page.locator(".body").waitFor();
}

async function unfold() {
  for (const fold of await page.locator(".fold").all()) {
    await fold.locator("summary").click();
    await fold.locator("> :not(summary)").waitFor();
  }
}

const textOf = async (/** @type {string} */ block) => (await page.locator(`${block} pre`).allTextContents()).join("");
const boxOf = async (/** @type {string} */ selector) => (await page.locator(selector).boundingBox()) ?? assert.fail();
const styleOf = (/** @type {string} */ text) =>
  page
    .locator("pre span", { hasText: text })
    .first()
    .evaluate((span) => `${getComputedStyle(span).color} ${getComputedStyle(span).fontWeight}`);

// However a long text comes, the failure is in view and no character is lost.
const lines = range(5000).map((number) => `line ${number}`);
const numbers = range(20000).join("\n");
for (const [text, files] of /** @type {[string, unknown[]][]} */ ([
  [lines.join("\n"), [file("server.log", "text/plain", lines.join("\n"))]],
  [lines.join("\n"), lines.map((line) => file("", LOG, line))],
  [`a${"🫖".repeat(50000)}`, [file("", LOG, `a${"🫖".repeat(50000)}`)]],
])) {
  await show([stepWith({ files }), stepWith({ message: numbers })]);
  assert.ok((await boxOf("main .problem")).y < 850);
  assert.ok((await boxOf("main .problem")).height < 600);
  if (files.length > 1) await page.screenshot({ path: beside("long.png"), fullPage: true });
  await unfold();
  assert.equal(await textOf("figure"), text);
  assert.equal(await textOf("main .problem"), numbers);
}
const many = range(40).map((number) => file(`part ${number}`, "application/zip", ""));
await show([stepWith({ table: [["line"], ...lines.map((line) => [line])], doc: numbers, files: many })]);
assert.ok((await boxOf(".body")).height < 700);
await unfold();
assert.deepEqual(await page.locator(".body td").allTextContents(), lines);
assert.equal(await textOf(".text"), numbers);
assert.equal(await page.locator("a[download$='.zip']").count(), 40);
await page.evaluate("dispatchEvent(new Event('beforeprint'))");
assert.equal(await page.locator(".body td").count(), 5000);
assert.equal(await textOf(".text"), numbers);

// JSON changes only in its white space, and what is not JSON stays as it is.
const json = String.raw`{"2":12345678901234567890, "1":[1.0,{ },"a, \"{b}\": \\"],"1":[]}`;
await show([stepWith({ files: [file("order", "application/problem+json; charset=utf-8", json)] })]);
assert.equal(
  await textOf("figure"),
  String.raw`{
  "2": 12345678901234567890,
  "1": [
    1.0,
    {},
    "a, \"{b}\": \\"
  ],
  "1": []
}`,
);
assert.equal(await page.getAttribute("figure a", "download"), "order.json");
await show([stepWith({ files: [file("cut", "application/json", '{"a":[1,')] })]);
assert.equal(await textOf("figure"), '{"a":[1,');

// For values that survive parsing, the result is that of `JSON.stringify`. No mix of codes loses text.
const { below, pick, some } = seeded(7);
const words = () => some(0, 4, () => [pick(['"', "\\", "{", "]", ",", ":", " ", "\n", "é"])]).join("");
/** @param {number} depth @returns {unknown} */
function anyValue(depth) {
  if (depth === 0) return pick([null, true, -1.5, words()]);
  const items = range(below(4)).map(() => anyValue(below(depth)));
  return below(2) ? items : Object.fromEntries(items.map((item) => [words(), item]));
}
const samples = range(200).map(() => anyValue(4));
const written = JSON.stringify(samples.map((value) => JSON.stringify(value, null, pick(["", "\t", "\r\n"]))));
assert.deepEqual(
  await page.evaluate(`${written}.map(indented)`),
  samples.map((value) => JSON.stringify(value, null, 2)),
);
const parameter = () => [pick(["", "0", "1", "2", "5", "8", "38", "48", "999", "4:3", "38:5"])];
const mixed = range(500).map((number) => `\x1b[${some(0, 6, parameter).join(";")}m${number} `);
await show([stepWith({ message: mixed.join("") })]);
await unfold();
assert.equal(await textOf("main .problem"), `${range(500).join(" ")} `);

// A colour lasts across a fold, and other codes are spelled out.
const codes = "\x1b[1;31mred\x1b[22m thin\x1b[0m\x1b[K \x1b[38;5;46mcube \x1b[38:2::0:255:0mexact\x1b[m \x1b[2J\x07<b>";
await show([stepWith({ message: codes, files: [file("", LOG, `\x1b[32m${lines.join("\n")}`)] })]);
assert.equal(await textOf("main .problem"), String.raw`red thin cube exact \u{1b}[2J\u{7}<b>`);
assert.equal(await styleOf("red"), "rgb(189, 48, 48) 700");
assert.equal(await styleOf("thin"), "rgb(189, 48, 48) 400");
assert.match(await styleOf("cube"), /^oklch\(0\.52 /);
assert.equal(await styleOf("cube"), await styleOf("exact"));
assert.equal(await styleOf("line 5000"), "rgb(30, 122, 76) 400");

// Events show under a failure, and are folded under a pass.
const events = [" INFO shop: open", " WARN shop: slow", "ERROR shop: no such row"].map((it) => file("tracing", LOG, it));
await show([stepWith({ files: [...events, file("", LOG, "my own line")] })]);
assert.match(await page.innerText(".body"), /my own line\s+3 events · 1 error · 1 warning/);
assert.doesNotMatch(await page.innerText(".body"), /no such row/);
await unfold();
assert.match(await page.innerText(".body"), /no such row/);
const files = [...events, file("order", "application/json", json)];
await show([stepWith({ files }), stepWith({ message: codes })]);
assert.equal(await styleOf("ERROR"), "rgb(189, 48, 48) 700");
await page.emulateMedia({ colorScheme: "dark" });
await page.screenshot({ path: beside("events.png") });
await page.emulateMedia({ colorScheme: "light" });

// The source around a real assertion.
await visit();
const wrongTotal = page.locator(".scenario", { hasText: "wrong total" });
assert.match(await wrongTotal.locator(".excerpt .at").innerText(), /^ {4}assert_eq!\(basket/);
assert.equal(await wrongTotal.locator(".excerpt > div").count(), 7);
await wrongTotal.screenshot({ path: beside("excerpt.png") });

// A screenshot of a whole page, padded to more than browsers take in an address.
const tall = Buffer.concat([await page.screenshot({ fullPage: true }), Buffer.alloc(3e6)]);
await show([stepWith({ message: "no button", files: [file("shop.com", "image/png", tall)] })]);
assert.ok((await boxOf(".preview")).width > 400 && (await boxOf(".preview")).height < 200);
await page.screenshot({ path: beside("preview.png") });
await page.click(".preview");
await page.locator(".viewer img").evaluate((/** @type {HTMLImageElement} */ image) => image.decode());
assert.equal((await boxOf(".viewer img")).width, 1000);
await page.screenshot({ path: beside("viewer.png") });
const [download] = await Promise.all([page.waitForEvent("download"), page.click(".viewer a")]);
assert.equal(download.suggestedFilename(), "shop.com.png");
assert.ok(readFileSync(await download.path()).equals(tall));
await page.keyboard.press("Escape");
await page.locator(".viewer").waitFor({ state: "detached" });

// Twelve columns on a phone, and on paper.
const values = range(12).map((number) => [`column_number_${number}`, `a_rather_long_value_${number}`]);
const table = [0, 1].map((side) => values.map((pair) => pair[side] ?? ""));
await show([stepWith({ table, message: "the total is wrong ".repeat(20) })], {
  example: { outline: "Wide", number: 1, values },
});
await page.setViewportSize({ width: 390, height: 900 });
for (const scrolled of [0, 600]) {
  await page.locator(".scroll:has(> .examples)").evaluate((view, left) => view.scrollTo(left, 0), scrolled);
  const { x, width } = await boxOf("main .problem");
  assert.ok(x >= 0 && x + width <= 390 && width > 280, `${width} px from ${x}`);
}
await page.screenshot({ path: beside("wide-phone.png") });
await page.setViewportSize({ width: 700, height: 900 });
await page.emulateMedia({ media: "print" });
const edges = await page.locator("th, td").evaluateAll((cells) => cells.map((it) => it.getBoundingClientRect().right));
assert.ok(edges.length >= 48 && Math.max(...edges) <= 700);
await page.screenshot({ path: beside("wide-print.png") });
await page.emulateMedia({ media: null });
