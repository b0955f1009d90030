// The list of stories. It is built piece by piece, since a large run would take seconds.
/* global el, tagList, link, totals, scenarioView, exampleRow, outlineView, highlight, showHits */
/* global OUTCOMES, ruleView, markdown */
/* exported storyList */

/** @param {Story} story */
function storyView({ prefix, title, narrative, description, url, image, tags, scenarios }) {
  const tally = totals(scenarios, [...OUTCOMES, "ignored"])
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
      markdown(description),
      image &&
        (image.startsWith("data:image/")
          ? Object.assign(el("img", ""), { src: image, alt: title })
          : el("p", "quiet", link(image, "The story's image"))),
      (url || tags.length > 0) && el("p", "quiet", tagList(tags), " ", url && link(url)),
    ),
  );
}

/**
 * Returns a function that extends `list` to so many of the scenarios, and tells how many it has.
 * @param {HTMLElement} list @param {Scenario[]} scenarios @param {(scenario: Scenario) => boolean} isOpen
 * @param {string[]} terms What is searched for.
 */
function storyList(list, scenarios, isOpen, terms) {
  let shown = 0;
  let [section, table] = [list, list];
  return (/** @type {number} */ limit) => {
    for (const scenario of scenarios.slice(shown, limit)) {
      const previous = scenarios[shown++ - 1];
      const newStory = previous?.parent !== scenario.parent;
      if (newStory) {
        section = list.appendChild(storyView(scenario.parent));
        highlight(section, terms);
      }
      const rule = ruleView(scenario, previous);
      if (rule) highlight(section.appendChild(rule), terms);
      if (scenario.example && (newStory || previous?.group !== scenario.group)) {
        const outline = outlineView(scenario, previous);
        highlight(section.appendChild(outline.view), terms);
        table = outline.table;
      }
      const row = scenario.example
        ? table.appendChild(exampleRow(scenario, isOpen(scenario)))
        : section.appendChild(scenarioView(scenario, isOpen(scenario)));
      showHits(row, terms);
    }
    return shown;
  };
}
