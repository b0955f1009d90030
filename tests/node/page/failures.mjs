// Every failure is in the first view, and one key away from the last.
import assert from "node:assert/strict";
import { begin, end, fail, inView, open, page, pass, resize, screenshot, story, texts } from "../browser.mjs";

const rows = Array.from({ length: 400 }, (_, index) => {
  const example = { outline: "Adds", number: index + 1, values: [["n", String(index + 1)]] };
  return index === 390 ? fail("off by one", { example }) : pass({ example });
});
await open("row.html", [begin, ...rows, end()]);
assert.deepEqual(await texts("#failures a"), ["Adds, row 391"]);
assert.equal(await inView("#failures a"), 1);
await page.click("#failures a");
assert.equal(await inView(".linked .problem"), 1);

const files = ["shop/tests/till", "shop/tests/refunds", "shop/features/cards/visa", "bank/tests/loans", "bank/tests/rates"];
const stories = [...files, "root"].map((file) => story(`Of ${file.split("/").at(-1)}`, `${file}.rs:1:1`));
const causes = ["port 81 refused", "port 82 refused", "port 83 refused", "<i>no</i> card\nin the reader", "\x1b[31mred"];
const scenarios = stories.flatMap(({ story: { key } }, index) =>
  Array.from({ length: 1000 }, (_, n) => {
    const more = { story: key, title: `Pays ${index}-${n}` };
    return n === 900 ? fail(causes[index] ?? "red", more, index < 5 ? "a.rs:90:5" : "b.rs:7:1") : pass(more);
  }),
);
await open("six.html", [begin, ...stories, ...scenarios, end()]);
assert.deepEqual(await texts("#failure-count"), ["6 failures, 4 causes"]);
assert.deepEqual((await texts(".cause b")).sort(), ["<i>no</i> card", "port # refused", "red", "red"]);
assert.equal(await inView("#failures a"), 6);
await screenshot("failures");
await resize(390, 844);
assert.equal(await inView("#failures a"), 6);
assert.ok(Number(await page.evaluate("document.documentElement.scrollWidth")) <= 390);
await screenshot("failures-phone");
await resize(1000, 900);

const visited = [];
for (const key of "nnnnnnnp") {
  await page.keyboard.press(key);
  assert.equal(await inView(".linked .problem"), 1);
  visited.push(String(await texts(".linked .title")));
}
assert.equal(new Set(visited).size, 6);
assert.deepEqual(visited.slice(6), [visited[0], visited[5]]);

await page.click("#contents summary");
assert.deepEqual(await texts("#contents code"), ["bank/tests/", "shop/", "features/cards/", "tests/"]);
await screenshot("contents");
await page.click("#contents a");
await page.waitForSelector("#matches button");
assert.deepEqual(await texts("main h2"), ["Of loans"]);

const many = Array.from({ length: 300 }, (_, n) => fail("down", {}, `a.rs:${n % 30}:1`));
await open("many.html", [begin, ...many, end()]);
assert.equal((await texts("#failures a")).length, 20);
await page.click("#causes > ul > .rest button");
await page.click(".cause .rest button");
assert.equal((await texts("#failures a")).length, 29 * 2 + 10);
