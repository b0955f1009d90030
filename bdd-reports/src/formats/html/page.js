// Joins the parts of the page: it follows the address, the filters, the keys and the printer.
/* global readRun, OUTCOME_FILTERS, isFailure, part, unfold, el, mark, count, hasOutcome, totals, showSummary, storyList */
/* global readAddress, writeAddress, searchTerms, searchText, storyText, hasHitInBody, failuresView, contentsView */

const BATCH = 150;

/** @param {Scenario[]} scenarios @param {View} view */
function matching(scenarios, { search, tag, outcomes, story }) {
  const terms = searchTerms(search);
  return scenarios.filter(
    (scenario) =>
      (!outcomes.length || outcomes.some((outcome) => hasOutcome(scenario, outcome))) &&
      (!tag || scenario.tags.includes(tag)) &&
      (story === null || scenario.parent.key === story) &&
      terms.every((term) => [storyText(scenario.parent), ...searchText(scenario)].some((text) => text.includes(term))),
  );
}

/** Opens a scenario's row, and brings it into view with its failure. @param {HTMLElement} row */
function reveal(row) {
  const handle = /** @type {HTMLElement} */ (row.querySelector("summary, button"));
  if (row instanceof HTMLDetailsElement ? !row.open : handle.ariaExpanded === "false") handle.click();
  row.classList.add("linked");
  handle.focus({ preventScroll: true });
  row.scrollIntoView();
  const problem = row.querySelector(".problem");
  if (problem && problem.getBoundingClientRect().top > innerHeight * 0.8) problem.scrollIntoView();
}

/** Paper gets every step, and then the reader gets the page back as it was. @param {() => void} fill */
function whilePrinting(fill) {
  const list = part("stories");
  /** @type {(() => void) | null} */
  let restore = null;
  addEventListener("beforeprint", () => {
    if (restore) return;
    const [rows, left, top, focused] = [[...list.children], scrollX, scrollY, document.activeElement];
    restore = () => {
      list.replaceChildren(...rows);
      if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
      scrollTo(left, top);
    };
    list.replaceChildren();
    fill();
    list.querySelectorAll("details:has(> .steps)").forEach(unfold);
  });
  addEventListener("afterprint", () => {
    restore?.();
    restore = null;
  });
}

/** @param {Scenario[]} scenarios */
function showContents(scenarios) {
  const stories = [...new Set(scenarios.map(({ parent }) => parent))];
  const contents = part("contents");
  contents.hidden = stories.length < 2;
  contents.append(el("summary", "", `Index of ${stories.length.toLocaleString("en")} stories`));
  contents.addEventListener("click", () => contents.append(contentsView(stories)), { once: true });
}

/** @param {Scenario[]} scenarios */
function showStories(scenarios) {
  const search = /** @type {HTMLInputElement} */ (part("search"));
  const tag = /** @type {HTMLSelectElement} */ (part("tag"));
  const list = part("stories");
  let view = readAddress("");
  let [matches, failures] = [scenarios, scenarios];
  let listUpTo = storyList(list, [], () => false, []);
  /** The view that the list was built for, apart from the scenario in view. */
  let built = "";

  /** @param {number} limit */
  function extend(limit) {
    part("more").hidden = listUpTo(limit) === matches.length;
  }

  function showFilters() {
    if (search.value !== view.search) search.value = view.search;
    tag.value = view.tag;
    part("unfold").ariaPressed = String(view.steps);
    for (const button of part("outcomes").children)
      button.ariaPressed = String(view.outcomes.includes(button.className));
    const clear = Object.assign(el("button", "", "Show all"), { onclick: () => go(readAddress("")) });
    const words = `The filters match ${matches.length.toLocaleString("en")} of ${count(scenarios.length, "scenario")}. `;
    part("matches").replaceChildren(...(matches.length < scenarios.length ? [words, clear] : []));
  }

  function build() {
    const terms = searchTerms(view.search);
    matches = matching(scenarios, view);
    failures = matches.filter(({ outcome }) => isFailure(outcome));
    showFilters();
    const causes = failuresView(failures);
    // The list would only push down a lone failure that leads the page.
    part("failures").hidden = failures.every((failure) => failure === matches[0]);
    part("failure-count").textContent = causes.heading;
    part("causes").replaceChildren(causes.list);
    list.replaceChildren();
    const isOpen = (/** @type {Scenario} */ scenario) =>
      view.steps || isFailure(scenario.outcome) || hasHitInBody(scenario, terms);
    listUpTo = storyList(list, matches, isOpen, terms);
    extend(BATCH);
  }

  /** @param {View} next */
  function show(next) {
    const target = scenarios.find(({ id }) => id === next.scenario);
    // Filters that would hide the scenario give way.
    const isHidden = target && !matching([target], next).length;
    view = isHidden ? { ...readAddress(""), steps: next.steps, scenario: next.scenario } : next;
    const wanted = JSON.stringify({ ...view, scenario: "" });
    if (wanted !== built) build();
    built = wanted;
    list.querySelector(".linked")?.classList.remove("linked");
    if (!target) return;
    extend(matches.indexOf(target) + BATCH);
    reveal(part(target.id));
  }

  /** @param {Partial<View>} change */
  function go(change, replace = false) {
    // The browser notes the place that Back returns to as the address changes, so that comes first.
    const next = { ...view, scenario: "", ...change };
    writeAddress(next, replace);
    show(next);
    writeAddress(view, true);
  }

  /** @param {1 | -1} direction */
  function nextFailure(direction) {
    const here = matches.findIndex(({ id }) => id === view.scenario);
    const around = here < 0 ? matches : [...matches.slice(here + 1), ...matches.slice(0, here)];
    const others = around.filter(({ outcome }) => isFailure(outcome));
    const next = others.at(direction > 0 ? 0 : -1) ?? failures[0];
    if (next) go({ scenario: next.id }, here >= 0);
  }

  for (const { outcome, total } of totals(scenarios, OUTCOME_FILTERS)) {
    const label = ` ${total.toLocaleString("en")} ${outcome === "flaky" ? "passed on retry" : outcome}`;
    part("outcomes").appendChild(el("button", outcome, mark(outcome), label)).onclick = () => {
      const others = view.outcomes.filter((other) => other !== outcome);
      go({ outcomes: view.outcomes.includes(outcome) ? others : [...others, outcome] });
    };
  }
  for (const name of [...new Set(scenarios.flatMap(({ tags }) => tags))].sort()) tag.add(new Option(name, name));
  tag.hidden = tag.length === 1;
  tag.onchange = () => go({ tag: tag.value });
  // One search is one entry in the history, however many keys it takes.
  search.oninput = () => go({ search: search.value }, Boolean(view.search && search.value && !view.scenario));
  part("unfold").onclick = () => go({ steps: !view.steps });
  part("next").onclick = () => nextFailure(1);
  part("more").onclick = () => extend(listUpTo(0) + BATCH);
  new IntersectionObserver(
    (entries) => {
      if (entries.some((entry) => entry.isIntersecting)) extend(listUpTo(0) + BATCH);
    },
    { rootMargin: "800px" },
  ).observe(part("more"));

  /** @type {Record<string, () => void>} */
  const keys = { "/": () => search.focus(), n: () => nextFailure(1), p: () => nextFailure(-1) };
  addEventListener("keydown", (event) => {
    const action = keys[event.key];
    const isTyping = event.target === search || (event.target === tag && event.key !== "/");
    if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  // A link to a scenario keeps the filters.
  addEventListener("click", (event) => {
    const anchor = event.target instanceof Element && event.target.closest("a[href^='#']");
    const { scenario } = readAddress(anchor ? (anchor.getAttribute("href") ?? "") : "");
    if (!scenario || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go({ scenario });
  });
  addEventListener("hashchange", () => {
    part("contents").removeAttribute("open");
    show(readAddress(location.hash));
  });
  whilePrinting(() => storyList(list, matches, () => true, [])(Infinity));
  show(readAddress(location.hash));
}

// The journal comes after this script.
addEventListener("DOMContentLoaded", () => {
  const run = readRun(part("journal").textContent ?? "");
  // First, since it moves what is below it. A page that cannot be built takes its verdict back.
  showSummary(run);
  try {
    showContents(run.listed);
    showStories(run.listed);
  } catch (error) {
    Object.assign(part("verdict"), { className: "failed", textContent: "The results cannot be shown" });
    document.title = "Stories";
    throw error;
  }
});
