// Reads the journal's lines into a run. `journal/line.rs` defines them.
/* exported readRun, OUTCOMES, tagAddress */

/**
 * @typedef {{message: string, place: string | null, backtrace: string | null,
 *   excerpt?: [number, string[]]}} Problem
 * @typedef {{name: string, media_type: string, base64: string}} Attachment
 * @typedef {{kind: string, keyword: string, text: string, place: string, definition: string | null, outcome: string,
 *   duration: number, problem: Problem | null, table: string[][] | null, docString: string | null,
 *   attachments: Attachment[], steps: Step[]}} Step
 * @typedef {{started: number, duration: number, steps: Step[]}} Attempt
 * @typedef {{outline: string, number: number, values: string[][]}} Example
 * @typedef {{kind: string, line: number, keyword: string, title: string, description: string, tags: string[]}} Heading
 * @typedef {{key: string, title: string, prefix?: string, narrative: string[], description?: string, url?: string,
 *   image?: string, name?: string, place?: string, headings?: Heading[], tags: string[], scenarios: Scenario[]}} Story
 * @typedef {{name: string, title: string, description?: string, story?: string, tags: string[], place: string,
 *   example?: Example, outcome: string, overruled?: string[], faults?: string[], nextest_attempt?: number,
 *   under?: number[], headings: Heading[], background?: number, reason?: string,
 *   attempts: Attempt[], id: string, parent: Story, group: string, flaky: boolean, text?: string}} Scenario
 * @typedef {{name: string, file: string, reason: string, scenario?: Scenario}} Ignored
 * @typedef {{process: string, name: string, title: string, place: string}} Began
 * @typedef {{scenarios: Scenario[], faults: string[], hooks: Step[], unfinished: string[], leftOut: number,
 *   started: number, finished: number, held: number, ignored: Ignored[], listed: Scenario[], running: Began[]}} Run
 */

const VERSION = 5;

/** From worst to best. */
const OUTCOMES = ["failed", "ambiguous", "undefined", "pending", "skipped", "passed"];

/** For a prefix of tags, the address in which `{}` stands for the rest. @type {Map<string, string>} */
const TAG_LINKS = new Map();

/** @param {string} outcome */
function isFailure(outcome) {
  return outcome !== "passed" && outcome !== "skipped" && outcome !== "ignored";
}

/** Where a tag leads, if anywhere. The longest prefix counts. @param {string} tag */
function tagAddress(tag) {
  const prefixes = [...TAG_LINKS.keys()].filter((prefix) => tag !== prefix && tag.startsWith(prefix));
  const [prefix = ""] = prefixes.sort((a, b) => b.length - a.length);
  return TAG_LINKS.get(prefix)?.replaceAll("{}", encodeURIComponent(tag.slice(prefix.length)));
}

/** @param {Scenario} scenario @param {string} kind */
function headingOf({ headings }, kind) {
  return headings.find((heading) => heading.kind === kind);
}

/** Gives a scenario its story, and the tags and headings that it has from there. @param {Scenario} scenario @param {Story} parent */
function adopt(scenario, parent) {
  const { tags = [], under } = scenario;
  scenario.parent = parent;
  scenario.tags = [...new Set([...parent.tags, ...tags])];
  scenario.headings = (under && parent.headings?.filter(({ line }) => under.includes(line))) ?? [];
}

/**
 * Puts the ignored scenarios that did not run into their stories, and returns all such.
 * @param {Ignored[]} ignored @param {Story[]} theirStories @param {Map<string, Story>} stories
 */
function placeIgnored(ignored, theirStories, stories) {
  if (!ignored.length) return ignored;
  const known = [...stories.values()];
  const records = known.flatMap(({ scenarios }) => scenarios);
  const ran = new Set(records.map(({ name, place }) => `${place.replace(/:\d+:\d+$/, "")} ${name}`));
  // A story in code is first described before the configuration can change its title.
  const byPlace = new Map(known.map((story) => [`${story.place} ${story.name}`, story]));
  const homes = new Map(stories);
  for (const story of theirStories) {
    if (homes.has(story.key)) continue;
    const home = byPlace.get(`${story.place} ${story.name}`) ?? { ...story, scenarios: [] };
    homes.set(story.key, home);
    stories.set(home.key, home);
  }
  const left = ignored.filter(({ name, file }) => !ran.has(`${file} ${name}`));
  for (const { scenario, reason } of left) {
    const parent = homes.get(scenario?.story ?? "");
    if (!scenario || !parent) continue;
    adopt(Object.assign(scenario, { outcome: "ignored", reason }), parent);
    parent.scenarios.push(scenario);
  }
  return left;
}

/** A step is written as an array, and those of a composite follow it. @param {any[]} lines @returns {Step[]} */
function readSteps(lines) {
  /** The list that is being filled at each depth. @type {Step[][]} */
  const lists = [[]];
  for (const [kind, keyword, text, place, definition, outcome, , duration, ...more] of lines) {
    const [problem, table, docString, attachments, depth = 0] = more;
    const siblings = lists[depth];
    if (!siblings) throw new TypeError("an inner step without its composite");
    const details = { problem, table, docString, attachments };
    /** @type {Step} */
    const step = { kind, keyword, text, place, definition, outcome, duration, ...details, steps: [] };
    siblings.push(step);
    lists.splice(depth + 1, Infinity, step.steps);
  }
  return lists[0] ?? [];
}

/** Reads all that can be read. A line that cannot is a fault. @param {string} journal @returns {Run} */
function readRun(journal) {
  /** @type {Run} */
  const run = {
    scenarios: [],
    faults: [],
    hooks: [],
    unfinished: [],
    running: [],
    leftOut: 0,
    started: 0,
    finished: 0,
    held: 0,
    ignored: [],
    listed: [],
  };
  /** @type {Map<string, Story>} */
  const stories = new Map([
    ["", { key: "", title: "Scenarios without a story", narrative: [], tags: [], scenarios: [] }],
  ]);
  /** @type {Map<string, string>} */
  const running = new Map();
  /** @type {Map<string, Scenario[]>} */
  const tries = new Map();
  /** @type {Story[]} */
  let storiesOfIgnored = [];

  /** A scenario that nextest runs again continues its earlier record. @param {Scenario} scenario */
  function add(scenario) {
    const parent = stories.get(scenario.story ?? "");
    if (!parent || !OUTCOMES.includes(scenario.outcome)) throw new TypeError("not a scenario");
    for (const attempt of scenario.attempts) {
      attempt.steps = readSteps(attempt.steps);
      run.finished = Math.max(run.finished, attempt.started + attempt.duration / 1e3);
    }
    const began = run.running.findIndex(({ name, place }) => name === scenario.name && place === scenario.place);
    if (began >= 0) run.running.splice(began, 1);
    adopt(scenario, parent);
    if (scenario.nextest_attempt) {
      const test = `${scenario.place} ${scenario.name} ${scenario.title}`;
      const number = scenario.nextest_attempt;
      const twins = tries.get(`${number} ${test}`) ?? [];
      const earlier = tries.get(`${number - 1} ${test}`)?.[twins.length];
      tries.set(`${number} ${test}`, twins);
      twins.push(earlier ?? scenario);
      if (earlier) {
        const attempts = [...earlier.attempts, ...scenario.attempts];
        Object.assign(earlier, scenario, { attempts, faults: scenario.faults, overruled: scenario.overruled });
        return;
      }
    }
    parent.scenarios.push(scenario);
  }

  let otherVersion = false;
  const lines = journal.split("\n");
  if (lines.at(-1) === "") lines.pop();
  lines.forEach((line, index) => {
    try {
      const { process, glossary, holdings, tag_links: tagLinks, story, began, scenario, end } = JSON.parse(line);
      if (process) {
        if (process.version !== VERSION) otherVersion = true;
        run.started ||= process.started;
        running.set(process.id, process.command);
      } else if (holdings) {
        run.held += holdings.scenarios;
        for (const { scenario: ignored } of holdings.ignored) {
          for (const attempt of ignored?.attempts ?? []) attempt.steps = readSteps(attempt.steps);
        }
        run.ignored = run.ignored.concat(holdings.ignored);
        storiesOfIgnored = storiesOfIgnored.concat(holdings.stories ?? []);
      } else if (tagLinks) {
        for (const { prefix, url } of tagLinks) TAG_LINKS.set(prefix, url);
      } else if (story) {
        if (!stories.has(story.key)) stories.set(story.key, { ...story, scenarios: [] });
      } else if (began) {
        run.running.push(began);
      } else if (end) {
        run.running = run.running.filter((other) => other.process !== end.id);
        run.faults.push(...end.faults);
        run.hooks.push(...readSteps(end.hooks));
        run.leftOut += end.left_out;
        run.finished = Math.max(run.finished, end.finished);
        if (!end.cut_short) running.delete(end.id);
      } else if (!glossary) add(scenario);
    } catch {
      run.faults.push(`Line ${index + 1} of the journal is damaged, so a result may be missing.`);
    }
  });
  if (otherVersion) {
    const faults = ["The journal was written by another version of bdd. Run the tests again with one version."];
    return { ...run, faults, hooks: [] };
  }
  if (!run.started) run.faults.push("The journal holds no run.");
  run.faults = [...new Set(run.faults)];
  run.unfinished = [...running.values()];
  run.ignored = placeIgnored(run.ignored, storiesOfIgnored, stories);
  run.listed = arrange([...stories.values()]);
  run.scenarios = run.listed.filter(({ outcome }) => outcome !== "ignored");
  return run;
}

/** Failures first, and otherwise the order of the source, whatever order they ran in. @param {Story[]} stories */
function arrange(stories) {
  const compare = new Intl.Collator("en", { numeric: true }).compare;
  /** @param {Scenario[]} scenarios */
  const sound = (scenarios) => Number(!scenarios.some((scenario) => isFailure(scenario.outcome)));
  /** @param {Scenario[][]} lists */
  const failuresFirst = (lists) => lists.sort((a, b) => sound(a) - sound(b)).flat();
  /** @type {Map<string, number>} */
  const seen = new Map();
  stories.sort((a, b) => Number(!a.key) - Number(!b.key) || compare(a.title, b.title) || compare(a.key, b.key));
  const arranged = stories.map(({ scenarios }) => {
    /** @type {Map<string, Scenario[]>} */
    const groups = new Map();
    scenarios.sort(
      (a, b) =>
        compare(a.place, b.place) || (a.example?.number ?? 0) - (b.example?.number ?? 0) || compare(a.title, b.title),
    );
    for (const scenario of scenarios) {
      const { example, name, title, place } = scenario;
      const slug = (name || title).replace(/[^\p{L}\p{N}_]+/gu, "-");
      seen.set(slug, (seen.get(slug) ?? 0) + 1);
      scenario.id = `${slug}.${seen.get(slug)}`;
      const earlier = scenario.attempts.slice(0, -1).flatMap(({ steps }) => steps);
      scenario.flaky = scenario.outcome === "passed" && earlier.some(({ outcome }) => isFailure(outcome));
      const file = place.replace(/:\d+:\d+$/, "");
      const columns = example?.values.map(([column]) => column);
      // Two outlines may have one title. In code, the names of their tests tell them apart.
      const block = example && (headingOf(scenario, "examples")?.line ?? /^(.*)::example_\d+/.exec(name)?.[1]);
      scenario.group = example ? JSON.stringify([file, block, example.outline, columns]) : scenario.id;
      const group = groups.get(scenario.group) ?? [];
      group.push(scenario);
      groups.set(scenario.group, group);
    }
    /** A rule's scenarios stay together. @type {Map<Heading | undefined, Scenario[][]>} */
    const rules = new Map();
    for (const group of groups.values()) {
      const rule = group[0] && headingOf(group[0], "rule");
      if (!rules.has(rule)) rules.set(rule, []);
      rules.get(rule)?.push(group);
    }
    return failuresFirst([...rules.values()].map(failuresFirst));
  });
  return failuresFirst(arranged);
}
