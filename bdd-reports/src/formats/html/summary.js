// The head of the page: the verdict, the facts of the run, and its faults.
/* global OUTCOMES, isFailure, part, el, duration, count, stepList */
/* exported hasOutcome, totals, showSummary */

/** @param {Scenario} scenario @param {string} outcome */
function hasOutcome(scenario, outcome) {
  return outcome === "flaky" ? scenario.flaky : scenario.outcome === outcome;
}

/** @param {Scenario[]} scenarios */
function totals(scenarios, outcomes = OUTCOMES) {
  return outcomes
    .map((outcome) => ({ outcome, total: scenarios.filter((scenario) => hasOutcome(scenario, outcome)).length }))
    .filter(({ total }) => total > 0);
}

/** Its class and its words. Only a whole run without a fault or a retry is green. @param {Run} run @param {boolean} faulty */
function verdict({ scenarios, unfinished }, faulty) {
  const all = count(scenarios.length, "scenario");
  const failures = scenarios.filter(({ outcome }) => isFailure(outcome)).length;
  const passes = scenarios.filter(({ outcome }) => outcome === "passed").length;
  const flaky = scenarios.filter((scenario) => scenario.flaky).length;
  const onRetry = flaky ? `, ${flaky.toLocaleString("en")} flaky` : "";
  if (unfinished.length) return ["failed", "The run is unfinished"];
  if (failures) return ["failed", `${failures.toLocaleString("en")} of ${all} did not pass${onRetry}`];
  if (faulty) return ["failed", "The run failed"];
  if (!passes) return ["pending", scenarios.length ? "Every scenario was skipped" : "No scenario ran"];
  const skipped = passes < scenarios.length ? `, ${(scenarios.length - passes).toLocaleString("en")} skipped` : "";
  return [flaky ? "flaky" : "passed", `${count(passes, "scenario")} passed${onRetry}${skipped}`];
}

/** What ended, what was running, and how to get the rest. @param {Run} run */
function unfinishedView({ unfinished, running, scenarios }) {
  const code = (/** @type {string} */ text) => el("code", "", text);
  const ended = scenarios.length ? `This page has the ${count(scenarios.length, "scenario")} that had ended. ` : "";
  return [
    ...[...new Set(unfinished)].map((command) =>
      el("p", "", code(command), " has not ended: it was killed, or it is still running."),
    ),
    ...running.map(({ name, title, place }) =>
      el("p", "", el("b", "", title), " (", code(name), `, ${place}) was running, and has no result.`),
    ),
    el("p", "", ended, code("bdd report"), " renders all that has ended by now. For the rest, run the tests again."),
  ];
}

/** @param {Run} run */
function showSummary(run) {
  const { scenarios, unfinished, started, finished, leftOut, hooks, held, ignored } = run;
  const notRun = held - scenarios.length - leftOut - ignored.length;
  const failedHooks = hooks.filter((hook) => isFailure(hook.outcome));
  const faults = part("faults");
  if (unfinished.length) faults.append(...unfinishedView(run));
  for (const fault of run.faults) faults.append(el("p", "prose", fault));
  if (failedHooks.length) faults.append(stepList(failedHooks));
  faults.hidden = !faults.hasChildNodes();
  faults.after(stepList(hooks.filter((hook) => !isFailure(hook.outcome))));

  if (ignored.length) {
    const lines = ignored.map(({ name, reason }) => (reason ? `${name} (${reason})` : name));
    const heading = el("summary", "", `${count(ignored.length, "scenario")} ignored`);
    faults.after(el("details", "quiet", heading, el("p", "prose", lines.join("\n"))));
  }

  const [tone = "", words = ""] = verdict(run, !faults.hidden);
  Object.assign(part("verdict"), { className: tone, textContent: words });
  document.title = `${words} · Stories`;
  part("facts").textContent = [
    started && new Date(started / 1e3).toLocaleString(undefined, { dateStyle: "long", timeStyle: "short" }),
    finished > started && `took ${duration((finished - started) * 1e3)}`,
    !scenarios.length && !unfinished.length && "no scenario ran",
    leftOut && `${count(leftOut, "scenario")} left out by the selection, and not run`,
    notRun > 0 && `${count(notRun, "other scenario")} did not ${unfinished.length ? "finish" : "run"}`,
  ]
    .filter(Boolean)
    .join(" · ");
  part("bar").hidden = !faults.hidden;
  for (const { outcome, total } of totals(scenarios)) {
    part("bar").appendChild(el("span", outcome)).style.flexGrow = String(total);
  }
}
