//! The source lines around a failed assertion. They are read as the failure is recorded, since the reports may be
//! rendered later, or on another machine.

use std::fs;
use std::path::Path;

use bdd_runtime::{Excerpt, Step};

use crate::Environment;

/// How many lines are kept on each side of the assertion's first line.
const CONTEXT: usize = 3;
const MAX_LINE_CHARS: usize = 200;
const MAX_FILE_BYTES: u64 = 2 << 20;

/// Gives an excerpt to each of `steps` that failed at a known place. If none did, no file is touched.
pub(crate) fn add_to(steps: &mut [Step], environment: &Environment) {
    for step in steps {
        add_to(&mut step.steps, environment);
        if !step.outcome.is_failure() {
            continue;
        }
        let Some(problem) = &mut step.problem else {
            continue;
        };
        let Some(place) = &problem.place else {
            continue;
        };
        // A composite repeats the problem of the step inside it, where the reports show it.
        let mut inner = step.steps.iter().filter_map(|it| it.problem.as_ref());
        if inner.any(|inner| inner.place == problem.place) {
            continue;
        }
        // Cargo gives rustc the paths of a workspace's files from its folder, and all others whole.
        problem.excerpt = environment
            .workspace()
            .and_then(|workspace| read(&workspace.join(&*place.file), &environment.binary))
            .and_then(|source| around(&source, place.line));
    }
}

/// The text of a source file, unless it has changed since `binary` was built: its lines may then have moved.
fn read(path: &Path, binary: &Path) -> Option<String> {
    let file = fs::metadata(path).ok()?;
    let built = fs::metadata(binary).ok()?.modified().ok()?;
    if !file.is_file() || file.len() > MAX_FILE_BYTES || file.modified().ok()? > built {
        return None;
    }
    fs::read_to_string(path).ok()
}

fn around(source: &str, line: u32) -> Option<Excerpt> {
    let index = (line as usize).checked_sub(1)?;
    let before = index.min(CONTEXT);
    let lines: Vec<_> = source
        .trim_start_matches('\u{feff}')
        .lines()
        .skip(index - before)
        .take(before + 1 + CONTEXT)
        .map(shorten)
        .collect();
    (lines.len() > before).then(|| Excerpt {
        first_line: line - before as u32,
        lines,
    })
}

fn shorten(line: &str) -> String {
    match line.char_indices().nth(MAX_LINE_CHARS) {
        Some((cut, _)) => format!("{}…", &line[..cut]),
        None => line.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use super::*;

    fn shown(source: &str, line: u32) -> Option<(u32, String)> {
        around(source, line).map(|excerpt| (excerpt.first_line, excerpt.lines.join(" ")))
    }

    #[test]
    fn an_excerpt_stops_at_the_ends_of_the_file() {
        let source = "1\n2\n3\n4\n5\n6\n7\n8\n9\n";
        let windows = format!("\u{feff}{}", source.replace('\n', "\r\n"));
        for source in [source, &windows] {
            assert_eq!(shown(source, 1), Some((1, "1 2 3 4".into())));
            assert_eq!(shown(source, 5), Some((2, "2 3 4 5 6 7 8".into())));
            assert_eq!(shown(source, 9), Some((6, "6 7 8 9".into())));
            for line in [0, 10, u32::MAX] {
                assert_eq!(shown(source, line), None);
            }
        }
    }

    #[test]
    fn a_long_line_is_cut() {
        let fits = "é".repeat(MAX_LINE_CHARS);
        assert_eq!(shorten(&fits), fits);
        assert_eq!(shorten(&format!("{fits}é")), format!("{fits}…"));
    }

    #[test]
    fn only_a_small_file_that_is_older_than_the_binary_is_read() {
        let binary = std::env::current_exe().unwrap();
        let path = binary.with_extension("excerpt");
        let read_with = |bytes: u64, modified: SystemTime| {
            let file = fs::File::create(&path).unwrap();
            file.set_len(bytes).unwrap();
            file.set_modified(modified).unwrap();
            read(&path, &binary)
        };
        let built = fs::metadata(&binary).unwrap().modified().unwrap();
        let hour = Duration::from_secs(3600);
        assert!(read_with(MAX_FILE_BYTES, built - hour).is_some());
        assert_eq!(read_with(MAX_FILE_BYTES + 1, built - hour), None);
        assert_eq!(read_with(1, built + hour), None);
        fs::remove_file(&path).unwrap();
        assert_eq!(read(&path, &binary), None);
        assert_eq!(read(binary.parent().unwrap(), &binary), None);
    }
}
