// Uses the HTML report of the `shop` scenarios as a reader would, and leaves screenshots beside it.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const report = process.argv[2] ?? "";
const beside = (/** @type {string} */ name) => join(dirname(report), name);
const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
assert.ok(executablePath, "`chromium` is on PATH");
const browser = await chromium.launch({
  executablePath,
  chromiumSandbox: process.getuid?.() !== 0,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
});
const page = await browser.newPage({ viewport: { width: 1000, height: 900 } });
/** @type {string[]} */
const surprises = [];
page.on("pageerror", (error) => surprises.push(error.message));
page.on("dialog", (dialog) => {
  surprises.push("a dialog");
  void dialog.dismiss();
});
page.on("request", (request) => /^(file|data):/.test(request.url()) || surprises.push(request.url()));
const rows = page.locator(".scenario, .example");

/** Opens the page with another journal. @param {string} name @param {unknown[]} lines */
async function open(name, lines) {
  const journal = lines.map((line) => `${typeof line === "string" ? line : JSON.stringify(line)}\n`).join("");
  writeFileSync(
    beside(name),
    readFileSync(report, "utf8").replace(/(?<=id="journal">)[^<]*/, () => journal),
  );
  await page.goto(pathToFileURL(beside(name)).href);
}

try {
  await page.goto(pathToFileURL(report).href);
  assert.equal(await page.innerText("h1"), "4 of 9 scenarios did not pass");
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
  await page.focus(".scenario > summary");
  await page.keyboard.press("Enter");
  await page.getByText("no card reader").waitFor();

  const version = Number(await page.evaluate("VERSION"));
  const begin = { process: { version, id: "1", command: "shop", started: 1e15 } };
  const end = (more = {}) => ({ end: { id: "1", finished: 2e15, left_out: 0, faults: [], hooks: [], ...more } });
  const step = (/** @type {string} */ kind, outcome = "passed") => {
    const details = [null, null, null, []];
    return [kind, kind, "a till", ":1:1", null, outcome, 1e15, 5, ...details];
  };
  const pass = (more = {}) => ({
    scenario: {
      name: "twin",
      title: "Pays",
      place: "a.rs:1:1",
      outcome: "passed",
      attempts: [{ started: 1e15, duration: 5, steps: ["given", "when", "then"].map((kind) => step(kind)) }],
      ...more,
    },
  });
  /** @type {[unknown[], string, RegExp][]} */
  const runs = [
    [[begin, pass(), end()], "passed", /1 scenario passed/],
    [
      [begin, pass({ nextest_attempt: 1, outcome: "failed" }), pass({ nextest_attempt: 2 }), end()],
      "passed",
      /1 scenario passed[^]*on retry/,
    ],
    [[{ process: { id: "1", command: "shop", started: 1e15 } }, pass(), end()], "failed", /another version/],
    [
      [begin, pass({ outcome: "failed", overruled: ["failed", "too slow"] }), end()],
      "failed",
      /Counted as failed: too slow/,
    ],
    [[begin, pass()], "failed", /unfinished[^]*bdd report/],
    [[begin, pass(), '{"scen', end()], "failed", /Line 3 of the journal is damaged/],
    [[begin, pass(), end(), end({ faults: ["disk full"] })], "failed", /disk full/],
    [[begin, pass(), end({ hooks: [step("after_all", "failed")] })], "failed", /after_all a till/],
    [[begin, end({ left_out: 2 })], "pending", /No scenario ran[^]*2 scenarios left out/],
    [[], "failed", /holds no run/],
  ];
  for (const [lines, tone, words] of runs) {
    await open("verdict.html", lines);
    assert.equal(await page.getAttribute("h1", "class"), tone, String(words));
    assert.match(await page.innerText("body"), words);
  }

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
  assert.deepEqual(surprises, []);
} finally {
  await browser.close();
}
