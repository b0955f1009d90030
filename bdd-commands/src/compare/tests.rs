use super::*;

fn lines(text: &str) -> Lines<'_> {
    Lines::new(text, &Settings::default())
}

#[test]
fn only_endings_and_trailing_spaces_do_not_count() {
    for (a, b) in [("a\r\nb \t\r\n", "a\nb"), ("\n", ""), ("a\n", "a")] {
        assert!(lines(a).equals(&lines(b)), "{a:?}");
    }
    for (a, b) in [
        ("a b", "ab"),
        ("a", "A"),
        ("a\n\n", "a"),
        (" a", "a"),
        ("a\rb", "a\nb"),
        ("a\n\nb", "a\nb"),
    ] {
        assert!(!lines(a).equals(&lines(b)), "{a:?}");
    }
    let human = Settings {
        ignore_case: true,
        ignore_whitespace: true,
        ignore_blank_lines: true,
        ..Settings::default()
    };
    assert!(Lines::new("É b\n \n\tc", &human).equals(&Lines::new("éB\nc\n\n", &human)));
}

#[test]
fn different_bytes_stay_different_and_show() {
    let all: [&[u8]; 5] = [
        b"\xff",
        b"\xfe",
        "\u{fffd}".as_bytes(),
        "\u{10ffff}".as_bytes(),
        b"\\xff",
    ];
    for (index, a) in all.iter().enumerate() {
        assert!(all[..index].iter().all(|b| decode(a) != decode(b)), "{a:?}");
    }
    assert_eq!(
        excerpt(&decode(b"\xff\x1b[0m\t\xc2\xa0")),
        "\n| \\xff\\u{1b}[0m\\t\\u{a0}"
    );
}

#[test]
fn a_pattern_covers_a_whole_line() {
    let matches = |source| {
        pattern(source, Extent::WholeLine, &Settings::default())
            .map(|it| lines("ab\ncd").matching(&it))
            .ok()
    };
    assert_eq!(
        [matches("a|d"), matches("c."), matches("a)(b")],
        [Some(None), Some(Some(1)), None]
    );
}

#[test]
fn a_blank_line_is_held_only_by_a_blank_one() {
    for (text, is_held) in [("a\nx\nb", false), ("a\n \r\nb", true)] {
        let mut actual = lines(text);
        let mut expected = lines("a\n\nb");
        assert_eq!(actual.find(&expected).is_some(), is_held);
        actual.sort();
        expected.sort();
        assert_eq!(actual.lacks(&expected).is_none(), is_held);
    }
}

#[test]
fn searches_agree_with_trying_everything() {
    fn fits(expected: &[&str], actual: &[&str]) -> bool {
        let Some((first, rest)) = expected.split_first() else {
            return true;
        };
        (0..actual.len()).any(|at| {
            actual[at].contains(first) && fits(rest, &[&actual[..at], &actual[at + 1..]].concat())
        })
    }
    let mut random = fastrand::Rng::with_seed(11);
    let mut next = |below| random.usize(..below);
    for round in 0..10_000 {
        // Texts of four bytes or more are looked up, and the others searched for.
        let words = [
            ["a", "b", "c", "ab", "bc", "ca", "abc", "bca"],
            [
                "abcd", "bcde", "cd", "abcde", "cdef", "bcdef", "abcdef", "cdefabcd",
            ],
        ][round % 2];
        let expected: Vec<_> = (0..=next(4)).map(|_| words[next(5)]).collect();
        let actual: Vec<_> = (0..next(7)).map(|_| words[next(8)]).collect();
        let texts = [expected.join("\n"), actual.join("\n")];
        let mut parts = lines(&texts[0]);
        let mut all = lines(&texts[1]);
        let holds = |window: &[&str]| {
            window
                .iter()
                .zip(&expected)
                .all(|(line, part)| line.contains(part))
        };
        assert_eq!(
            all.find(&parts),
            actual.windows(expected.len()).position(holds),
            "{texts:?}"
        );
        parts.sort();
        all.sort();
        assert_eq!(
            all.lacks(&parts).is_none(),
            fits(&expected, &actual),
            "{texts:?}"
        );
    }
}

/// Line by line, each of these would take 10⁹ comparisons.
#[test]
fn repeated_lines_are_searched_quickly() {
    let run = "a\n".repeat(10_000);
    assert_eq!(
        lines(&run.repeat(10)).find(&lines(&format!("{run}b"))),
        None
    );
    assert_eq!(
        lines(&format!("{run}b\n").repeat(20)).find(&lines(&format!("{run}a"))),
        None
    );
}

/// The lines sort in one order and their parts in the other, so line by line this would take 10⁹ comparisons.
#[test]
fn unordered_parts_are_searched_quickly() {
    let actual: String = (0..50_000)
        .map(|n| format!("{:05} item {n:05}.\n", 50_000 - n))
        .collect();
    let expected: String = (0..=50_000).map(|n| format!("item {n:05}\n")).collect();
    let mut all = lines(&actual);
    let mut parts = lines(&expected);
    all.sort();
    parts.sort();
    assert_eq!(all.lacks(&parts), Some(50_000));
}

#[test]
fn a_diff_is_bounded_and_shows_the_difference() {
    let numbers = |step: usize| {
        (0..50_000)
            .map(|n| format!("{}\n", n * step))
            .collect::<String>()
    };
    assert!(
        diff(&lines(&numbers(1)), &lines(&numbers(7)))
            .lines()
            .count()
            < 70
    );
    let changed = numbers(1).replace("\n40000\n", "\nx\n");
    assert!(
        diff(&lines(&numbers(1)), &lines(&changed)).contains("\n  39999\n- 40000\n+ x\n  40001\n")
    );
    let long = |end: &str| "x".repeat(100_000) + end;
    let shown = diff(&lines(&long("a")), &lines(&long("b")));
    assert!(
        shown.len() < 200 && shown.contains("xa\n") && shown.ends_with("xb"),
        "{shown}"
    );
}

fn looks_like(text: &str, pattern: &str) -> bool {
    Pattern::new(pattern, &Settings::default()).matches(&lines(text))
}

fn revised(pattern: &str, text: &str) -> String {
    let pattern = Pattern::new(pattern, &Settings::default());
    let text = lines(text);
    let line = |&(Entry::Kept(line) | Entry::New(line)): &Entry<'_>| format!("{}\n", line.text);
    pattern.revise(&text).entries().iter().map(line).collect()
}

/// Tries every way to share the text among the wildcards.
fn naive<T: Copy>(
    pattern: &[T],
    text: &[T],
    is_any: fn(T) -> bool,
    fits: fn(T, T) -> bool,
) -> bool {
    match (pattern, text) {
        ([], _) => text.is_empty(),
        ([any, rest @ ..], _) if is_any(*any) => {
            (0..=text.len()).any(|skip| naive(rest, &text[skip..], is_any, fits))
        }
        ([part, rest @ ..], [item, text @ ..]) => {
            fits(*part, *item) && naive(rest, text, is_any, fits)
        }
        _ => false,
    }
}

#[test]
fn wildcards_match_as_a_naive_search_does_and_a_revision_always_matches() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut text = |pieces: &[&str], gaps: bool| -> String {
        let mut text = String::new();
        for _ in 0..random.usize(..6) {
            if gaps && random.u8(..3) == 0 {
                text.push_str("...");
            } else {
                (0..random.usize(1..4))
                    .for_each(|_| text.push_str(pieces[random.usize(..pieces.len())]));
            }
            text.push('\n');
        }
        text
    };
    let fits = |part: &str, line: &str| {
        let part = part.replace("[..]", "*");
        naive(
            part.as_bytes(),
            line.as_bytes(),
            |byte| byte == b'*',
            |a, b| a == b,
        )
    };
    let mut matched = 0;
    for _ in 0..10_000 {
        let pattern = text(&["a", "é", "[..]", "[..]"], true);
        let actual = text(&["a", "é"], false);
        let [parts, all] = [&pattern, &actual].map(|text| text.lines().collect::<Vec<_>>());
        let expected = naive(&parts, &all, |part| part == "...", fits);
        assert_eq!(
            looks_like(&actual, &pattern),
            expected,
            "{pattern}\n{actual}"
        );
        let revision = revised(&pattern, &actual);
        assert!(looks_like(&actual, &revision), "{pattern}\n{actual}");
        assert_eq!(revision == pattern, expected, "{pattern}\n{actual}");
        matched += usize::from(expected);
    }
    assert!(matched > 500, "{matched}");
}

#[test]
fn many_wildcards_that_nearly_match_take_no_search() {
    assert!(!looks_like(
        &"a".repeat(100_000),
        &("[..]a".repeat(1000) + "[..]b[..]")
    ));
    assert!(!looks_like(
        &"a\n".repeat(20_000),
        &("...\na\n".repeat(1000) + "...\nb\n...")
    ));
    assert!(!looks_like(
        &"a\n".repeat(20_000),
        &format!("...\n{}b\n...", "a[..]\n".repeat(10_000))
    ));
}

#[test]
fn only_the_exact_spelling_is_a_wildcard() {
    assert!(looks_like("name: \r\n", "name: [..]"));
    assert!(!looks_like("name:", "name: [..]"));
    assert!(!looks_like("a\nb", "a[..]b"));
    assert!(!looks_like("a", " ..."));
    let mut human = Settings::default();
    human.match_as_humans();
    let matches = |pattern| Pattern::new(pattern, &human).matches(&Lines::new("A b c", &human));
    assert!(matches("a[..] C") && !matches("a[ .. ]c") && !matches(". . ."));
}

#[test]
fn a_revision_keeps_the_wildcards_that_still_match() {
    for (old, actual, new) in [
        ("id [..]|old", "id 7|new|more", "id [..]|new|more"),
        ("id [..]|end", "key 7|end", "key 7|end"),
        ("old|...|took [..]", "new|a|b|took 3s", "new|...|took [..]"),
        ("old|[..]|[..]|z", "new|7|8|z", "new|[..]|[..]|z"),
        ("a|...|old", "a|b|c|new", "a|...|new"),
        ("...|id [..]|old|...", "a|id 7|new|b", "...|id [..]|new|..."),
        ("...|gone|...", "a|b", "a|b"),
        ("...|old", "...|[..]|new", "...|new"),
    ] {
        let [old, actual, new] = [old, actual, new].map(|text| text.replace('|', "\n") + "\n");
        assert_eq!(revised(&old, &actual), new);
    }
}

#[test]
fn a_revision_is_rough_only_past_its_limit() {
    let text = lines("first\nlast");
    for (parts, is_rough) in [(MOST_MISMATCHES, false), (MOST_MISMATCHES + 1, true)] {
        let pattern = format!("first\n...\n{}l[..]", "gone\n...\n".repeat(parts));
        let pattern = Pattern::new(&pattern, &Settings::default());
        let revision = pattern.revise(&text);
        assert_eq!(revision.is_rough, is_rough);
        assert!(pattern.diff(&revision).contains("- gone"));
    }
}
