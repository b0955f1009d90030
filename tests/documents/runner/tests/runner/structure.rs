//! Rules, examples, backgrounds, ignored scenarios and linked tags, as the reports show them.

use crate::Project;

const TILL: &str = "@JIRA-1
Feature: Till
  It takes *cash*, and no <b>cheques</b>.

  Background: Open
    Given a start

  Rule: Members
    Scenario Outline: Pays
      Then it <verb>

      @small
      Examples: Coins
        Up to `5`.
        | verb  |
        | holds |

  Rule: Guests
    Scenario Outline: Pays
      Then it <verb>

      Examples: Notes
        | verb  |
        | holds |

    @ignore
    Scenario: Refunds
      Then nobody has defined this
";

const LINK: &str = "--tag-link JIRA-=https://example.com/{}";

#[test]
fn markdown_has_the_whole_document() {
    let project = Project::empty().file("features/till.feature", TILL);
    project
        .run(&format!("{LINK} --report markdown:report"))
        .exits(0);
    let markdown = project.read("report");
    let mut rest = &*markdown;
    for part in [
        "**Passed.** 2 scenarios: 2 passed; ",
        "## Feature: Till\n\n[@JIRA-1](<https://example.com/1>)\n\nIt takes *cash*, and no \\<b>cheques",
        "### Rule: Members\n\n#### Scenario Outline: Pays\n\n##### Examples: Coins\n\n@small\n\nUp to `5`.",
        "**Background: Open**\n\n- Given a start\n\n**Steps**\n\n- Then it holds",
        "### Rule: Guests\n\n#### Scenario Outline: Pays\n\n##### Examples: Notes",
        "#### Refunds (ignored)",
        "- Then nobody has defined this **(skipped)**",
    ] {
        let found = rest.split_once(part);
        rest = found
            .unwrap_or_else(|| panic!("no {part:?} in {markdown}"))
            .1;
    }
}

#[test]
fn the_journal_keeps_all_that_markdown_shows() {
    let project = Project::empty().file("features/till.feature", TILL);
    project
        .run(&format!("{LINK} --report markdown:first,html:page"))
        .exits(0);
    let page = project.read("page");
    let (_, journal) = page.split_once("id=\"journal\">").unwrap();
    let (journal, _) = journal.split_once("</script>").unwrap();
    let report = bdd_reports::journal::read(journal.as_bytes()).unwrap();
    let mut reports = bdd_reports::Reports::default();
    reports.start_paths_at(&project.0);
    reports.add("none,markdown:second");
    bdd_reports::render(report, &reports, &project.0, false).unwrap();
    assert_eq!(project.read("second"), project.read("first"));
}

#[test]
fn a_link_without_a_place_for_the_tag_is_refused() {
    let project = Project::empty().file("features/till.feature", TILL);
    let run = project.run("--tag-link JIRA-=https://example.com/");
    run.exits(101)
        .shows("put `{}` where the rest of the tag goes");
}
