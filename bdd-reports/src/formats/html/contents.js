// The index of stories. Places start at the workspace's folder, so its packages are the top of the tree.
/* global OUTCOMES, el, mark, totals */
/* exported contentsView */

/** @typedef {{folders: Map<string, Folder>, stories: Story[], scenarios: Scenario[]}} Folder */

/** @param {Story[]} stories */
function folderTree(stories) {
  /** @returns {Folder} */
  const empty = () => ({ folders: new Map(), stories: [], scenarios: [] });
  const root = empty();
  for (const story of stories) {
    let folder = root;
    for (const name of (story.place ?? "").split(/[/\\]/).slice(0, -1)) {
      const inner = folder.folders.get(name) ?? empty();
      folder.folders.set(name, inner);
      folder = inner;
      for (const scenario of story.scenarios) folder.scenarios.push(scenario);
    }
    folder.stories.push(story);
  }
  return root;
}

/** @param {Scenario[]} scenarios */
function tallyView(scenarios) {
  const counts = totals(scenarios, [...OUTCOMES, "ignored"]).flatMap(({ outcome, total }) => [" ", mark(outcome), total.toLocaleString("en")]);
  return el("span", "time", ...counts);
}

/** @param {Folder} folder @returns {HTMLElement} */
function folderView({ folders, stories }) {
  const compare = new Intl.Collator("en", { numeric: true }).compare;
  const list = el("ul", "");
  for (let [path, folder] of [...folders].sort(([a], [b]) => compare(a, b))) {
    // A folder that holds only another shares its line.
    while (folder.folders.size === 1 && !folder.stories.length) {
      const [name, inner] = /** @type {[string, Folder]} */ ([...folder.folders][0]);
      [path, folder] = [`${path}/${name}`, inner];
    }
    const heading = el("div", "line", el("code", "", `${path}/`), tallyView(folder.scenarios));
    list.append(el("li", "", heading, folderView(folder)));
  }
  for (const { key, title, scenarios } of stories.sort((a, b) => compare(a.title, b.title))) {
    const only = Object.assign(el("a", "", title), { href: `#${new URLSearchParams({ story: key })}` });
    list.append(el("li", "line", only, tallyView(scenarios)));
  }
  return list;
}

/** @param {Story[]} stories */
function contentsView(stories) {
  return folderView(folderTree(stories));
}
