// Turns a terminal's colour codes into colour. Any other control code is spelled out.
/* global el, legible */
/* exported coloured */

/** @typedef {{colour?: string, background?: string, effects: number[]}} Style */

/** A colour code, or one of the two codes that `grep` and `tput` send with theirs and that show nothing. */
// eslint-disable-next-line no-control-regex
const COLOUR_CODE = /\x1b(?:\[([\d;:]{0,64})m|\[0?K|\(B)/g;

/** The class of each effect, by the code that starts it. @type {Record<number, string>} */
const EFFECTS = { 1: "bold", 2: "faint", 3: "italic", 4: "underlined", 9: "struck" };

/** One of a terminal's 256 colours: 16 of the page's own, a cube of 216, and 24 greys. @param {number} index */
function paletteColour(index) {
  if (index < 16) return `var(--terminal-${index % 8})`;
  if (index >= 232) return exactColour(Array(3).fill(8 + (index - 232) * 10));
  const levels = [36, 6, 1].map((unit) => Math.floor((index - 16) / unit) % 6);
  return exactColour(levels.map((level) => level && 55 + level * 40));
}

/** Programs cannot know the page's background, so the lightness is kept where text is legible. @param {number[]} rgb */
function exactColour(rgb) {
  return `oklch(from rgb(${rgb.join(" ")}) clamp(var(--darkest), l, var(--lightest)) c h)`;
}

/** Takes the colour that follows a 38, 48 or 58 out of `codes`. @param {number[]} codes */
function takeColour(codes) {
  if (codes.shift() === 5) return paletteColour(codes.shift() ?? 0);
  return exactColour(codes.splice(0, 3));
}

/** The style after a colour code. @param {Style} before @param {string} parameters @returns {Style} */
function restyle(before, parameters) {
  let style = { ...before };
  const codes = parameters.split(";").flatMap((parameter) => {
    const parts = parameter.split(":").map(Number);
    if (parts[0] === 4) return parts[1] === 0 ? 24 : 4;
    // `38:2::r:g:b` has a place for a colour space, which `38;2;r;g;b` lacks.
    if (parts.length === 6) parts.splice(2, 1);
    return parts;
  });
  for (let code = codes.shift(); code !== undefined; code = codes.shift()) {
    const [tens, unit] = [Math.floor(code / 10), code % 10];
    const ended = code === 22 ? [1, 2] : [code - 20];
    if (code === 0) style = { effects: [] };
    else if (code in EFFECTS) style.effects = [...new Set([...style.effects, code])];
    else if (tens === 2) style.effects = style.effects.filter((effect) => !ended.includes(effect));
    else {
      const colour = unit === 8 && code > 30 ? takeColour(codes) : unit === 9 ? undefined : paletteColour(unit);
      if (tens === 3 || tens === 9) style.colour = colour;
      if (tens === 4 || tens === 10) style.background = colour;
    }
  }
  return style;
}

/** @param {string} text @param {Style} style */
function styled(text, { colour, background, effects }) {
  if (!colour && !background && !effects.length) return legible(text);
  const span = el("span", effects.map((effect) => EFFECTS[effect]).join(" "), text);
  if (colour) span.style.color = colour;
  // Only a tint, so that no pair of colours hides the text.
  if (background) span.style.backgroundColor = `color-mix(in srgb, ${background} 22%, transparent)`;
  return span;
}

/** A text without its colour codes, and a way to show any part of that in its colours. @param {string} text */
function coloured(text) {
  /** @type {{start: number, end: number, style: Style}[]} */
  const runs = [];
  /** @type {Style} */
  let style = { effects: [] };
  let plain = "";
  // `split` puts the parameters of each code between the texts around it.
  text.split(COLOUR_CODE).forEach((piece, index) => {
    if (index % 2 === 0) {
      runs.push({ start: plain.length, end: plain.length + piece.length, style });
      plain += piece;
    } else if (piece !== undefined) style = restyle(style, piece);
  });
  /** @param {number} from @param {number} to */
  const show = (from, to) => {
    const block = el("pre", "");
    for (const run of runs) {
      const part = plain.slice(Math.max(run.start, from), Math.min(run.end, to));
      if (part) block.append(styled(part, run.style));
    }
    return block;
  };
  return { plain, show };
}
