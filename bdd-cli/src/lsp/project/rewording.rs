//! Puts the values of an undefined step into a wording that is defined.

use bdd_commands::grammar::Step;
use bdd_documents::Ending;
use bdd_runner::editor::Part;
use bdd_runtime::Role;

const QUOTES: [char; 3] = ['"', '\'', '`'];

/// The wording with the values and the ending of `step`. A placeholder that gets no value shows its name.
pub fn fill(parts: &[Part], step: &str) -> String {
    let text = Ending::likeliest(step).text;
    let mut values = values(parts, text).into_iter();
    let mut filled = String::new();
    for part in parts {
        match part {
            Part::Text(text) => filled += text,
            Part::Placeholder(name) => match values.next() {
                Some(value) if filled.ends_with(QUOTES) => filled += value.trim_matches(QUOTES),
                Some(value) => filled += value,
                None => filled += &format!("{{{name}}}"),
            },
        }
    }
    filled + &step[text.len()..]
}

/// What looks like a value in `text`, or if that is too little, the words that stand where the placeholders do.
fn values<'a>(parts: &[Part], text: &'a str) -> Vec<&'a str> {
    let shape: String = (parts.iter())
        .map(|part| match part {
            Part::Text(text) => text,
            Part::Placeholder(_) => "\0",
        })
        .collect();
    let words = words(text);
    let is_value = |word: &&str| {
        let unsigned = word.trim_start_matches('-');
        word.starts_with(QUOTES) || unsigned.starts_with(|c: char| c == '<' || c.is_ascii_digit())
    };
    let obvious: Vec<_> = words.iter().copied().filter(is_value).collect();
    if obvious.len() == shape.matches('\0').count() || shape.split(' ').count() != words.len() {
        return obvious;
    }
    let pairs = shape.split(' ').zip(words);
    pairs
        .filter_map(|(own, word)| value_in(word, own))
        .collect()
}

/// If `own`, a word of the wording, has a placeholder: `word` without the text that `own` has around that.
fn value_in<'a>(word: &'a str, own: &str) -> Option<&'a str> {
    let (before, after) = own.split_once('\0')?;
    let word = word.strip_prefix(before).unwrap_or(word);
    Some(word.strip_suffix(after).unwrap_or(word))
}

/// What is in quotes counts as one word.
fn words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let closing = QUOTES.contains(&first).then(|| rest[1..].find(first));
        let quoted = closing.flatten().map(|inside| inside + 2);
        let (word, after) = rest.split_at(quoted.or(rest.find(' ')).unwrap_or(rest.len()));
        words.push(word);
        rest = after.trim_start();
    }
    words
}

/// What to type for a wording of a command step, whose capital letters the grammar's legend explains.
pub fn command_parts(wording: &str) -> Vec<Part> {
    // Without its `does not`, a verb needs its ending.
    let endings = [
        ("contain", "contains"),
        ("match", "matches"),
        ("fail", "fails"),
        ("exit", "exits"),
    ];
    let wording = endings
        .iter()
        .fold(wording.to_owned(), |wording, (verb, alone)| {
            wording.replace(&format!("[does not] {verb}"), alone)
        });
    let required: String = wording.split(['[', ']']).step_by(2).collect();
    let mut parts = Vec::new();
    let mut text = String::new();
    for word in required.split_whitespace() {
        let name = match word {
            "B" | "…" => continue,
            "F" => "file",
            "D" => "directory",
            "C" => "command",
            "R" => "regexp",
            "V" => "variable",
            "N" => "number",
            "P" => "platform",
            "S" => "name",
            "T" | "X" => "text",
            _ => {
                text += &format!("{word} ");
                continue;
            }
        };
        parts.extend([Part::Text(text + "`"), Part::Placeholder(name.to_owned())]);
        text = "` ".to_owned();
    }
    parts.push(Part::Text(text.trim_end().to_owned()));
    parts
}

/// The nearest command steps, of those that are understood with the values of `text`.
pub fn command_steps(text: &str, role: Option<Role>) -> Vec<String> {
    let read = |text: &str| {
        let step = Step {
            text,
            role,
            has_block: false,
            bbt: false,
        };
        step.read()
    };
    let nearest = read(text).err().map(|error| error.nearest);
    let mut steps = Vec::new();
    for form in nearest.unwrap_or_default() {
        let (_keyword, wording) = form.split_once(' ').unwrap_or_default();
        let parts = command_parts(wording);
        let is_placeholder = |part: &&Part| matches!(part, Part::Placeholder(_));
        let fits = parts.iter().filter(is_placeholder).count() == values(&parts, text).len();
        let step = fill(&parts, text);
        if fits && read(&step).is_ok() && !steps.contains(&step) {
            steps.push(step);
        }
    }
    steps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_touches_a_placeholder_is_not_doubled() {
        let text = |text: &str| Part::Text(text.to_owned());
        let value = || Part::Placeholder("n".to_owned());
        let parts = [
            text("account a"),
            value(),
            text(" receives "),
            value(),
            text("%"),
        ];
        assert_eq!(
            fill(&parts, "account a1 recieves 12%"),
            "account a1 receives 12%"
        );
    }
}
