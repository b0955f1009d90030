// What the topics in `page/` share: a page in a browser, and journals to open in it.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

/** The report of the `shop` scenarios. */
const report = process.argv[2] ?? "";
export const beside = (/** @type {string} */ name) => join(dirname(report), name);
export const inFirefox = process.env.BROWSER_UNDER_TEST === "firefox";

/** @param {string[]} names */
function program(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const path = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  assert.ok(path, `\`${names[0]}\` is on PATH`);
  return path;
}

function startChromium() {
  return chromium.launch({
    executablePath: program("chromium"),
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
}

/**
 * Playwright drives only its own build of Firefox, so Puppeteer stands in. The topics that run there use only what
 * both call by the same name.
 * @returns {Promise<any>}
 */
function startFirefox() {
  return puppeteer.launch({ browser: "firefox", executablePath: program("firefox-esr", "firefox") });
}

/** @type {import("playwright-core").Browser} */
export const browser = await (inFirefox ? startFirefox() : startChromium());
export const page = await browser.newPage();

/** @param {number} width @param {number} height */
export async function resize(width, height) {
  await (inFirefox ? /** @type {any} */ (page).setViewport({ width, height }) : page.setViewportSize({ width, height }));
}

/** The text of each element that matches and can be seen. @param {string} selector */
export function texts(selector) {
  return page.$$eval(selector, (all) =>
    all.filter((one) => one.checkVisibility()).map((one) => /** @type {HTMLElement} */ (one).innerText),
  );
}

/** How many of the elements that match lie within the window. @param {string} selector */
export function inView(selector) {
  return page.$$eval(
    selector,
    (all) =>
      all.filter((one) => {
        const { top, bottom } = one.getBoundingClientRect();
        return one.checkVisibility() && top >= -1 && bottom <= innerHeight;
      }).length,
  );
}

/** Leaves a screenshot beside the report. @param {string} name */
export async function screenshot(name) {
  await page.screenshot({ path: beside(`${name}${inFirefox ? "-firefox" : ""}.png`) });
}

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
/** A scenario whose one step failed. @param {string} message */
export const fail = (message, more = {}, place = "a.rs:90:5") => {
  const problem = { message, place, backtrace: null };
  const steps = [["then", "Then", "it adds up", ":2:1", null, "failed", 1e15, 5, problem, null, null, []]];
  return pass({ outcome: "failed", attempts: [{ started: 1e15, duration: 5, steps }], ...more });
};
/** Its title is its key. @param {string} title */
export const story = (title, place = "a.rs:1:1") => ({
  story: { key: title, name: title, prefix: "Story", title, narrative: [], description: "", tags: [], place },
});
