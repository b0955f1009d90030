// Shows scenarios. Steps are built only when a scenario opens.
/* global el, mark, tagList, link, duration, folded, stepList, markdown, headingOf */
/* exported scenarioView, exampleRow, outlineView, ruleView */

/** @param {string} classes @param {Heading} heading @param {"h3" | "span"} name That of the title's element. */
function headingView(classes, { keyword, title, description, tags }, name = "span") {
  const line = el("div", "line", el("span", "eyebrow", keyword), title && el(name, "title", title), tagList(tags));
  return el("div", classes, line, markdown(description));
}

/** The heading of a scenario's rule, unless the one before it has that. @param {Scenario} scenario @param {Scenario} [previous] */
function ruleView(scenario, previous) {
  const rule = headingOf(scenario, "rule");
  const before = previous?.parent === scenario.parent ? headingOf(previous, "rule") : undefined;
  if (rule === before) return null;
  return rule ? headingView("rule", rule, "h3") : el("div", "rule", el("span", "eyebrow", "Under no rule"));
}

/** The tags that nothing above the scenario shows. @param {Scenario} scenario */
function ownTags(scenario) {
  const above = [scenario.parent, headingOf(scenario, "rule"), headingOf(scenario, "examples")];
  return scenario.tags.filter((tag) => !above.some((owner) => owner?.tags.includes(tag)));
}

/** The steps of the last attempt, with those of the backgrounds set apart. @param {Scenario} scenario @param {string} file */
function lastSteps({ attempts, background = 0, headings }, file) {
  const steps = attempts.at(-1)?.steps ?? [];
  const last = steps.filter(({ kind }) => /^(given|when|then)$/.test(kind))[background - 1];
  if (!last) return [stepList(steps, file)];
  const end = steps.indexOf(last) + 1;
  const captions = headings.filter(({ kind }) => kind === "background").map((heading) => headingView("", heading));
  if (!captions.length) captions.push(el("div", "eyebrow", "Background"));
  return [el("div", "background", ...captions, stepList(steps.slice(0, end), file)), stepList(steps.slice(end), file)];
}

/** @param {Scenario} scenario */
function scenarioBody(scenario) {
  const { id, place, description, outcome, reason, overruled, faults = [], attempts } = scenario;
  const file = place.replace(/:\d+:\d+$/, "");
  return el(
    "div",
    "body",
    outcome === "ignored" && el("p", "problem ignored", reason ? `Switched off: ${reason}` : "Switched off"),
    // A row's description is its outline's.
    !scenario.example && markdown(description),
    overruled && el("p", `problem ${overruled[0]}`, `Counted as ${overruled[0]}: ${overruled[1]}`),
    ...faults.map((fault) => el("pre", "problem failed", fault)),
    ...lastSteps(scenario, file),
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
function timeTaken({ attempts, outcome }) {
  const total = attempts.reduce((sum, attempt) => sum + attempt.duration, 0);
  return el("span", "time", outcome !== "ignored" && attempts.length > 0 && duration(total));
}

/** @param {Scenario} scenario @param {boolean} open */
function scenarioView(scenario, open) {
  const { id, outcome, flaky, title, reason } = scenario;
  const view = el(
    "details",
    outcome === "ignored" ? "scenario switched-off" : "scenario",
    el(
      "summary",
      "",
      mark(outcome),
      el("span", "title", title),
      (flaky || outcome !== "passed") && outcomeWord(scenario),
      reason && el("span", "quiet", reason),
      tagList(ownTags(scenario)),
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

/** An outline with an empty table for one block of its examples. @param {Scenario} first @param {Scenario} [previous] */
function outlineView(first, previous) {
  const { example, description } = first;
  const [outline, examples] = [headingOf(first, "outline"), headingOf(first, "examples")];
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
    tagList(ownTags(first)),
  );
  const continues =
    outline && previous && outline === headingOf(previous, "outline") && example?.outline === previous.example?.outline;
  const view = continues ? el("div", "outline continued") : el("div", "outline", heading, markdown(description));
  if (examples) view.append(headingView("caption", examples));
  view.append(el("div", "scroll", table));
  return { view, table };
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
  view.classList.toggle("switched-off", scenario.outcome === "ignored");
  view.id = scenario.id;
  show(open);
  return view;
}
