// Rules, blocks of examples, backgrounds, ignored scenarios, descriptions and tags that link.
import assert from "node:assert/strict";
import { begin, beside, end, open, page, pass, rows, step } from "../browser.mjs";

const texts = (/** @type {string} */ selector) => page.locator(selector).allTextContents();
/** @param {string} keyword @param {number} line @param {string} title @param {string[]} tags */
const heading = (keyword, line, title, tags = [], description = "") => {
  return { kind: keyword.toLowerCase(), line, keyword, title, description, tags };
};
const description = `It takes *cash*, **cards** and \`Vec<T>\`; see [the terms](https://example.com/terms) or snake_case_name.

- one
  1. inner
- <img src=x onerror=alert(1)> [run](javascript:alert) ![logo](https://example.com/logo.png)

| a | b |
|---|---|
| 1 | 2 |

\`\`\`
<b>*kept*</b>
\`\`\``;
const story = {
  key: "till",
  name: "till.feature",
  place: "till.feature:1:1",
  prefix: "Feature",
  title: "Till",
  narrative: [],
  description,
  tags: ["@JIRA-1/2"],
  headings: [
    heading("Background", 2, "Open"),
    heading("Rule", 10, "Members", ["@club"], "They have a *card*."),
    heading("Outline", 11, "Pays"),
    heading("Examples", 12, "Coins", ["@small"], "Up to five."),
    heading("Examples", 15, "Notes", ["@large"]),
    heading("Rule", 20, "Guests"),
    heading("Outline", 21, "Pays"),
    heading("Examples", 22, "Vouchers"),
  ],
};
/** @param {number} line @param {number[]} under */
const under = (line, under, more = {}) =>
  pass({ story: "till", place: `till.feature:${line}:1`, under: [2, ...under], background: 1, ...more });
const example = { outline: "Pays", number: 1, values: [["sum", "5"]] };
const attempts = [{ started: 0, duration: 0, steps: ["given", "when"].map((kind) => step(kind, "skipped")) }];
const off = under(30, [20], { name: "refunds", title: "Refunds", outcome: "skipped", attempts });
const ignored = [{ name: "refunds", file: "till.feature", reason: "no bank yet", ...off }];
const holdings = { holdings: { scenarios: 1, stories: [story], ignored } };

await open("structure.html", [
  begin,
  holdings,
  { tag_links: [{ prefix: "@JIRA-", url: "https://example.com/{}" }] },
  { story },
  under(13, [10, 11, 12], { example, tags: ["@club", "@small"] }),
  under(16, [10, 11, 15], { example, tags: ["@club", "@large"] }),
  under(23, [20, 21, 22], { example }),
  end(),
]);
assert.match(await page.innerText("h1"), /^3 scenarios passed/);
assert.deepEqual(await texts(".story .title"), [
  ...["Members", "Pays", "Coins", "Notes"],
  ...["Guests", "Pays", "Vouchers", "Refunds"],
]);
assert.equal(await page.locator("table.examples").count(), 3);
assert.deepEqual(await texts(".story .tag"), ["@JIRA-1/2", "@club", "@small", "@large"]);
assert.equal(await page.getAttribute(".story a.tag", "href"), "https://example.com/1%2F2");

assert.deepEqual(await texts(".description :is(em, strong, code)"), ["cash", "cards", "Vec<T>", "card"]);
assert.deepEqual(await texts(".description a"), ["the terms", "logo"]);
assert.deepEqual(await texts(".description :is(ul ol, td, pre)"), ["inner", "1", "2", "<b>*kept*</b>"]);
assert.equal(await page.locator(".description :is(img, b)").count(), 0);

await page.click(".switched-off > summary");
assert.match(await page.innerText(".switched-off .body"), /Switched off: no bank yet[^]*Open[^]*given[^]*when/);
assert.equal(await page.locator(".switched-off .background li").count(), 1);
await page.screenshot({ path: beside("structure.png"), fullPage: true });
await page.fill("#search", "vouchers");
await page.waitForFunction("document.querySelectorAll('.rule').length === 1");
assert.equal(await rows.count(), 1);

await open("only-ignored.html", [begin, holdings, end()]);
assert.equal(await page.getAttribute("h1", "class"), "pending");
assert.equal(await page.locator(".story .switched-off").count(), 1);

const unclosed = ["> ".repeat(5000), "- ".repeat(5000), "*a [b `` _c ".repeat(5000)].join("\n\n");
await open("unclosed.html", [begin, { story: { ...story, description: unclosed } }, under(5, []), end()]);
assert.match(await page.innerText("h1"), /^1 scenario passed/);
