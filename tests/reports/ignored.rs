//! A scenario with `#[ignore]` shows in its story, and is no pass.

use bdd::prelude::*;
use support::Launch;

#[story]
mod gift_cards {
    use super::*;

    #[background]
    fn a_shop() {
        given(an_open_till());
    }

    #[scenario]
    #[ignore = "no printer yet"]
    fn a_card_is_printed() {
        then(the_card_shows(20));
    }
}

#[given]
fn an_open_till() {}

#[then("the card shows {sum}")]
fn the_card_shows(sum: u32) {
    assert_eq!(sum, 20);
}

fn markdown(folder: &str, arguments: &[&str]) -> String {
    let path = crate::shop::folder(folder).join("report");
    let choice = format!("none,markdown:{}", path.display());
    Launch::new()
        .args(arguments)
        .env("BDD_REPORT", choice)
        .run();
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn it_shows_with_its_reason_and_steps() {
    let text = markdown("ignored-stays", &["gift_cards"]);
    assert!(
        text.contains("**Nothing checked.** No scenario ran"),
        "{text}"
    );
    let story = "## Story: Gift cards\n\n### A card is printed (ignored)\n\n\
        **Switched off:** no printer yet\n\n\
        **Background**\n\n- Given an open till **(skipped)**\n\n\
        **Steps**\n\n- Then the card shows 20 **(skipped)**\n";
    assert!(text.contains(story), "{text}");
}

#[test]
fn it_is_not_switched_off_once_it_has_run() {
    let text = markdown("ignored-runs", &["--include-ignored", "gift_cards"]);
    assert!(text.contains("### A card is printed (passed)"), "{text}");
    assert!(!text.contains("(ignored)"), "{text}");
}
