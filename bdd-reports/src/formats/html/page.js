// The verdict, the filters and the list of stories, which grows as the reader nears its end.
/* global readRun, OUTCOMES, isFailure, searchText, el, mark, tagList, link, duration, count */
/* global scenarioView, exampleRow, outlineView, stepList */

const BATCH = 150;

/** @param {string} id */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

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

/** Its class and its words. Only a whole run without a fault is green. @param {Run} run @param {boolean} faulty */
function verdict({ scenarios, unfinished }, faulty) {
  const all = count(scenarios.length, "scenario");
  const failures = scenarios.filter(({ outcome }) => isFailure(outcome)).length;
  const passes = scenarios.filter(({ outcome }) => outcome === "passed").length;
  if (unfinished.length) return ["failed", "The run is unfinished"];
  if (failures) return ["failed", `${failures.toLocaleString("en")} of ${all} did not pass`];
  if (faulty) return ["failed", "The run failed"];
  if (!passes) return ["pending", scenarios.length ? "Every scenario was skipped" : "No scenario ran"];
  if (passes < scenarios.length)
    return ["passed", `${count(passes, "scenario")} passed, ${scenarios.length - passes} skipped`];
  return ["passed", `${all} passed`];
}

/** @param {Run} run */
function showSummary(run) {
  const { scenarios, unfinished, started, finished, leftOut, hooks, held, ignored } = run;
  const notRun = held - scenarios.length - leftOut - ignored.length;
  const failedHooks = hooks.filter((hook) => isFailure(hook.outcome));
  const faults = part("faults");
  for (const command of new Set(unfinished))
    faults.append(el("p", "", el("code", "", command), " has not ended, so results may be missing."));
  if (unfinished.length)
    faults.append(el("p", "", "Once it is over, ", el("code", "", "bdd report"), " renders all that ran."));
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
    !scenarios.length && "no scenario ran",
    leftOut && `${count(leftOut, "scenario")} left out by the selection, and not run`,
    notRun > 0 && `${count(notRun, "other scenario")} did not run`,
  ]
    .filter(Boolean)
    .join(" · ");
  part("bar").hidden = !faults.hidden;
  for (const { outcome, total } of totals(scenarios)) {
    part("bar").appendChild(el("span", outcome)).style.flexGrow = String(total);
  }
}

/** @param {Story} story */
function storyView({ prefix, title, narrative, description, url, image, tags, scenarios }) {
  const tally = totals(scenarios)
    .map(({ outcome, total }) => `${total} ${outcome}`)
    .join(" · ");
  return el(
    "section",
    "story",
    el(
      "header",
      "",
      el("div", "line", el("span", "eyebrow", prefix?.replace(/:\s*$/, "")), el("span", "time", tally)),
      el("h2", "", title),
      narrative.length > 0 && el("p", "prose narrative", narrative.join("\n")),
      description && el("p", "prose", description),
      image &&
        (image.startsWith("data:image/")
          ? Object.assign(el("img", ""), { src: image, alt: title })
          : el("p", "quiet", link(image, "The story's image"))),
      (url || tags.length > 0) && el("p", "quiet", tagList(tags), " ", url && link(url)),
    ),
  );
}

/** @param {Scenario[]} scenarios */
function showStories(scenarios) {
  const search = /** @type {HTMLInputElement} */ (part("search"));
  const tag = /** @type {HTMLSelectElement} */ (part("tag"));
  /** @type {Set<string>} */
  const outcomes = new Set();
  const list = part("stories");
  let [matches, shown, unfolded, linked] = [scenarios, 0, false, ""];
  let [section, table] = [list, list];

  /** @param {number} limit */
  function extend(limit, open = unfolded) {
    for (const scenario of matches.slice(shown, limit)) {
      const previous = matches[shown++ - 1];
      const opened = open || isFailure(scenario.outcome) || scenario.id === linked;
      const newStory = previous?.parent !== scenario.parent;
      if (newStory) section = list.appendChild(storyView(scenario.parent));
      if (scenario.example && (newStory || previous?.group !== scenario.group)) {
        const outline = outlineView(scenario);
        section.append(outline.view);
        table = outline.table;
      }
      if (scenario.example) table.append(exampleRow(scenario, opened));
      else section.append(scenarioView(scenario, opened));
    }
    part("more").hidden = shown === matches.length;
  }

  function refresh(limit = BATCH, open = unfolded) {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const chosen = [...outcomes];
    matches = scenarios.filter(
      (scenario) =>
        (!chosen.length || chosen.some((outcome) => hasOutcome(scenario, outcome))) &&
        (!tag.value || scenario.tags.includes(tag.value)) &&
        words.every((word) => searchText(scenario).includes(word)),
    );
    part("matches").textContent =
      matches.length < scenarios.length
        ? `The filters match ${matches.length.toLocaleString("en")} of ${count(scenarios.length, "scenario")}.`
        : "";
    for (const button of part("outcomes").children) button.ariaPressed = String(outcomes.has(button.className));
    list.replaceChildren();
    shown = 0;
    extend(limit, open);
  }

  function followLink() {
    linked = new URLSearchParams(`id=${location.hash.slice(1)}`).get("id") ?? "";
    const index = scenarios.findIndex(({ id }) => id === linked);
    if (index >= 0) {
      search.value = tag.value = "";
      outcomes.clear();
    }
    refresh(index + BATCH);
    const target = index >= 0 && document.getElementById(linked);
    if (!target) return;
    target.classList.add("linked");
    target.scrollIntoView();
    /** @type {HTMLElement} */ (target.querySelector("summary, button")).focus();
  }

  for (const { outcome, total } of totals(scenarios, [...OUTCOMES, "flaky"])) {
    const label = ` ${total.toLocaleString("en")} ${outcome === "flaky" ? "passed on retry" : outcome}`;
    part("outcomes").appendChild(el("button", outcome, mark(outcome), label)).onclick = () => {
      if (!outcomes.delete(outcome)) outcomes.add(outcome);
      refresh();
    };
  }
  for (const name of [...new Set(scenarios.flatMap(({ tags }) => tags))].sort()) tag.add(new Option(name, name));
  tag.hidden = tag.length === 1;
  search.oninput = tag.onchange = () => refresh();
  part("unfold").onclick = () => {
    unfolded = !unfolded;
    part("unfold").ariaPressed = String(unfolded);
    refresh();
  };
  part("more").onclick = () => extend(shown + BATCH);
  new IntersectionObserver(
    (entries) => {
      if (entries.some((entry) => entry.isIntersecting)) extend(shown + BATCH);
    },
    { rootMargin: "800px" },
  ).observe(part("more"));
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === search) return;
    event.preventDefault();
    search.focus();
  });
  addEventListener("hashchange", followLink);
  addEventListener("beforeprint", () => {
    refresh(Infinity, true);
    for (const attempt of list.querySelectorAll("details:has(> .steps)")) attempt.setAttribute("open", "");
  });
  addEventListener("afterprint", () => refresh());
  followLink();
}

const run = readRun(part("journal").textContent ?? "");
showStories(run.scenarios);
// Last, so that a page that could not be built gives no verdict.
showSummary(run);
