// Runs the topics in `page/`, and leaves screenshots beside the report.
// Usage: [BROWSER_UNDER_TEST=firefox] node html-report.mjs REPORT [TOPIC...]
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import process from "node:process";
import { browser, inFirefox, resize, surprises } from "./browser.mjs";

const named = process.argv.slice(3);
const all = readdirSync(new URL("page", import.meta.url)).map((file) => basename(file, ".mjs"));
const portable = ["address", "failures", "search", "verdict"];
try {
  for (const topic of named.length ? named : inFirefox ? portable : all) {
    await resize(1000, 900);
    await import(`./page/${topic}.mjs`);
    assert.deepEqual(surprises, [], topic);
    process.stdout.write(`${topic}: ok\n`);
  }
} finally {
  await browser.close();
}
