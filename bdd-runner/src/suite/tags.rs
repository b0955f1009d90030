//! The tags of a document that say how its scenarios run.

use bdd_runtime::Options;

pub(crate) fn is_ignore(tag: &str) -> bool {
    tag.eq_ignore_ascii_case("@ignore")
}

/// Applies a tag that stands for an option, such as `@serial` or `@retry(2).after(1s)`. Any other is the user's.
/// The error says how to write the tag.
pub(crate) fn set_option(tag: &str, options: &mut Options) -> Result<(), &'static str> {
    if let Some((retry, pause)) = tag.to_ascii_lowercase().split_once(".after(")
        && (retry == "@retry" || retry.starts_with("@retry("))
    {
        let pause = bdd_syntax::duration::parse(pause.strip_suffix(')').unwrap_or_default());
        options.retry_after = pause
            .map_err(|_| "give a time in `ms`, `s`, `m` or `h`, as in `@retry(2).after(1s)`")?;
        return set_option(retry, options);
    }
    let (name, value) = tag
        .split_once('(')
        .map_or((tag, None), |(name, rest)| (name, Some(rest)));
    let inside = || {
        value
            .and_then(|rest| rest.strip_suffix(')'))
            .unwrap_or_default()
    };
    match (&*name.to_ascii_lowercase(), value) {
        ("@serial", None) => options.serial = true,
        ("@start_paused", None) => options.start_paused = true,
        ("@keep_going", None) => options.keep_going = true,
        ("@retry", None) => options.retry = Some(1),
        ("@retry", Some(_)) => {
            options.retry = Some(
                inside()
                    .parse()
                    .map_err(|_| "give the number of further attempts, as in `@retry(2)`")?,
            );
        }
        ("@timeout", Some(_)) => {
            let limit = bdd_syntax::duration::parse(inside());
            options.timeout = Some(
                limit.map_err(|_| "give a time in `ms`, `s`, `m` or `h`, as in `@timeout(5s)`")?,
            );
        }
        _ => {}
    }
    Ok(())
}
