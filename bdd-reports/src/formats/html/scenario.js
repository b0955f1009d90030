// Shows scenarios. Steps are built only when a scenario opens.
/* global el, mark, tagList, link, duration, folded, stepList */
/* exported scenarioView, exampleRow, outlineView */

/** @param {Scenario} scenario */
function scenarioBody({ id, place, description, overruled, faults = [], attempts }) {
  const file = place.replace(/:\d+:\d+$/, "");
  return el(
    "div",
    "body",
    description && el("p", "prose", description),
    overruled && el("p", `problem ${overruled[0]}`, `Counted as ${overruled[0]}: ${overruled[1]}`),
    ...faults.map((fault) => el("pre", "problem failed", fault)),
    stepList(attempts.at(-1)?.steps ?? [], file),
    ...attempts
      .slice(0, -1)
      .map(({ duration: took, steps }, index) =>
        folded(`Earlier attempt ${index + 1} of ${attempts.length} · ${duration(took)}`, stepList(steps, file)),
      ),
    el("p", "quiet", place, el("span", "permalink", " · ", link(`#${id}`, "Link to this scenario"))),
  );
}

/** @param {Scenario} scenario */
function outcomeWord({ flaky, outcome }) {
  return el("span", `word ${flaky ? "flaky" : outcome}`, flaky ? "passed on retry" : outcome);
}

/** @param {Scenario} scenario */
function timeTaken({ attempts }) {
  const total = attempts.reduce((sum, attempt) => sum + attempt.duration, 0);
  return el("span", "time", attempts.length > 0 && duration(total));
}

/** @param {Scenario} scenario @param {boolean} open */
function scenarioView(scenario, open) {
  const { id, outcome, flaky, title, tags, parent } = scenario;
  const view = el(
    "details",
    "scenario",
    el(
      "summary",
      "",
      mark(outcome),
      el("span", "title", title),
      (flaky || outcome !== "passed") && outcomeWord(scenario),
      tagList(tags.filter((tag) => !parent.tags.includes(tag))),
      timeTaken(scenario),
    ),
  );
  const fill = () => {
    if (view.open && view.children.length === 1) view.append(scenarioBody(scenario));
  };
  Object.assign(view, { id, open, ontoggle: fill });
  fill();
  return view;
}

/** An outline with an empty table for its examples. @param {Scenario} first */
function outlineView({ example, tags, parent }) {
  const columns = ["Result", ...(example?.values ?? []).map(([column]) => column), "Time"];
  const table = el(
    "table",
    "examples",
    el("thead", "", el("tr", "", ...columns.map((column) => el("th", "", column)))),
  );
  const heading = el(
    "div",
    "line",
    el("span", "mark skipped", "≡"),
    el("span", "title", example?.outline),
    tagList(tags.filter((tag) => !parent.tags.includes(tag))),
  );
  return { view: el("div", "outline", heading, el("div", "scroll", table)), table };
}

/** @param {Scenario} scenario @param {boolean} open */
function exampleRow(scenario, open) {
  const button = el("button", "", mark(scenario.outcome), " ", outcomeWord(scenario));
  const values = (scenario.example?.values ?? []).map(([, value]) => el("td", "", value));
  const view = el("tbody", "example", el("tr", "", el("td", "", button), ...values, el("td", "", timeTaken(scenario))));
  /** @param {boolean} shown */
  const show = (shown) => {
    button.ariaExpanded = String(shown);
    view.children[1]?.remove();
    if (shown)
      view.append(el("tr", "", Object.assign(el("td", "", scenarioBody(scenario)), { colSpan: values.length + 2 })));
  };
  Object.assign(button, { title: scenario.title, onclick: () => show(view.children.length === 1) });
  view.id = scenario.id;
  show(open);
  return view;
}
