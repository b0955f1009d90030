use bdd::serde_json::Value;
use bdd::{Error, Formatter, Output};

/// A formatter that lists the scenarios' titles, each after the option `bullet`.
pub fn listing(options: &Value) -> Result<impl Formatter + use<>, Error> {
    let bullet = options
        .get("bullet")
        .map_or(Some("-"), Value::as_str)
        .ok_or("`bullet` must be a string")?
        .to_owned();
    Ok(
        move |envelope: &Value, output: &mut Output<'_>| -> Result<(), Error> {
            if let Some(title) = envelope["pickle"]["name"].as_str() {
                writeln!(output, "{bullet} {title}")?;
            }
            Ok(())
        },
    )
}
