use std::io::{self, Write};

use crate::Report;

pub(crate) fn pretty(_: &Report, _: bool, _: &mut dyn Write) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(crate) fn progress(_: &Report, _: bool, _: &mut dyn Write) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(crate) fn summary(_: &Report, _: bool, _: &mut dyn Write) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
