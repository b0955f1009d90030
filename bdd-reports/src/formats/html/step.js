// Shows a step: its arguments, its problem, its attachments and the steps inside it.
/* global el, mark, duration, attachment, isFailure */
/* exported folded, stepList */

/** @param {string} label @param {Child[]} content */
function folded(label, ...content) {
  return el("details", "", el("summary", "quiet", label), ...content);
}

/** @param {string[][]} cells */
function dataTable(cells) {
  const table = el("table", "");
  cells.forEach((row, index) => table.append(el("tr", "", ...row.map((cell) => el(index ? "td" : "th", "", cell)))));
  return el("div", "scroll", table);
}

/**
 * If a step's problem is that of an inner step, and so is shown there: what it has put before the message.
 * @param {Step} step
 */
function addedToInnerProblem({ outcome, problem, steps }) {
  for (const inner of steps) {
    if (!problem || !inner.problem || inner.outcome !== outcome) continue;
    const start = problem.message.indexOf(inner.problem.message);
    if (start >= 0) return problem.message.slice(0, start).replace(/[: ]+$/, "");
  }
  return null;
}

/**
 * @param {Step} step @param {string} file
 * @param {string[]} calls Where the composites around it are called, the innermost first.
 * @returns {HTMLElement}
 */
function stepView(step, file, calls = []) {
  const { keyword, text, place, definition, outcome, table, docString, attachments, steps } = step;
  const added = addedToInnerProblem(step);
  const problem = added === null ? step.problem : null;
  const call = place.startsWith(":") ? file + place : place;
  const places = [
    ["At", problem?.place],
    ["Step", call],
    ["Defined at", definition],
    ...calls.map((outer) => ["Inside the step at", outer]),
  ];
  const line = el("div", "line", mark(outcome), el("span", "", el("b", "", keyword), " ", text));
  if (step.duration >= 1e6) line.append(el("span", "time", duration(step.duration)));
  return el(
    "li",
    outcome,
    line,
    table && dataTable(table),
    docString !== null && el("pre", "doc", docString),
    problem &&
      el(
        "div",
        "problem",
        el("pre", "", problem.message),
        ...places.map(([label, at]) => isFailure(outcome) && at && el("div", "quiet", `${label} ${at}`)),
        problem.backtrace && folded("Backtrace", el("pre", "", problem.backtrace)),
      ),
    added && el("div", "word", added),
    ...attachments.map(attachment),
    steps.length > 0 && el("ol", "steps inner", ...steps.map((inner) => stepView(inner, file, [call, ...calls]))),
  );
}

/** The steps, and the hooks that have something to say. @param {Step[]} steps */
function stepList(steps, file = "") {
  const shown = steps.filter(
    ({ kind, outcome, problem, attachments }) =>
      /^(given|when|then)$/.test(kind) || isFailure(outcome) || problem || attachments.length > 0,
  );
  return el("ol", "steps", ...shown.map((step) => stepView(step, file)));
}
