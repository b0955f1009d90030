// What the topics in `page/` share: a page in a browser, and journals to open in it.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** The report of the `shop` scenarios. */
const report = process.argv[2] ?? "";
export const beside = (/** @type {string} */ name) => join(dirname(report), name);
const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
assert.ok(executablePath, "`chromium` is on PATH");
export const browser = await chromium.launch({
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
export const page = await browser.newPage({ viewport: { width: 1000, height: 900 } });
/** @type {string[]} */
export const surprises = [];
page.on("pageerror", (error) => surprises.push(error.message));
page.on("dialog", (dialog) => {
  surprises.push("a dialog");
  void dialog.dismiss();
});
page.on("request", (request) => /^(file|data):/.test(request.url()) || surprises.push(request.url()));
export const rows = page.locator(".scenario, .example");

/** Opens the page with another journal. @param {string} name @param {unknown[]} lines */
export async function open(name, lines) {
  const journal = lines.map((line) => `${typeof line === "string" ? line : JSON.stringify(line)}\n`).join("");
  writeFileSync(
    beside(name),
    readFileSync(report, "utf8").replace(/(?<=id="journal">)[^<]*/, () => journal.replaceAll("<", "\\u003c")),
  );
  await visit(beside(name));
}

/** Opens a page afresh, by default the report of the `shop` scenarios. */
export async function visit(path = report) {
  await page.goto("about:blank");
  await page.goto(pathToFileURL(path).href);
}

// The lines of a journal.
const version = Number(/const VERSION = (\d+)/.exec(readFileSync(report, "utf8"))?.[1]);
export const begin = { process: { version, id: "1", command: "shop", started: 1e15 } };
export const end = (more = {}) => ({ end: { id: "1", finished: 2e15, left_out: 0, faults: [], hooks: [], ...more } });
export const step = (/** @type {string} */ kind, outcome = "passed") => {
  const details = [null, null, null, []];
  return [kind, kind, "a till", ":1:1", null, outcome, 1e15, 5, ...details];
};
export const pass = (more = {}) => ({
  scenario: {
    name: "twin",
    title: "Pays",
    place: "a.rs:1:1",
    outcome: "passed",
    attempts: [{ started: 1e15, duration: 5, steps: ["given", "when", "then"].map((kind) => step(kind)) }],
    ...more,
  },
});
