// Usage: node asciidoc.js COUNT SEED
// Makes up AsciiDoc pages, and prints each as a line of JSON with the scenarios that Asciidoctor.js finds on it.
// Every other page is tidy. The rest lack some blank lines, and have pieces that may be refused.
import Asciidoctor from "@asciidoctor/core";
import { seeded } from "./random.js";

/** @typedef {[text: string, block: string | null]} Step */
/** @typedef {[title: string, steps: Step[]]} Scenario */
/**
 * What is used of a node of Asciidoctor's tree.
 * @typedef {object} Node
 * @property {() => string} getContext
 * @property {() => string} getTitle
 * @property {() => string} getSource
 * @property {() => Node[]} getBlocks
 * @property {string} text
 */

const [count, seed] = process.argv.slice(2);
const { below, pick, some } = seeded(Number(seed));
const asciidoctor = Asciidoctor();
asciidoctor.LoggerManager.setLogger(asciidoctor.NullLogger.create());

const SHOWN = "== Scenario: shown\n\n* Given shown";
const PROSE = [
  "Some prose\nover two lines.",
  "NOTE: Take care.",
  "* one\n** two",
  ". one\n. two",
  "term:: meaning",
  "// a comment",
  "[[anchor]]\n.A title\nText.",
  ":name: value",
  "image::a.png[]",
  "<<<",
  `////\n${SHOWN}\n////`,
  `....\n${SHOWN}\n....`,
  `++++\n${SHOWN}\n++++`,
  `[source,adoc]\n-----\n----\n${SHOWN}\n-----`,
  `[comment]\n--\n${SHOWN}\n--`,
  "[comment]\nNot yet:\n* Given shown",
  "```\n" + SHOWN + "\n```",
  "====\nAn example.\n====",
  "****\nA sidebar.\n\n* with a list\n****",
  "== Notes",
  "Usage\n-----",
  "Details\n~~~~~~~",
  "Hints\n+++++",
];
const RISKY = [
  " == Scenario: literal\n * Given literal",
  " some output",
  "[source]\n* Given styled",
  "[literal]\nText.",
  `====\n${SHOWN}\n====`,
  "--\n* And open\n--",
  "____\n* And quoted\n____",
  "* And more",
  "  - And indented",
  "+",
  "Four\n----\nx\n----",
  "~~~\nx\n~~~",
];

/** @param {number} number */
function scenario(number) {
  const title = `Scenario: s${number}`;
  const heading = pick([`== ${title}`, `=== ${title} ===`, `## ${title}`, `${title}\n${"-".repeat(title.length)}`]);
  const argument = () =>
    pick(["", "", "\nwrapped", "\n// why", "\n+\n----\nx\n\n y\n----", "\n\n[source,sh]\n----\n* x\n----", "\n```\nx\n```"]);
  const step = (/** @type {string} */ keyword) => `${pick(["*", "*", "-", "**"])} ${keyword} it${argument()}`;
  return [heading, step("Given"), ...some(0, 2, () => [step(pick(["When", "Then", "And"]))])];
}

/**
 * Adds the scenarios below `node` to `found`. A heading without a keyword adds `null`.
 * @param {Node} node
 * @param {(Scenario | null)[]} found
 */
function collect(node, found) {
  // An entry of a description list is an array of its terms and its description.
  for (const child of node.getBlocks().flat(2)) {
    if (!child?.getContext) continue;
    const context = child.getContext();
    const steps = found.at(-1)?.[1];
    if (context === "section") {
      const title = /^Scenario: (.*)/.exec(child.getTitle());
      found.push(title && [title[1], []]);
    } else if (context === "list_item" && node.getContext() === "ulist") {
      const step = /^(?:Given|When|Then|And) (.*)/s.exec(child.text);
      if (step) steps?.push([step[1].replace(/\n\s*/g, " "), null]);
    } else if (context === "listing") {
      const step = steps?.at(-1);
      if (step) step[1] ??= child.getSource();
    }
    collect(child, found);
  }
}

for (let index = 0; index < Number(count); index++) {
  const tidy = index % 2 === 0;
  const prose = () => some(0, 2, () => [pick(tidy || below(4) > 0 ? PROSE : RISKY)]);
  let number = 0;
  const pieces = ["== Start", ...some(1, 2, () => [...prose(), ...scenario(number++)]), ...prose()];
  const text = pieces.map((piece) => piece + (tidy || below(5) > 0 ? "\n\n" : "\n")).join("");
  /** @type {(Scenario | null)[]} */
  const found = [];
  collect(/** @type {Node} */ (/** @type {unknown} */ (asciidoctor.load(text))), found);
  console.log(JSON.stringify({ text, tidy, scenarios: found.filter(Boolean) }));
}
