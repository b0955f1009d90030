//! The order of steps, against every short sequence.

use bdd_syntax::order::Role::{Given, Then, When};
use bdd_syntax::order::{Error, Keyword, Role, check, roles};

/// The grammar, read off the runs of equal roles.
fn is_a_sentence(roles: &[Role]) -> bool {
    let mut runs = roles.to_vec();
    runs.dedup();
    let rounds = runs.strip_prefix(&[Given]).unwrap_or(&runs);
    runs == [Given, Then]
        || (!rounds.is_empty() && rounds.chunks(2).all(|round| round == [When, Then]))
}

#[test]
fn exactly_the_sentences_of_the_grammar_pass() {
    for length in 0..=8 {
        for number in 0..3_usize.pow(length) {
            let roles: Vec<_> = (0..length)
                .map(|digit| [Given, When, Then][number / 3_usize.pow(digit) % 3])
                .collect();
            assert_eq!(check(&roles).is_ok(), is_a_sentence(&roles), "{roles:?}");
        }
    }
}

#[test]
fn an_error_names_its_rule_and_the_first_step_at_fault() {
    for (roles, step, words) in [
        (&[][..], None, "has no steps"),
        (&[Then, When, Then], Some(0), "`then` has nothing before it"),
        (
            &[Given, When, Then, Given, Then],
            Some(3),
            "`given` cannot come after `when`",
        ),
        (
            &[Given, Then, Given, Then],
            Some(2),
            "`given` cannot come after `then`",
        ),
        (
            &[Given, Given, Then, Then, When, Then],
            Some(2),
            "before the first `when`",
        ),
        (&[When, Then, When], Some(2), "ends without a `then`"),
    ] {
        let error = check(roles).unwrap_err();
        assert_eq!(error.step(), step, "{roles:?}");
        assert!(error.to_string().contains(words), "{roles:?}: {error}");
    }
}

#[test]
fn and_and_but_continue_the_role_before_them() {
    let keywords =
        ["given", "and", "when", "but", "then", "and"].map(|name| Keyword::parse(name).unwrap());
    assert_eq!(
        keywords.map(Keyword::spaced).concat(),
        "Given And When But Then And "
    );
    assert_eq!(
        roles(&keywords),
        Ok(vec![Given, Given, When, When, Then, Then])
    );
    assert_eq!(
        roles(&keywords[1..]),
        Err(Error::NothingToContinue {
            step: 0,
            keyword: Keyword::And
        })
    );
    assert_eq!(roles(&[]), Err(Error::NoSteps));
    assert_eq!(Keyword::parse("Given"), None);
}
