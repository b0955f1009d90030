// Usage: node gherkin.js feature|feature.md COUNT SEED
// Makes up documents in every language, damages every other one, and prints each as a line of JSON with what
// Cucumber's parser makes of it.
import * as gherkin from "@cucumber/gherkin";
import { IdGenerator } from "@cucumber/messages";
import { seeded } from "./random.js";

const [ending, count, seed] = process.argv.slice(2);
const markdown = ending === "feature.md";
const { below, pick, some } = seeded(Number(seed));

const WORDS = ["7", "<a>", "<b c>", "<none>", '"x y"', "é", "日本", "$&", "a:b", "#1", "x@y", "\\", "(", "*", "🥒"];
const CELLS = ["", "1", "two words", "é", "a\\|b", "\\n", "x\\\\", "\\t", "$1", "#", "<none>"];
const words = () => some(0, 3, () => [pick(WORDS)]).join(pick([" ", "  "]));
const indent = () => pick(["", "  ", "    ", "\t"]);
// In Markdown, more would make a heading, a step or a fence indented code.
const margin = () => (markdown ? pick(["", " "]) : indent());
// In Markdown, prose right below a step would continue it.
const prose = () => some(0, 2, () => pick([[""], [...(markdown ? [""] : []), `${indent()}% ${words()}`]]));
const gap = () => (markdown ? prose() : some(0, 1, () => [pick(["", "  ", `${indent()}# ${words()}`])]));

function tags() {
  const tag = () => `@${pick(["a", "é", "x-1", "a#b", "k:v"])}`;
  const line = () => some(1, 3, () => [markdown ? `\`${tag()}\`` : tag()]).join(pick([" ", "  ", ""]));
  return some(0, 2, () => [...(markdown ? [""] : []), indent() + line() + pick(["", " ", " #note"]), ...gap()]);
}

/** @param {readonly string[]} keywords */
function heading(keywords) {
  const marks = markdown ? `${"#".repeat(1 + below(6))} ` : "";
  return [`${margin()}${marks}${pick(keywords)}:${pick(["", " "])}${words()}`, ...gap(), ...prose(), ...gap()];
}

/** @param {string[]} header */
function table(header) {
  const start = markdown ? " ".repeat(2 + below(4)) : indent();
  /** @param {string[]} cells */
  const row = (cells) => `${start}|${cells.map((cell) => `${pick(["", " ", "\t "])}${cell} |`).join("")}`;
  const separator = markdown ? some(0, 1, () => [row(header.map(() => pick(["---", ":-:"])))]) : gap();
  return [row(header), ...separator, ...some(1, 3, () => [row(header.map(() => pick(CELLS)))])];
}

function block() {
  const [start, fence] = [margin(), pick(markdown ? ["```", "````"] : ['"""', "```"])];
  const line = () => indent() + pick(["", words(), "# Scenario: x", "| a |", "@a b", '\\"\\"\\"', "* Given x"]);
  return [start + fence + pick(["", "json", "<a>"]), ...some(0, 3, () => [line()]), start + fence];
}

/** @param {gherkin.Dialect} dialect */
function feature(dialect) {
  const keywords = [dialect.given, dialect.when, dialect.then, dialect.and, dialect.but].flat();
  const bullet = () => (markdown ? pick(["* ", "- ", "+  "]) : "");
  const keyword = () => pick(keywords.filter((word) => !markdown || word !== "* "));
  const data = () => table(some(1, 3, () => [pick(["k", "<a>"])]));
  const argument = () => pick([[], [], [data], [block], [data, block], [block, data]]).flatMap((part) => part());
  const steps = () => some(0, 3, () => [`${margin()}${bullet()}${keyword()}0 ${words()}`, ...argument(), ...gap()]);
  const examples = () => [...tags(), ...heading(dialect.examples), ...table(pick([["a"], ["b c", "a"]]))];
  // An outline has examples, and a step that uses all their columns.
  const outline = () => [
    ...heading([...dialect.scenario, ...dialect.scenarioOutline]),
    ...steps(),
    `${bullet()}${keyword()}0 <a> <b c>`,
    ...some(1, 2, examples),
  ];
  const scenario = () => [...tags(), ...(below(2) ? outline() : [...heading(dialect.scenario), ...steps()])];
  const background = () => some(0, 1, () => [...heading(dialect.background), ...steps()]);
  const body = () => [...background(), ...some(0, 2, scenario)];
  const rule = () => [...tags(), ...heading(dialect.rule), ...body()];
  return [...(markdown ? [] : tags()), ...heading(dialect.feature), ...body(), ...some(0, 2, rule)];
}

/**
 * Drops, copies, moves or mistypes one line other than the first.
 * @param {string[]} lines
 */
function damage(lines) {
  const [from, to] = [1 + below(lines.length - 1), 1 + below(lines.length)];
  const letters = [...(lines[from] ?? "")];
  letters.splice(below(letters.length + 1), below(2), pick(["", "", " ", "|", ":", "@", "#", "x", "\\"]));
  pick([
    () => lines.splice(from, 1),
    () => lines.splice(to, 0, ...lines.slice(from, from + 1)),
    () => lines.splice(to, 0, ...lines.splice(from, 1)),
    () => lines.splice(from, 1, letters.join("")),
    () => lines.splice(from),
  ])();
}

/**
 * @param {string} text
 * @param {string} language
 */
function parse(text, language) {
  const newId = IdGenerator.incrementing();
  const matcher = markdown
    ? new gherkin.GherkinInMarkdownTokenMatcher(language)
    : new gherkin.GherkinClassicTokenMatcher();
  try {
    const tree = new gherkin.Parser(new gherkin.AstBuilder(newId), matcher).parse(text);
    return { messages: [tree, ...gherkin.compile(tree, "", newId)] };
  } catch (error) {
    if (!(error instanceof gherkin.Errors.GherkinException)) throw error;
    const errors = /** @type {gherkin.Errors.GherkinException[]} */ (error.errors ?? [error]);
    return { errorLines: errors.map(({ location }) => location.line) };
  }
}

const dialects = Object.entries(gherkin.dialects);
for (let index = 0; index < Number(count); index++) {
  const [language, dialect] = dialects[(index >> 1) % dialects.length];
  const lines = [...(markdown ? [] : [`# language: ${language}`]), ...feature(dialect)];
  const damaged = index % 2 === 1;
  if (damaged) damage(lines);
  const text = lines.join(pick(["\n", "\r\n"])) + pick(["", "\n"]);
  // Cucumber is told the language of Markdown from outside.
  const ours = markdown ? text.replace(/(?=\r?\n|$)/, ` <!-- language: ${language} -->`) : text;
  console.log(JSON.stringify({ text: ours, damaged, ...parse(text, language) }));
}
