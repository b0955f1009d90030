// The headline is green only for a whole run without a fault.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { begin, beside, end, fail, open, page, pass, screenshot, step, texts, visit } from "../browser.mjs";

/** @param {string} name */
const began = (name) => ({ began: { process: "1", name, title: "Waits", place: "a.rs:1:1" } });
/** @type {[unknown[], string, RegExp][]} */
const runs = [
  [[begin, pass(), end()], "passed", /1 scenario passed/],
  [
    [begin, fail("too slow", { nextest_attempt: 1 }), pass({ nextest_attempt: 2 }), end()],
    "flaky",
    /1 scenario passed, 1 flaky[^]*on retry/,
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
  [[begin, began("twin"), pass(), began("hangs")], "failed", /running\.\s+Waits \(hangs, a.rs:1:1\) was running/],
  [[begin], "failed", /^(?![^]*no scenario ran)[^]*unfinished/],
  [[], "failed", /holds no run/],
];
for (const [lines, tone, words] of runs) {
  await open("verdict.html", lines);
  assert.equal(await page.$eval("h1", (heading) => heading.className), tone, String(words));
  assert.match(String(await texts("body")), words);
}

// The page of a killed run stops in the middle of its journal.
await open("killed.html", [begin, began("twin"), pass(), began("hangs")]);
writeFileSync(beside("killed.html"), readFileSync(beside("killed.html"), "utf8").replace(/<\/script>\n$/, ""));
await visit(beside("killed.html"));
assert.deepEqual(await texts("h1, main .title"), ["The run is unfinished", "Pays"]);
await screenshot("killed");
