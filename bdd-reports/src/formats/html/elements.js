// The page's smallest parts. Users' text enters the page only here, and only as text.
/* global tagAddress */
/* exported part, unfold, el, legible, mark, tagList, link, duration, count */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name @param {string} classes @param {...Child} children
 */
function el(name, classes, ...children) {
  const element = document.createElement(name);
  if (classes) element.className = classes;
  for (const child of children) if (child) element.append(typeof child === "string" ? legible(child) : child);
  return element;
}

/** @param {string} id */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Opens a fold and has it filled at once. The browser's own event comes later. @param {Element} fold */
function unfold(fold) {
  fold.setAttribute("open", "");
  fold.dispatchEvent(new Event("toggle"));
}

/** Shows control characters as Rust writes them. @param {string} text */
function legible(text) {
  return text.replace(/[^\P{Cc}\t\n\r]/gu, (control) => `\\u{${control.charCodeAt(0).toString(16)}}`);
}

/** An outcome's sign, so that colour is never the only clue. @param {string} outcome */
function mark(outcome) {
  const signs = { passed: "✓", failed: "✕", skipped: "–", pending: "…", undefined: "?", flaky: "↻", ignored: "○" };
  const sign = el("span", `mark ${outcome}`, /** @type {Record<string, string>} */ (signs)[outcome] ?? "!");
  sign.setAttribute("role", "img");
  sign.setAttribute("aria-label", outcome);
  return sign;
}

/** @param {string[]} tags */
function tagList(tags) {
  /** @param {string} tag */
  const view = (tag) => {
    const url = tagAddress(tag);
    return url ? Object.assign(link(url, tag), { className: "tag" }) : el("span", "tag", tag);
  };
  return tags.length > 0 && el("span", "", ...tags.map(view));
}

/** A link if the address is relative, of the web or of mail; otherwise text. @param {string} url */
function link(url, text = url) {
  const base = "https://relative.invalid/";
  const safe = URL.canParse(url, base) && /^(https?|mailto):$/.test(new URL(url, base).protocol);
  return safe ? Object.assign(el("a", "", text), { href: url }) : el("span", "", url);
}

/** @param {number} nanoseconds */
function duration(nanoseconds) {
  const ms = Math.round(nanoseconds / 1e6);
  if (ms < 1000) return ms < 1 ? "<1 ms" : `${ms} ms`;
  const seconds = Math.round(ms / 1000);
  return seconds < 60 ? `${(ms / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** @param {number} number @param {string} noun */
function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}
