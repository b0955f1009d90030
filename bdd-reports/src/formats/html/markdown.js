// Shows the Markdown of a description. It builds elements and never HTML, so a tag in the text stays text.
/* global el, link */
/* exported markdown */

const FENCE = /^(\s*)(`{3,}(?!.*`)|~{3,})/;
const ITEM = /^ {0,3}(?:[-*+]|(\d{1,9})[.)])[ \t]+/;
const QUOTE = /^ {0,3}> ?/;
const HEADING = /^ {0,3}#{1,6} +/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[-|: \t]+$/;
/** Lists, quotes and emphasis that are deeper than this stay text. */
const DEEPEST = 12;

// Each part is bounded, so that marks which are never closed cost linear time.
const INLINE = new RegExp(
  [
    /\\(?<escaped>[!-/:-@[-`{-~])/,
    /(?<!`)(?<ticks>`{1,2})(?!`)(?<code>[^]{1,2000}?)(?<!`)\k<ticks>(?!`)/,
    /!?\[(?<words>[^[\]]{0,2000})\]\((?<url>[^\s()]{1,2000})\)/,
    /<(?<address>https?:\/\/[^\s<>]{1,2000})>/,
    /(?<bare>https?:\/\/[^\s<>]{0,2000}[\w/])/,
    /(?<stars>\*{1,3})(?![\s*])(?<starred>[^]{1,2000}?)(?<![\s*])\k<stars>(?!\*)/,
    /(?<![\p{L}\p{N}_])(?<bars>_{1,3})(?![\s_])(?<barred>[^]{1,2000}?)(?<![\s_])\k<bars>(?![\p{L}\p{N}_])/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);

/** @param {string | undefined} text */
function markdown(text) {
  return text ? el("div", "description", ...markdownBlocks(text.split(/\r\n?|\n/), 0)) : null;
}

/** @param {string[]} lines @param {number} depth @returns {HTMLElement[]} */
function markdownBlocks(lines, depth) {
  if (depth > DEEPEST) return [el("p", "", lines.join("\n"))];
  const blocks = [];
  let next = 0;
  /** Takes the lines from here on that belong together. @param {(line: string) => unknown} belongs */
  const take = (belongs) => {
    const start = next;
    while (next < lines.length && belongs(lines[next] ?? "")) next++;
    return lines.slice(start, next);
  };
  /** @param {string} line */
  const continues = (line) => line.trim() && ![FENCE, ITEM, QUOTE, HEADING].some((start) => start.test(line));
  /** @param {string} line @param {number} width */
  const outdent = (line, width) => line.slice(Math.min(width, line.length - line.trimStart().length));

  while (next < lines.length) {
    const line = lines[next++] ?? "";
    const [, indent = "", fence] = FENCE.exec(line) ?? [];
    const item = ITEM.exec(line);
    if (fence) {
      const code = take((inner) => !inner.trimStart().startsWith(fence));
      next++;
      blocks.push(el("pre", "", code.map((inner) => outdent(inner, indent.length)).join("\n")));
    } else if (HEADING.test(line)) {
      blocks.push(el("p", "", el("strong", "", ...markdownInline(line.replace(HEADING, ""), depth))));
    } else if (/^ {0,3}(-{3,}|\*{3,})\s*$/.test(line)) {
      blocks.push(el("hr", ""));
    } else if (QUOTE.test(line)) {
      const quoted = [line, ...take((inner) => QUOTE.test(inner))].map((inner) => inner.replace(QUOTE, ""));
      blocks.push(el("blockquote", "", ...markdownBlocks(quoted, depth + 1)));
    } else if (item) {
      const list = item[1] ? Object.assign(el("ol", ""), { start: Number(item[1]) }) : el("ul", "");
      if (blocks.at(-1)?.tagName !== list.tagName) blocks.push(list);
      const more = [...take(continues), ...take((inner) => /^( {2}|\t|\s*$)/.test(inner))];
      const content = [line.slice(item[0].length), ...more.map((inner) => outdent(inner, item[0].length))];
      blocks.at(-1)?.append(el("li", "", ...markdownBlocks(content, depth + 1)));
    } else if (line.includes("|") && TABLE_RULE.test(lines[next] ?? "")) {
      next++;
      blocks.push(markdownTable([line, ...take((row) => row.includes("|"))], depth));
    } else if (line.trim()) {
      blocks.push(el("p", "", ...markdownInline([line, ...take(continues)].join("\n"), depth)));
    }
  }
  return blocks;
}

/** @param {string[]} rows @param {number} depth */
function markdownTable(rows, depth) {
  const table = el("table", "");
  rows.forEach((row, index) => {
    const cells = row.trim().replace(/^\||(?<!\\)\|$/g, "").split(/(?<!\\)\|/);
    const shown = cells.map((cell) => el(index ? "td" : "th", "", ...markdownInline(cell.trim(), depth)));
    table.append(el("tr", "", ...shown));
  });
  return el("div", "scroll", table);
}

/** An image becomes a link, so that the page loads nothing. @param {string} text @param {number} depth @returns {Child[]} */
function markdownInline(text, depth) {
  if (depth > DEEPEST) return [text];
  const parts = [];
  let end = 0;
  for (const match of text.matchAll(INLINE)) {
    const { escaped, code, words, url, address, bare, stars, starred, bars, barred } = match.groups ?? {};
    parts.push(text.slice(end, match.index));
    end = match.index + match[0].length;
    const target = url ?? address ?? bare;
    if (escaped) parts.push(escaped);
    else if (code) parts.push(el("code", "", code));
    else if (target) {
      const anchor = link(target);
      if (words) anchor.replaceChildren(el("span", "", ...markdownInline(words, depth + 1)));
      parts.push(anchor instanceof HTMLAnchorElement ? anchor : match[0]);
    } else {
      const strength = (stars ?? bars ?? "").length;
      const inner = el(strength === 2 ? "strong" : "em", "", ...markdownInline(starred ?? barred ?? "", depth + 1));
      parts.push(strength === 3 ? el("strong", "", inner) : inner);
    }
  }
  return [...parts, text.slice(end)];
}
