// Keeps what is long from burying a failure. A fold is filled when it is opened, and nothing is left out of it.
/* global el, count, coloured */
/* exported folded, foldedUntilOpened, longText, longDocString, longTable, longList */

/** What a line counts for, so that one endless line folds too. */
const LINE_WIDTH = 160;

// The page builds its scenarios again for paper, where tables and doc strings are whole. Output stays folded.
let printing = false;
addEventListener("beforeprint", () => (printing = true));
addEventListener("afterprint", () => (printing = false));

/** @param {Child} label @param {Child[]} content */
function folded(label, ...content) {
  return el("details", "", el("summary", "quiet", label), ...content);
}

/** @param {Child} label @param {() => Node} build */
function foldedUntilOpened(label, build) {
  const fold = folded(label);
  fold.className = "fold";
  fold.ontoggle = () => {
    if (fold.open && fold.children.length === 1) fold.append(build());
  };
  return fold;
}

/** Where each line of a text starts. A very long one is taken as several. @param {string} text */
function lineStarts(text) {
  // Only a line that fills a few is cut, and if possible at a space.
  const line = new RegExp(`[^\\n]{0,${3 * LINE_WIDTH}}(?:\\n|$)|[^\\n]{1,${LINE_WIDTH}} |[^\\n]{${LINE_WIDTH}}`, "gu");
  return Array.from(text.matchAll(line), ({ index }) => index).filter((start) => start < text.length);
}

/**
 * Text in its colours. If it is long, its first and last lines show, and the rest is folded between them.
 * @param {string} classes @param {string} text @param {number} first @param {number} last
 */
function longText(classes, text, first, last) {
  const { plain, show } = coloured(text);
  const starts = lineStarts(plain);
  // A fold of a line or two would save no room.
  if (starts.length <= first + last + 4) return el("div", classes, show(0, plain.length));
  const [from = 0, to = plain.length] = [starts[first], starts[starts.length - last]];
  const hidden = plain.slice(from, to);
  const lines = hidden.replace(/\n$/, "").split("\n").length;
  const label = lines > 4 ? count(lines, "more line") : count(hidden.length, "more character");
  const fold = foldedUntilOpened(label, () => show(from, to));
  return el("div", classes, show(0, from), fold, last > 0 && show(to, plain.length));
}

/** @param {string} text */
function longDocString(text) {
  return longText("text argument", text, printing ? Infinity : 8, 0);
}

/** A table whose later rows are folded, under its heading again. @param {string[][]} cells */
function longTable([heading = [], ...rows]) {
  /** @param {string} cell */
  const content = (cell) => (cell.length > 3 * LINE_WIDTH && !printing ? longText("", cell, 3, 0) : cell);
  /** @param {"th" | "td"} name @param {string[]} row */
  const line = (name, row) => el("tr", "", ...row.map((cell) => el(name, "", content(cell))));
  /** @param {string[][]} part */
  const table = (part) => {
    const body = el("tbody", "");
    for (const row of part) body.append(line("td", row));
    return el("div", "scroll", el("table", "", el("thead", "", line("th", heading)), body));
  };
  if (printing || rows.length <= 12) return table(rows);
  const fold = foldedUntilOpened(count(rows.length - 6, "more row"), () => table(rows.slice(6)));
  return el("div", "argument", table(rows.slice(0, 6)), fold);
}

/** The first few of a list, and a fold with the rest. @param {(() => Node)[]} views @param {string} noun */
function longList(views, noun) {
  if (views.length <= 5) return views.map((view) => view());
  const fold = foldedUntilOpened(count(views.length - 3, `more ${noun}`), () => {
    const rest = el("div", "");
    for (const view of views.slice(3)) rest.append(view());
    return rest;
  });
  return [...views.slice(0, 3).map((view) => view()), fold];
}
