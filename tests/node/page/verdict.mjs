// The headline is green only for a whole run without a fault.
import assert from "node:assert/strict";
import { begin, end, open, page, pass, step } from "../browser.mjs";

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
