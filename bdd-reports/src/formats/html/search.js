// Finds words and phrases in all that a scenario holds, and shows where they are.
/* global el, unfold, coloured, decodedText, isText */
/* exported searchTerms, searchText, storyText, hasHitInBody, highlight, showHits */

/** For each term in a scenario. More would only slow the page, as when the first letter of a word is typed. */
const MOST_HIGHLIGHTS = 200;

/** @param {string} text */
function normalised(text) {
  return text.toLowerCase().replace(/\s\s+|[^\S ]/g, " ");
}

/** @param {string} text */
function plainText(text) {
  return text.includes("\x1b") ? coloured(text).plain : text;
}

/** The words of a query. Quotes keep a phrase together. @param {string} query */
function searchTerms(query) {
  const terms = [...normalised(query).matchAll(/["“]([^"”]*)["”]?|[^\s"“]+/g)];
  return terms.map(([word, phrase]) => (phrase ?? word).trim()).filter(Boolean);
}

/** @param {Step} step @returns {unknown[]} */
function stepText({ keyword, text, definition, problem, table, docString, attachments, steps }) {
  const attached = attachments.map((file) => [file.name, isText(file) && decodedText(file)]);
  const failure = problem && [problem.message, problem.place, definition];
  return [`${keyword} ${text}`, failure, table, docString, attached, steps.map(stepText)];
}

/** No phrase reaches across two parts, since a term holds no line break. @param {unknown[]} parts */
function joined(parts) {
  return parts
    .flat(Infinity)
    .filter(Boolean)
    .map((text) => normalised(plainText(String(text))))
    .join("\n");
}

/** @type {Map<Scenario | Story, string>} */
const searched = new Map();

/** @param {Story} story */
function storyText(story) {
  const text = searched.get(story) ?? joined([story.title, story.narrative, story.description]);
  searched.set(story, text);
  return text;
}

/** What shows once the scenario is open. @param {Scenario} scenario */
function bodyText(scenario) {
  const { description, place, overruled, faults, attempts } = scenario;
  const text =
    searched.get(scenario) ??
    joined([description, place, overruled, faults, attempts.map(({ steps }) => steps.map(stepText))]);
  searched.set(scenario, text);
  return text;
}

/** All that a search looks through, apart from the story. @param {Scenario} scenario */
function searchText(scenario) {
  const { title, name, tags, example, headings, reason } = scenario;
  scenario.text ??= joined([
    [title, name, tags, reason],
    example && [example.outline, example.number, example.values],
    headings.map((heading) => [heading.title, heading.description]),
  ]);
  return [scenario.text, bodyText(scenario)];
}

/** @param {Scenario} scenario @param {string[]} terms */
function hasHitInBody(scenario, terms) {
  return terms.some((term) => bodyText(scenario).includes(term));
}

/** @param {string[]} terms */
function patternOf(terms) {
  const longestFirst = [...terms].sort((a, b) => b.length - a.length);
  const escaped = longestFirst.map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll(" ", "\\s+"));
  return new RegExp(escaped.join("|"), "giu");
}

/** Marks the terms, also where one spans several elements, as in a coloured log. @param {Element} root @param {string[]} terms */
function highlight(root, terms) {
  if (!terms.length) return;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  /** @type {{node: Text, start: number}[]} */
  const pieces = [];
  let text = "";
  let block;
  while (walker.nextNode()) {
    const node = /** @type {Text} */ (walker.currentNode);
    if (node.parentElement?.closest("mark, .mark, .time, .word, .permalink")) continue;
    const own = node.parentElement?.closest("div, p, pre, li, td, th, h2, summary, figcaption");
    if (own !== block) text += "\0";
    block = own;
    pieces.push({ node, start: text.length });
    text += node.data;
  }
  /** @type {[number, number][]} */
  const hits = [];
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { 0: term, index } of text.matchAll(patternOf(terms))) {
    const earlier = counts.get(term) ?? 0;
    counts.set(term, earlier + 1);
    if (earlier < MOST_HIGHLIGHTS) hits.push([index, index + term.length]);
  }
  // From the end, so that splitting a node moves no hit that is still to come.
  for (const [from, to] of hits.reverse()) {
    for (let piece; (piece = pieces.at(-1)); pieces.pop()) {
      const { node, start } = piece;
      if (start < to && node.length > 0) {
        const inside = node.splitText(Math.max(from - start, 0));
        inside.splitText(Math.min(to - Math.max(from, start), inside.length));
        const marked = el("mark", "");
        inside.replaceWith(marked);
        marked.append(inside);
      }
      if (start <= from) break;
    }
  }
}

/** Opens each fold that hides a term. @param {Element} root @param {string[]} terms */
function unfoldHits(root, terms) {
  const seen = new Set();
  for (let fold; (fold = [...root.querySelectorAll("details")].find((one) => !one.open && !seen.has(one))); ) {
    seen.add(fold);
    unfold(fold);
    unfoldHits(fold, terms);
    for (const inner of fold.querySelectorAll("details")) seen.add(inner);
    const hidden = [...fold.children].filter((child) => child.localName !== "summary");
    fold.open = hidden.some((child) => patternOf(terms).test(child.textContent ?? ""));
    fold.classList.toggle("found", fold.open);
  }
}

/** Unfolds and marks the terms in a scenario. @param {Element} row @param {string[]} terms */
function showHits(row, terms) {
  if (!terms.length) return;
  unfoldHits(row, terms);
  highlight(row, terms);
  // A long fold scrolls to its first hit, in a box whose size is known once the page is laid out.
  requestAnimationFrame(() => {
    for (const box of row.querySelectorAll(".fold.found > :has(mark)")) {
      const hit = /** @type {Element} */ (box.querySelector("mark"));
      box.scrollTop += hit.getBoundingClientRect().top - box.getBoundingClientRect().top - box.clientHeight / 2;
    }
  });
}
