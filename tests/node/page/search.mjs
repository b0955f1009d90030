// What is searched for is found, opened and highlighted.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { begin, end, inView, open, page, pass, screenshot, step, texts } from "../browser.mjs";

/** @param {string} title @param {string} name @param {string} type @param {string} text */
const attaching = (title, name, type, text) => {
  const file = { name, media_type: type, base64: Buffer.from(text).toString("base64") };
  return { title, attempts: [{ started: 1e15, duration: 5, steps: [[...step("given").slice(0, -1), [file]]] }] };
};
const log = Array.from({ length: 5000 }, (_, n) => (n === 2500 ? "the \x1b[31mÉclair\x1b[m   fell" : `line ${n}`));
const [earlier] = attaching("", "note", "text/plain", "a wombat").attempts;
await open("search.html", [
  begin,
  pass(attaching("Logs", "", "text/x.cucumber.log+plain", log.join("\n"))),
  pass(attaching("Fell the tree", "reply", "application/json", '{"price":"(4+4)*2"}')),
  pass(attaching("Draws", "receipt.png", "image/png", "wombat")),
  pass({ title: "Moved", place: "tests/refunds.rs:3:1" }),
  pass({ title: "Retried", attempts: [earlier, ...pass().scenario.attempts] }),
  end(),
]);

/** @type {[string, string[], string][]} */
const searches = [
  ['"éclair fell"', ["Logs"], "Éclair   fell"],
  ['"fell the"', ["Fell the tree"], "Fell the"],
  ["(4+4)*2", ["Fell the tree"], "(4+4)*2"],
  ["RECEIPT.png", ["Draws"], "receipt.png"],
  ["refunds.rs", ["Moved"], "refunds.rs"],
  ["wombat", ["Retried"], "wombat"],
  ['moved "when a till', ["Moved"], "Movedwhen a till"],
  ['"till when"', [], ""],
];
for (const [query, titles, marked] of searches) {
  await page.$eval(
    "#search",
    (search, value) => {
      Object.assign(search, { value }).dispatchEvent(new Event("input"));
      return new Promise(requestAnimationFrame);
    },
    query,
  );
  assert.deepEqual(await texts("main .title"), titles, query);
  const marks = await page.$$eval("mark", (all) => all.map((mark) => mark.textContent));
  assert.equal(marks.join(""), marked, query);
  assert.equal(await inView("mark"), marks.length, query);
  if (titles[0] === "Logs") await screenshot("search");
}
