// The view lives in the address, so a reload, the Back button and a copied link all keep it.
/* global OUTCOMES */
/* exported readAddress, writeAddress, OUTCOME_FILTERS */

const OUTCOME_FILTERS = [...OUTCOMES, "flaky", "ignored"];

/**
 * `story` is a story's key, `steps` unfolds every scenario, and `scenario` is the id of the one in view.
 * @typedef {{search: string, tag: string, outcomes: string[], story: string | null, steps: boolean,
 *   scenario: string}} View
 */

/** A scenario's id may stand alone, as in `#pays.1`. @param {string} hash @returns {View} */
function readAddress(hash) {
  const fields = new URLSearchParams(hash.includes("=") ? hash.slice(1) : `scenario=${hash.slice(1)}`);
  return {
    search: fields.get("q") ?? "",
    tag: fields.get("tag") ?? "",
    outcomes: OUTCOME_FILTERS.filter((outcome) => fields.getAll("outcome").includes(outcome)),
    story: fields.get("story"),
    steps: fields.get("steps") === "all",
    scenario: fields.get("scenario") ?? "",
  };
}

/** @param {View} view @param {boolean} replace Whether Back skips the view that it follows. */
function writeAddress({ search, tag, outcomes, story, steps, scenario }, replace) {
  const fields = new URLSearchParams(outcomes.map((outcome) => ["outcome", outcome]));
  if (search) fields.set("q", search);
  if (tag) fields.set("tag", tag);
  if (story !== null) fields.set("story", story);
  if (steps) fields.set("steps", "all");
  const isFiltered = fields.size > 0;
  if (scenario) fields.set("scenario", scenario);
  const address = new URL(location.href);
  address.hash = isFiltered ? String(fields) : scenario;
  if (address.href === location.href) return;
  try {
    history[replace ? "replaceState" : "pushState"](null, "", address);
  } catch {
    // A sandboxed frame may refuse, and the view works without its address.
  }
}
