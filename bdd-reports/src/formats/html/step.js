// Shows a step: its arguments, its problem, its attachments and the steps inside it.
/* global el, mark, duration, isFailure, folded, longText, longDocString, longTable, attachmentViews */
/* exported stepList */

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

/** The source around a failed assertion, with its line marked. @param {Problem} problem */
function excerptView({ excerpt, place }) {
  if (!excerpt) return null;
  const [first, lines] = excerpt;
  const failed = Number(place?.split(":").at(-2));
  const indent = Math.min(...lines.map((line) => line.search(/\S/)).filter((start) => start >= 0));
  const rows = lines.map((line, index) => {
    const row = el("div", first + index === failed ? "at" : "", el("code", "", line.slice(indent)));
    row.dataset.line = String(first + index);
    return row;
  });
  return el("div", "excerpt", ...rows);
}

/**
 * @param {Step} step @param {string} file @param {boolean} failing Whether any step of its attempt failed.
 * @param {string[]} calls Where the composites around it are called, the innermost first.
 * @returns {HTMLElement}
 */
function stepView(step, file, failing, calls = []) {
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
    table && longTable(table),
    docString !== null && longDocString(docString),
    problem &&
      el(
        "div",
        "problem",
        longText("message", problem.message, 12, 6),
        excerptView(problem),
        ...places.map(([label, at]) => isFailure(outcome) && at && el("div", "quiet", `${label} ${at}`)),
        problem.backtrace && folded("Backtrace", el("pre", "", problem.backtrace)),
      ),
    added && el("div", "word", added),
    ...attachmentViews(attachments, failing),
    steps.length > 0 &&
      el("ol", "steps inner", ...steps.map((inner) => stepView(inner, file, failing, [call, ...calls]))),
  );
}

/** The steps, and the hooks that have something to say. @param {Step[]} steps */
function stepList(steps, file = "") {
  const shown = steps.filter(
    ({ kind, outcome, problem, attachments }) =>
      /^(given|when|then)$/.test(kind) || isFailure(outcome) || problem || attachments.length > 0,
  );
  const failing = steps.some(({ outcome }) => isFailure(outcome));
  return el("ol", "steps", ...shown.map((step) => stepView(step, file, failing)));
}
