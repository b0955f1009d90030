//! Lets a description keep its Markdown, but no HTML, no unsafe link and nothing that outlasts it.
//!
//! It needs no parser. It writes code and links out afresh, and escapes every other mark that could
//! start one of them or a tag. Emphasis, lists, quotes and tables pass as they are.

use crate::tag_links::is_on_the_web;

/// How far the end of a link or of code is looked for, which keeps the time linear.
const REACH: usize = 2000;

pub(super) fn prose(description: &str) -> String {
    // A lone carriage return ends a line in Markdown.
    let description = description.replace("\r\n", "\n").replace('\r', "\n");
    let has_table = description.lines().any(|line| {
        line.contains('-') && line.contains(['|', ':']) && !line.contains(char::is_alphanumeric)
    });
    let mut out = String::new();
    let mut lines = description.lines();
    while let Some(line) = lines.next() {
        let words = line.trim_start();
        let indent = &line[..line.len() - words.len()];
        let after_hashes = words.trim_start_matches('#');
        if let Some(fence) = fence(words) {
            let code = lines
                .by_ref()
                .take_while(|line| !line.trim_start().starts_with(fence))
                .map(|line| line.strip_prefix(indent).unwrap_or(line));
            code_block(&code.collect::<Vec<_>>().join("\n"), &mut out);
        } else if words.starts_with('#') && after_hashes.starts_with(' ') {
            // The report's own headings are its outline, so this one is only bold.
            out += "\n**";
            inline(after_hashes.trim(), has_table, &mut out);
            out += "**\n";
        } else {
            let is_underline = ['-', '=']
                .iter()
                .any(|&c| words.trim_end().chars().all(|it| it == c));
            if is_underline && !words.is_empty() {
                out.push('\n');
            }
            inline(line, has_table, &mut out);
        }
        out.push('\n');
    }
    out.trim_matches('\n').to_owned()
}

/// The backticks or tildes with which the line opens a block of code.
fn fence(line: &str) -> Option<&str> {
    let mark = line.chars().next().filter(|c| matches!(c, '`' | '~'))?;
    let (fence, rest) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (fence.len() >= 3 && !rest.contains('`')).then_some(fence)
}

fn code_block(code: &str, out: &mut String) {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    *out += &format!("\n{fence}\n");
    code.chars().for_each(|c| push_legibly(c, out));
    *out += &format!("\n{fence}");
}

fn inline(line: &str, has_table: bool, out: &mut String) {
    let mut rest = line;
    // GitHub makes a link of a bare address, and that would swallow a backtick that follows it.
    let mut in_word = false;
    while let Some(c) = rest.chars().next() {
        let end = (0..=rest.len().min(REACH)).rfind(|&end| rest.is_char_boundary(end));
        let near = &rest[..end.unwrap_or(0)];
        let taken = match c {
            '`' if !in_word => code(near, has_table, out),
            '[' => link(near, out),
            '<' => autolink(near, out),
            _ => None,
        };
        if let Some(length) = taken {
            rest = &rest[length..];
            continue;
        }
        in_word = c.is_alphanumeric() || (in_word && c != ' ');
        rest = &rest[c.len_utf8()..];
        match (c, rest.chars().next()) {
            ('\\', Some(next)) if next.is_ascii_punctuation() => {
                out.extend(['\\', next]);
                rest = &rest[1..];
            }
            // An image becomes a link, so that reading the report loads nothing.
            ('!', Some('[')) | ('\\' | '`' | '[' | ']' | '<' | '~' | '$' | '#', _) => {
                out.extend(['\\', c])
            }
            _ => push_legibly(c, out),
        }
    }
}

/// Writes the code that `text` starts with, and gives its length.
fn code(text: &str, has_table: bool, out: &mut String) -> Option<usize> {
    let (ticks, rest) = text.split_at(text.len() - text.trim_start_matches('`').len());
    let (code, after) = rest.split_once(ticks).filter(|_| ticks.len() < 3)?;
    // A table is cut into cells before its code is read, and readers differ on a `\|` there.
    if after.starts_with('`') || (has_table && code.contains("\\|")) {
        return None;
    }
    *out += ticks;
    for c in code.chars() {
        if c == '|' && has_table {
            out.push('\\');
        }
        push_legibly(c, out);
    }
    *out += ticks;
    Some(text.len() - after.len())
}

/// The same for `[words](address)`.
fn link(text: &str, out: &mut String) -> Option<usize> {
    let (words, rest) = text[1..].split_once(']')?;
    let (url, after) = rest.strip_prefix('(')?.split_once(')')?;
    let path = url.strip_prefix("mailto:").unwrap_or(url);
    let is_plain = path
        .chars()
        .all(|c| c.is_alphanumeric() || "/._-#?=%+@".contains(c));
    if words.contains('[') || url.contains(['(', '|']) || !(is_plain || is_on_the_web(url)) {
        return None;
    }
    out.push('[');
    inline(words, true, out);
    *out += &format!("]({url})");
    Some(text.len() - after.len())
}

/// The same for `<address>`.
fn autolink(text: &str, out: &mut String) -> Option<usize> {
    let (url, _) = text[1..].split_once('>')?;
    let length = url.len() + 2;
    (is_on_the_web(url) && !url.contains(['|', '['])).then(|| {
        *out += &text[..length];
        length
    })
}

fn push_legibly(c: char, out: &mut String) {
    if c.is_control() && !matches!(c, '\t' | '\n') {
        out.extend(c.escape_default());
    } else {
        out.push(c);
    }
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{Event, Options, Parser, Tag};

    use super::prose;

    #[test]
    fn ordinary_markdown_is_kept() {
        let text = "A *b* `Vec<T>` [c](https://a.example/?a&b) <https://a.example>\n\n- one\n  - two\n\n> quote";
        assert_eq!(prose(text), text);
        assert_eq!(prose("# Why\r\n~~~\r\n<b>"), "**Why**\n\n\n```\n<b>\n```");
    }

    #[test]
    fn no_text_gives_html_an_unsafe_link_or_an_open_block() {
        const PARTS: [&str; 26] = [
            "`",
            "``",
            "```",
            "~~~",
            "\n",
            "\r",
            "\n\n",
            " ",
            "    ",
            "\\",
            "<b>",
            "<!--",
            "[",
            "]",
            "!",
            "[a](b)",
            "(javascript:a)",
            "(javascript&#58;a)",
            "[a]: javascript:a",
            "<javascript:a>",
            "|",
            "\n-|-\n",
            "- ",
            "> ",
            "# ",
            "é",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let text: String = (0..12)
                .map(|_| PARTS[random.usize(..PARTS.len())])
                .collect();
            let page = prose(&text) + "\n\n### Next\n";
            let mut headings = 0;
            for event in Parser::new_ext(&page, Options::ENABLE_TABLES) {
                match event {
                    Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }) => {
                        panic!("{text:?} gives {page:?}")
                    }
                    Event::Start(Tag::Link { dest_url, .. }) => {
                        assert_eq!(&*dest_url, "b", "{text:?}")
                    }
                    Event::Start(Tag::Heading { level, .. }) => {
                        headings += usize::from(level as u8 == 3)
                    }
                    _ => {}
                }
            }
            assert_eq!(headings, 1, "{text:?} gives {page:?}");
        }
    }
}
