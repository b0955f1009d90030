//! The words that count. Any other is filler.

use super::Stream;

/// What a word or a value is to the grammar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Value(String),
    Number(String),
    Run,
    Get,
    Is,
    Contain,
    Match,
    Exist,
    Fail,
    Succeed,
    Or,
    File,
    Dir,
    Error,
    Stream(Stream),
    ExitCode,
    Input,
    Variable,
    Mark(Mark),
    /// It changes what a sentence says, in a way that no form has.
    Foreign,
    /// Filler that any sentence may have.
    Common,
    /// Any other filler.
    Other,
    /// Punctuation between clauses.
    Break,
}

/// A word whose place in the sentence is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Not,
    Successfully,
    Unordered,
    New,
    Executable,
    Empty,
    Exactly,
    /// It would narrow a comparison, as `starting` does, but may describe a command or an error.
    Qualifier,
}

impl Token {
    pub(super) fn is_verb(&self) -> bool {
        use Token::*;
        matches!(
            self,
            Run | Get | Is | Contain | Match | Exist | Fail | Succeed
        )
    }

    pub(super) fn is_filler(&self) -> bool {
        matches!(self, Self::Common | Self::Other | Self::Break)
    }
}

const NOT: Token = Token::Mark(Mark::Not);
const OUTPUT: Token = Token::Stream(Stream::Both);

/// What two neighbouring words mean together, if that is not what they mean apart.
pub(super) fn pair(first: &str, second: &str) -> Option<&'static [Token]> {
    Some(match (first, second) {
        ("standard", "output" | "out") => &[Token::Stream(Stream::Stdout)],
        ("standard", "error") | ("error", "output" | "stream") => &[Token::Stream(Stream::Stderr)],
        ("output" | "input" | "error", "file") => &[Token::File],
        ("output" | "input", "dir" | "directory" | "folder") => &[Token::Dir],
        ("exit" | "return" | "status", "code" | "status") => &[Token::ExitCode],
        ("environment" | "env", "variable" | "var") => &[Token::Variable],
        ("there", "exist" | "exists") => &[Token::Is],
        ("any", "order") => &[Token::Mark(Mark::Unordered)],
        ("no", "more" | "longer") => &[NOT],
        ("first" | "second" | "third" | "last" | "every" | "each" | "all", "line" | "lines") => {
            &[Token::Mark(Mark::Qualifier)]
        }
        ("fail" | "fails" | "failed", "to")
        | ("error" | "output", "free")
        | ("free", "of" | "from") => &[Token::Foreign],
        _ => return None,
    })
}

/// `word` is in lower case, and has no apostrophe. `contracted` says that it ended in `n't`.
pub(super) fn word(word: &str, contracted: bool) -> &'static [Token] {
    match word {
        "run" | "runs" | "running" | "ran" => &[Token::Run],
        "get" | "gets" | "got" => &[Token::Get],
        "is" | "are" | "be" | "theres" | "equal" | "equals" => &[Token::Is],
        "isnt" | "arent" | "unequal" => &[Token::Is, NOT],
        "contain" | "contains" | "containing" => &[Token::Contain],
        "match" | "matches" | "matching" => &[Token::Match],
        "exist" | "exists" | "present" | "created" => &[Token::Exist],
        "absent" => &[NOT, Token::Exist],
        "fail" | "fails" => &[Token::Fail],
        "succeed" | "succeeds" => &[Token::Succeed],
        "or" => &[Token::Or],
        "file" => &[Token::File],
        "dir" | "directory" | "folder" => &[Token::Dir],
        "error" | "errors" => &[Token::Error],
        "output" | "outputs" => &[OUTPUT],
        "stdout" => &[Token::Stream(Stream::Stdout)],
        "stderr" => &[Token::Stream(Stream::Stderr)],
        "status" | "exit" | "exits" => &[Token::ExitCode],
        "input" | "stdin" => &[Token::Input],
        "successfully" => &[Token::Mark(Mark::Successfully)],
        "unordered" => &[Token::Mark(Mark::Unordered)],
        "new" => &[Token::Mark(Mark::New)],
        "executable" => &[Token::Mark(Mark::Executable)],
        "empty" => &[Token::Mark(Mark::Empty)],
        "only" | "exactly" => &[Token::Mark(Mark::Exactly)],
        "nothing" => &[NOT, OUTPUT],
        "no" | "not" | "non" | "never" | "without" | "cannot" | "none" | "neither" | "nor"
        | "nowhere" | "dont" | "doesnt" | "didnt" | "cant" | "couldnt" | "wont" | "wouldnt"
        | "shouldnt" | "mustnt" | "shant" | "hasnt" | "havent" | "hadnt" | "wasnt" | "werent" => {
            &[NOT]
        }
        _ if contracted => &[NOT],
        "different" | "differs" | "differ" | "unlike" | "than" | "missing" | "lacks"
        | "lacking" | "gone" | "removed" | "deleted" | "nonexistent" | "inexistent" | "starts"
        | "starting" | "begins" | "beginning" | "ends" | "ending" | "ignoring" | "insensitive"
        | "insensitively" | "excluding" | "instead" | "once" | "but" => {
            &[Token::Mark(Mark::Qualifier)]
        }
        "twice" | "thrice" | "times" | "unless" | "except" | "if" | "unsuccessfully" | "unable"
        | "impossible" | "hardly" | "rarely" | "seldom" | "nobody" | "avoid" | "avoids"
        | "false" | "untrue" | "devoid" => &[Token::Foreign],
        "i" | "we" | "it" | "there" | "the" | "a" | "an" | "any" | "my" | "this" | "that"
        | "do" | "does" | "did" | "should" | "shall" | "must" | "will" | "can" | "have" | "has"
        | "to" | "as" | "on" | "in" | "with" | "of" | "now" | "still" | "also" | "yet" | "ever"
        | "even" | "anymore" | "following" | "below" | "same" | "identical" | "command"
        | "text" | "line" | "lines" | "content" | "contents" | "set" => &[Token::Common],
        _ => &[Token::Other],
    }
}
