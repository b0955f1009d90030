// Runs the topics in `page/`, and leaves screenshots beside the report.
// Usage: node html-report.mjs REPORT [TOPIC...]
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import process from "node:process";
import { browser, page, surprises } from "./browser.mjs";

const named = process.argv.slice(3);
const all = readdirSync(new URL("page", import.meta.url)).map((file) => basename(file, ".mjs"));
try {
  for (const topic of named.length ? named : all) {
    await page.setViewportSize({ width: 1000, height: 900 });
    await import(`./page/${topic}.mjs`);
    assert.deepEqual(surprises, [], topic);
    process.stdout.write(`${topic}: ok\n`);
  }
} finally {
  await browser.close();
}
