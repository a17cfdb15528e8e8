//! The `chesspuz` program: flags in, an answer out, and an exit code.

mod answer;
mod batch;
mod blocks;
mod commands;
mod flags;
mod formats;
mod input;
mod progress;
mod session;
mod solutions;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::commands::Cli;

/// How a run ended, as its exit code.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Answered = 0,
    NoSolution = 1,
    BadInput = 2,
    GaveUp = 3,
}

fn main() -> ExitCode {
    let ended = match Cli::try_parse_from(std::env::args_os().map(shield_negative_point)) {
        Ok(cli) => cli.run(),
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => help.print().map(|()| Status::Answered).map_err(Into::into),
    };
    ExitCode::from(ended.unwrap_or_else(report) as u8)
}

/// A square such as `-1,2` would be taken for a flag. A space before it changes only that.
fn shield_negative_point(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text) if matches!(text.as_bytes(), [b'-', b'0'..=b'9', ..]) => {
            format!(" {text}").into()
        }
        _ => argument,
    }
}

fn report(error: anyhow::Error) -> Status {
    // A failed read carries its path as context, so a bare I/O error is a failed write.
    if let Some(cause) = error.chain().next().and_then(|top| top.downcast_ref::<io::Error>()) {
        if cause.kind() == io::ErrorKind::BrokenPipe {
            return Status::Answered;
        }
        complain(format_args!("cannot write the answer: {cause}"));
        return Status::BadInput;
    }
    complain(format_args!("{error:#}"));
    match error.downcast_ref() {
        Some(chesspuz::Error::GaveUp { .. }) => Status::GaveUp,
        _ => Status::BadInput,
    }
}

/// Writes a line to stderr. If that fails, there is nowhere left to say so.
fn complain(message: impl std::fmt::Display) {
    let _ = io::stderr().write_all(format!("chesspuz: {message}\n").as_bytes());
}
