//! Reads and writes a transcript: `$ command`, perhaps `? 2` for its exit code, then what its output looks like.

use std::fmt;

use crate::words;

/// A command, and the lines below it.
#[derive(Debug)]
pub(crate) struct Exchange<'a> {
    /// The index of its first line in the block.
    pub(crate) index: usize,
    pub(crate) command: &'a str,
    pub(crate) code: u32,
    pub(crate) output: &'a str,
    /// Its line, with the blank ones above if it is the first.
    prompt: &'a str,
    /// The line that gives its code, or nothing.
    status: &'a str,
    /// The blank lines after its output.
    spacing: &'a str,
}

/// Why a block is not a transcript.
#[derive(Debug, PartialEq, Eq)]
pub enum Error {
    NoCommand,
    Words(words::Error),
    /// A command that could only change the shell that ran it, and the step to use instead.
    BuiltIn(&'static str, &'static str),
    BadCode(String),
}

const BUILT_INS: [(&str, &str); 2] = [
    ("cd", "I am in the directory D"),
    ("export", "the environment variable V is X"),
];

/// Each line of `block` ends in a newline. An error comes with the index of its line.
pub(crate) fn read(block: &str, bbt: bool) -> Result<Vec<Exchange<'_>>, (usize, Error)> {
    let mut exchanges = Vec::new();
    let mut lines = block.split_inclusive('\n').enumerate().peekable();
    let mut rest = block;
    let mut length = 0;
    while let Some((index, line)) = lines.next() {
        length += line.len();
        if is_blank(line) {
            continue;
        }
        let command = command(line).ok_or((index, Error::NoCommand))?;
        check(command, bbt).map_err(|error| (index, error))?;
        let status = lines.next_if(|(_, line)| code(line).is_some());
        let status = status.map_or("", |(_, line)| line);
        let digits = code(status).unwrap_or("0");
        let code = digits
            .parse()
            .map_err(|_| (index + 1, Error::BadCode(digits.to_owned())))?;
        let prompt = &rest[..length];
        rest = &rest[length + status.len()..];
        length = 0;
        while let Some((_, line)) = lines.next_if(|(_, line)| self::command(line).is_none()) {
            length += line.len();
        }
        let output = without_spacing(&rest[..length]);
        let spacing = &rest[output.len()..length];
        (rest, length) = (&rest[length..], 0);
        exchanges.push(Exchange {
            index,
            command,
            code,
            output,
            prompt,
            status,
            spacing,
        });
    }
    if exchanges.is_empty() {
        return Err((0, Error::NoCommand));
    }
    Ok(exchanges)
}

fn check(command: &str, bbt: bool) -> Result<(), Error> {
    words::refuse_shell_syntax(command, bbt).map_err(Error::Words)?;
    let words = words::split(command).map_err(Error::Words)?;
    // Some systems have a program `cd`, which succeeds and does nothing.
    match BUILT_INS.iter().find(|(name, _)| *name == words[0]) {
        Some((name, step)) => Err(Error::BuiltIn(name, step)),
        None => Ok(()),
    }
}

impl Exchange<'_> {
    /// Its text with this code and output. The error is a line of the output that would be read as a command.
    pub(crate) fn rewritten<'o>(&self, code: u32, output: &'o str) -> Result<String, &'o str> {
        if let Some(line) = output.lines().find(|line| command(line).is_some()) {
            return Err(line);
        }
        // Below a `? 0`, a first line like `? 1` is output.
        let starts_like_status = output.lines().next().and_then(self::code).is_some();
        let status = if code == self.code && !self.status.is_empty() {
            self.status.to_owned()
        } else if code != 0 || starts_like_status {
            format!("? {code}\n")
        } else {
            String::new()
        };
        Ok([self.prompt, &status, output, self.spacing].concat())
    }
}

/// The text without the blank lines at its end, which in a transcript only set commands apart.
pub(crate) fn without_spacing(text: &str) -> &str {
    let lines = text.split_inclusive('\n').rev();
    let spacing: usize = lines.take_while(|line| is_blank(line)).map(str::len).sum();
    &text[..text.len() - spacing]
}

const SPACE: [char; 4] = [' ', '\t', '\r', '\n'];

fn is_blank(line: &str) -> bool {
    line.trim_matches(SPACE).is_empty()
}

/// What follows `mark` and a space.
fn after(mark: char, line: &str) -> Option<&str> {
    let rest = line.strip_prefix(mark)?;
    (rest.is_empty() || rest.starts_with(SPACE)).then(|| rest.trim_matches(SPACE))
}

fn command(line: &str) -> Option<&str> {
    after('$', line)
}

/// Only a number counts, since programs start their questions with `?` too.
fn code(line: &str) -> Option<&str> {
    after('?', line)
        .filter(|rest| !rest.is_empty() && rest.bytes().all(|byte| byte.is_ascii_digit()))
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoCommand => f.write_str(
                "a transcript must start with a command\n\
                 help: write `$ ` before it; to show a block and not run it, give it another language than `console`",
            ),
            Self::Words(error) => error.fmt(f),
            Self::BuiltIn(name, step) => write!(
                f,
                "`{name}` needs a shell, and none runs a transcript\n\
                 help: write the step `Given {step}`, and the commands after it below `Then the terminal shows`"
            ),
            Self::BadCode(digits) => write!(f, "`{digits}` is too large for an exit code"),
        }
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_has_the_lines_below_it() {
        let block = "\n$ a b\n? 2\n? 3\n\n$5\n \n\n$\tc\n? why\n$ d\n";
        let exchanges = read(block, false).unwrap();
        let parts: Vec<_> = exchanges
            .iter()
            .map(|it| (it.index, it.command, it.code, it.output))
            .collect();
        assert_eq!(
            parts,
            [
                (1, "a b", 2, "? 3\n\n$5\n"),
                (8, "c", 0, "? why\n"),
                (10, "d", 0, "")
            ]
        );
    }

    #[test]
    fn a_mistake_has_its_line() {
        for (block, index, error) in [
            ("", 0, Error::NoCommand),
            ("\nls\n$ a\n", 1, Error::NoCommand),
            ("$ a\n$\n", 1, Error::Words(words::Error::Empty)),
            (
                "$ a\n$ b | c\n",
                1,
                Error::Words(words::Error::ShellSyntax('|')),
            ),
            (
                "$ a\n? 9999999999\n",
                1,
                Error::BadCode("9999999999".to_owned()),
            ),
            ("$ cd a\n", 0, Error::BuiltIn("cd", BUILT_INS[0].1)),
        ] {
            assert_eq!(read(block, false).unwrap_err(), (index, error));
        }
    }

    #[test]
    fn what_is_written_reads_back_or_is_refused() {
        const LINES: [&str; 9] = [
            "$ a\n", "$\n", "$b\n", "? 1\n", "? 0\n", "?\n", "\n", " \n", "é\n",
        ];
        let mut random = fastrand::Rng::with_seed(5);
        let mut text = || -> String {
            (0..random.usize(..5))
                .map(|_| LINES[random.usize(..LINES.len())])
                .collect()
        };
        let mut written = 0;
        for round in 0..3000 {
            let (block, output) = (format!("\n$ first\n{}", text()), text());
            let Ok(exchanges) = read(&block, false) else {
                continue;
            };
            let unchanged = exchanges
                .iter()
                .map(|it| it.rewritten(it.code, it.output).unwrap());
            assert_eq!(unchanged.collect::<String>(), block);
            let (code, output) = (round % 2, without_spacing(&output));
            if let Ok(new) = exchanges[0].rewritten(code, output) {
                let again = read(&new, false).unwrap();
                assert_eq!(
                    (again.len(), again[0].code, again[0].output),
                    (1, code, output)
                );
                written += 1;
            }
        }
        assert!(written > 1000, "{written}");
    }
}
