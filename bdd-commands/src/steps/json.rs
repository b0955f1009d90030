//! The sentences that compare as JSON.

use super::check::Check;
use super::{Commands, Error};
use crate::compare::{decode, excerpt};
use crate::grammar::{Expected, Stream, Subject};
use crate::json::Json;

impl Check<'_> {
    pub(super) fn json(&self, actual: &[u8], exact: bool, state: &Commands) -> Result<(), Error> {
        let subject = self.subject;
        let is_both = *subject == Subject::Stream(Stream::Both);
        let has_text = |stream| state.bytes(stream).is_ok_and(|bytes| !bytes.is_empty());
        if is_both && has_text(Stream::Stdout) && has_text(Stream::Stderr) {
            return Err(Error::Unmet(
                "the command wrote to both streams, in no known order\nhelp: check `stdout` or `stderr`".to_owned(),
            ));
        }
        let expected = match (self.expected, &self.task.block) {
            (Expected::Value(value), _) => state.saved.fill_json(value).into_bytes(),
            (_, Some(block)) => state.saved.fill_json(&block.text).into_bytes(),
            (file, None) => self.task.text(file, state)?.into_owned(),
        };
        let expected = read("the expected text", &expected)?;
        match read(&subject.to_string(), actual)?.difference(&expected, exact) {
            Some(difference) => Err(Error::Unmet(format!("in {subject}, {difference}"))),
            None => Ok(()),
        }
    }
}

fn read<'a>(name: &str, bytes: &'a [u8]) -> Result<Json<'a>, Error> {
    Json::read(bytes)
        .map_err(|error| Error::Unmet(format!("{name} {error}\nit is:{}", excerpt(&decode(bytes)))))
}
