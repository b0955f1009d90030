//! The `bdd` binary, run as its users run it. The programs that these tests start are those of Unix.

#[cfg(unix)]
mod cargo;
#[cfg(unix)]
mod files;
#[cfg(unix)]
mod fixtures;
#[cfg(unix)]
mod lsp;
#[cfg(unix)]
mod manual;
#[cfg(unix)]
mod neovim;
#[cfg(unix)]
mod programs;
mod report;
#[cfg(unix)]
mod sandbox;
#[cfg(unix)]
mod shards;
#[cfg(unix)]
mod shell;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod transcripts;
#[cfg(unix)]
mod within;
