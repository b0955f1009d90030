//! What the forms about files and directories make of a step.

use super::wording::Said;
use super::{ErrorKind, Sentence};

pub(super) fn write(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    Ok(Sentence::Write {
        file: path(&said)?,
        executable: said.has("executable"),
        content: said.expected,
    })
}

pub(super) fn make_dir(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    Ok(Sentence::MakeDir {
        path: path(&said)?,
        anew: said.has("new") || said.has("empty"),
    })
}

pub(super) fn copy(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    let path = path(&said)?;
    if std::path::Path::new(&path).file_name().is_none() || path.ends_with("/.") {
        return Err(ErrorKind::NoLastName(path));
    }
    Ok(Sentence::Copy {
        path,
        is_dir: said.has("directory"),
    })
}

pub(super) fn append(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    Ok(Sentence::Append {
        file: path(&said)?,
        content: said.expected,
    })
}

pub(super) fn executable(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    Ok(Sentence::Executable {
        file: path(&said)?,
        negated: said.has("not"),
    })
}

pub(super) fn enter(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    Ok(Sentence::Enter(path(&said)?))
}

pub(super) fn remove(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    Ok(Sentence::Remove {
        path: path(&said)?,
        is_dir: said.has("directory"),
    })
}

pub(super) fn exists(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    Ok(Sentence::Exists {
        path: path(&said)?,
        is_dir: said.has("directory"),
        negated: said.has("not"),
    })
}

/// The name of a file to make or to look for. One that only a shell would understand is refused.
fn path(said: &Said<'_>) -> Result<String, ErrorKind> {
    let name = said.values[0].to_owned();
    // A file may have such a name. But that none has it says nothing of the files that it would match.
    if said.has("not") && name.contains(['*', '?']) {
        return Err(ErrorKind::Wildcard(name));
    }
    let first = name.split('/').next().unwrap_or_default();
    if first == "~" || first.starts_with('$') {
        return Err(ErrorKind::Unexpanded(first.to_owned()));
    }
    Ok(name)
}
