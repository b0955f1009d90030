// The list of failures at the top of the page, grouped by cause.
/* global el, mark, link, count, isFailure, coloured */
/* exported failuresView */

/** @typedef {{outcome: string, message: string, place: string}} Cause */

/** How many causes are listed at first, and how many scenarios they share. */
const FIRST_CAUSES = 10;
const FIRST_FAILURES = 20;

/** The first step that failed, or the step inside it that did. @param {Step[]} steps @returns {Step | undefined} */
function failedStep(steps) {
  const step = steps.find(({ outcome }) => isFailure(outcome));
  return step && (failedStep(step.steps) ?? step);
}

/** @param {Scenario} scenario @returns {Cause} */
function causeOf({ outcome, overruled, faults, attempts }) {
  const step = failedStep(attempts.at(-1)?.steps ?? []);
  const message = step ? (step.problem?.message ?? step.text) : (faults?.[0] ?? overruled?.[1] ?? "");
  const place = step?.problem?.place ?? step?.definition ?? "";
  return { outcome, message: coloured(message.slice(0, 2000)).plain.trim().slice(0, 300) || outcome, place };
}

/** @param {Cause} cause */
function firstLine({ message }) {
  return message.split(/\r?\n/, 1)[0] ?? "";
}

/** Numbers differ from one row of a table to the next, while the cause stays. @param {Cause} cause */
function likeness(cause) {
  return firstLine(cause).replace(/\d+/g, "#");
}

/**
 * Shows the first items, and a button for the others.
 * @template Item
 * @param {HTMLElement} list @param {Item[]} items @param {number} first @param {string} noun
 * @param {(item: Item) => HTMLElement} view
 */
function shortened(list, items, first, noun, view) {
  list.append(...items.slice(0, first).map(view));
  if (items.length <= first) return list;
  const button = el("button", "", `Show ${count(items.length - first, `more ${noun}`)}`);
  const more = list.appendChild(el("li", "rest", button));
  button.onclick = () => {
    for (const item of items.slice(first)) list.append(view(item));
    /** @type {HTMLElement | null | undefined} */ (more.nextElementSibling?.querySelector("a"))?.focus();
    more.remove();
  };
  return list;
}

/** @param {{scenario: Scenario, cause: Cause}[]} members @param {number} first */
function causeView(members, first) {
  const { cause } = /** @type {{cause: Cause}} */ (members[0]);
  const isShared = members.every((member) => firstLine(member.cause) === firstLine(cause));
  const heading = el(
    "div",
    "line",
    mark(cause.outcome),
    el("b", "gist", isShared ? firstLine(cause) : likeness(cause)),
    members.length > 1 && el("span", `word ${cause.outcome}`, count(members.length, "scenario")),
    el("span", "time", cause.place),
  );
  const scenarios = shortened(el("ul", ""), members, first, "scenario", ({ scenario, cause: own }) => {
    const { id, title, example, parent } = scenario;
    const name = example ? `${example.outline}, row ${example.number}` : title;
    const rest = isShared ? own.message.slice(firstLine(own).length).trim() : own.message;
    const hint = [parent.key && parent.title, rest].filter(Boolean).join(" · ");
    return el("li", "gist", link(`#${id}`, name), " ", el("span", "quiet", hint));
  });
  return el("li", "cause", heading, scenarios);
}

/** The commonest cause comes first. @param {Scenario[]} failures */
function failuresView(failures) {
  /** @type {Map<string, {scenario: Scenario, cause: Cause}[]>} */
  const causes = new Map();
  for (const scenario of failures) {
    const cause = causeOf(scenario);
    const key = JSON.stringify([cause.outcome, cause.place, likeness(cause)]);
    const members = causes.get(key) ?? [];
    members.push({ scenario, cause });
    causes.set(key, members);
  }
  const groups = [...causes.values()].sort((a, b) => b.length - a.length);
  const fits = failures.length <= FIRST_FAILURES;
  const each = fits ? Infinity : Math.floor(FIRST_FAILURES / Math.min(groups.length, FIRST_CAUSES));
  return {
    heading: `${count(failures.length, "failure")}, ${count(groups.length, "cause")}`,
    list: shortened(el("ul", ""), groups, fits ? Infinity : FIRST_CAUSES, "cause", (group) => causeView(group, each)),
  };
}
