//! The words that a sentence may have beside those of its form.

/// Words that cannot change a meaning, and so may stand anywhere. A word that can, even in one sentence, does not
/// belong here: `below` may point at a block, but not in `the exit code is below 2`.
#[rustfmt::skip]
pub const HARMLESS: &[&str] = &[
    "a", "an", "the", "this", "following", "resulting", "existing",
    "i", "we", "you", "my", "our", "your", "its",
    "do", "does", "did", "should", "shall", "must", "will",
    "now", "then", "still", "also", "yet", "anymore",
];

/// The words that [`Settings::bbt`](crate::Settings::bbt) never passes over: those that count to bbt, and those
/// without which one of our other forms would be read as one of its own.
#[rustfmt::skip]
pub(super) const NEVER_PASSED_OVER: &[&str] = &[
    "run", "get", "is", "contain", "match", "fail", "not", "or", "successfully", "new", "executable", "unordered",
    "file", "directory", "error", "output", "stdout", "stderr", "variable", "exist", "succeed",
    "am", "copy", "append",
];

/// The one spelling by which the forms know a word, which is in lower case.
pub(super) fn usual(word: &str) -> &str {
    match word {
        "runs" | "running" | "ran" | "execute" | "executes" | "executed" => "run",
        "gets" | "got" => "get",
        "are" | "be" => "is",
        "have" => "has",
        "equals" => "equal",
        "contains" | "containing" => "contain",
        "matches" | "matching" => "match",
        "shows" => "show",
        "looks" => "look",
        "exists" => "exist",
        "appends" | "appended" => "append",
        "exits" => "exit",
        "fails" => "fail",
        "succeeds" => "succeed",
        "occurs" => "occur",
        "saves" => "save",
        "starts" => "start",
        "types" => "type",
        "waits" => "wait",
        "stops" => "stop",
        "errors" => "error",
        "dir" | "folder" => "directory",
        "it" | "program" => "command",
        "string" | "content" | "contents" => "text",
        "regex" | "pattern" => "regexp",
        "stdin" => "input",
        "env" => "environment",
        "var" => "variable",
        "called" => "named",
        "zero" => "0",
        "nonzero" => "non-zero",
        "theres" | "there’s" => "there's",
        "no" | "never" | "cannot" => "not",
        _ => match ["n't", "n’t", "nt"]
            .iter()
            .find_map(|end| word.strip_suffix(end))
        {
            Some("is" | "are") => "isn't",
            Some("do" | "does" | "did" | "should" | "sha" | "must") => "not",
            Some("wo" | "would" | "ca" | "could") => "not",
            _ => word,
        },
    }
}

/// Runs of words, and what the forms say for them. They are replaced in this order, once the harmless words are gone
/// and the others have their [`usual`] spelling.
pub(super) const PHRASES: &[(&[&str], &[&str])] = &[
    (&["in", "any", "order"], &["unordered"]),
    (&["isn't"], &["is", "not"]),
    (&["there's"], &["there", "is"]),
    (&["nothing"], &["not", "output"]),
    (&["not", "more"], &["not"]),
    (&["not", "longer"], &["not"]),
    (&["not", "any"], &["not"]),
    (&["not", "get", "any"], &["not", "get"]),
    (&["with", "not"], &["without"]),
    (&["without", "any"], &["without"]),
    // Verbs.
    (&["user", "run"], &["run"]),
    (&["user", "successfully"], &["successfully"]),
    (&["has", "run"], &["run"]),
    (&["there", "exist"], &["there", "is"]),
    (&["equal", "to"], &["equal"]),
    (&["same", "as"], &["equal"]),
    (&["set", "to"], &["equal"]),
    (&["not", "is", "any"], &["is", "not"]),
    (&["not", "is"], &["is", "not"]),
    (&["is", "not", "equal"], &["is", "not"]),
    (&["not", "equal"], &["is", "not"]),
    (&["is", "equal"], &["is"]),
    (&["equal"], &["is"]),
    (&["is", "present"], &["exist"]),
    (&["is", "not", "present"], &["not", "exist"]),
    (&["is", "absent"], &["not", "exist"]),
    // Files.
    (&["text", "of", "file"], &["file"]),
    (&["text", "of"], &["file"]),
    (&["text", "file"], &["file"]),
    (&["input", "file"], &["file"]),
    (&["output", "file"], &["file"]),
    (&["output", "directory"], &["directory"]),
    (&["file", "named"], &["file"]),
    (&["directory", "named"], &["directory"]),
    // Commands and their streams.
    (&["last", "command"], &["command"]),
    (&["command", "output"], &["output"]),
    (&["standard", "input"], &["input"]),
    (&["standard", "output"], &["stdout"]),
    (&["standard", "error"], &["stderr"]),
    (&["error", "output"], &["stderr"]),
    (&["stderr", "output"], &["stderr"]),
    (&["output", "on", "stdout"], &["stdout"]),
    (&["output", "on", "stderr"], &["stderr"]),
    (&["exit", "code"], &["status"]),
    (&["exit", "status"], &["status"]),
    (&["return", "code"], &["status"]),
    (&["status", "code"], &["status"]),
    (&["with", "code"], &["with", "status"]),
    (&["environment", "variable"], &["variable"]),
    (&["regular", "expression"], &["regexp"]),
];
