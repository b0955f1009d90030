//! Expands `*` and `?` in paths, which the shells of Windows leave to the program.

use std::fmt;

use glob::{MatchOptions, Pattern};

/// As Windows compares names, and as the shells of Unix pass over hidden files.
const OPTIONS: MatchOptions = MatchOptions {
    case_sensitive: false,
    require_literal_separator: true,
    require_literal_leading_dot: true,
};

#[derive(Debug)]
pub enum Error {
    Invalid(String, glob::PatternError),
    Unreadable(glob::GlobError),
    NoMatch(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(word, error) => write!(
                f,
                "`{word}` is no valid pattern: {}\nhelp: write it as in `docs/**/*.md`",
                error.msg
            ),
            Self::Unreadable(error) => error.fmt(f),
            Self::NoMatch(word) => write!(
                f,
                "no file or folder matches `{word}`\nhelp: a folder's name stands for all documents in it"
            ),
        }
    }
}

/// Replaces each word that has a wildcard with the paths that it matches, in the order of their names.
pub fn expand(words: &[String]) -> Result<Vec<String>, Error> {
    let mut paths = Vec::new();
    for word in words {
        // No name on Windows holds either, but a long path starts with `\\?\`.
        if word.trim_start_matches(r"\\?\").contains(['*', '?']) {
            paths.extend(matches(word)?);
        } else {
            paths.push(word.clone());
        }
    }
    Ok(paths)
}

fn matches(word: &str) -> Result<Vec<String>, Error> {
    // Brackets are common in names, and are no wildcards on Windows.
    let pattern = word.replace('[', &Pattern::escape("["));
    let found = glob::glob_with(&pattern, OPTIONS)
        .map_err(|error| Error::Invalid(word.to_owned(), error))?;
    let mut paths = Vec::new();
    for path in found {
        paths.push(path.map_err(Error::Unreadable)?.display().to_string());
    }
    if paths.is_empty() {
        return Err(Error::NoMatch(word.to_owned()));
    }
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// What a word becomes in a folder with a few files, without that folder's path.
    fn expanded(word: &str) -> Result<Vec<String>, Error> {
        let folder = tempfile::Builder::new().prefix("bdd").tempdir().unwrap();
        fs::create_dir(folder.path().join("[old]")).unwrap();
        for name in ["b.md", "a.md", "c.MD", ".d.md", "e.txt", "[old]/f.md"] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        let root = folder.path().display().to_string();
        let paths = expand(&[format!("{root}/{word}")])?;
        let relative = |path: &String| path[root.len() + 1..].replace('\\', "/");
        Ok(paths.iter().map(relative).collect())
    }

    #[test]
    fn wildcards_become_the_paths_that_match() {
        assert_eq!(expanded("*.md").unwrap(), ["a.md", "b.md", "c.MD"]);
        assert_eq!(expanded("?.txt").unwrap(), ["e.txt"]);
        assert_eq!(expanded("**/f.*").unwrap(), ["[old]/f.md"]);
    }

    #[test]
    fn brackets_are_part_of_a_name() {
        assert_eq!(expanded("[old]/*.md").unwrap(), ["[old]/f.md"]);
    }

    #[test]
    fn other_words_stay_as_they_are() {
        let words = ["missing.md:3", "@rerun.txt", r"\\?\C:\a.md", ""].map(String::from);
        assert_eq!(expand(&words).unwrap(), words);
    }

    #[test]
    fn a_pattern_that_finds_nothing_is_refused() {
        assert!(matches!(expanded("*.adoc"), Err(Error::NoMatch(_))));
        assert!(matches!(expanded("a**.md"), Err(Error::Invalid(..))));
    }
}
