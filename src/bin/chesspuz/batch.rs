//! A query a line from standard input, and an answer a line.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Write};

use anyhow::{Context, Result, anyhow};

use crate::session::Session;
use crate::{Status, complain, input};

const MAX_LINE_BYTES: usize = 1 << 20;

/// Hands each query to `answer`. Answers are flushed before every wait for more input, so that a
/// coprocess never hangs, and a file costs only a write for each buffer.
pub(crate) fn run(
    session: &mut Session,
    mut answer: impl FnMut(&str, &mut Session) -> Result<()>,
) -> Result<Status> {
    session.hide_progress();
    let mut source = BufReader::with_capacity(64 << 10, input::decoded(io::stdin().lock()));
    let (mut status, mut number): (Status, u64) = (Status::Answered, 0);
    let mut serve = |line: &[u8], session: &mut Session| -> Result<()> {
        number += 1;
        let text: Cow<str> = uncommented(line);
        let query: &str = text.trim_ascii();
        let served: Result<()> = match query {
            _ if line.len() > MAX_LINE_BYTES => Err(anyhow!("it is past the limit of 1 MiB")),
            "" => Ok(()),
            _ => session.budget.check().map_err(Into::into).and_then(|()| answer(query, session)),
        };
        match served {
            Err(error) if is_fault_of_line(&error) => {
                status = Status::BadInput;
                complain(format_args!("line {number}: {error:#}"));
                Ok(session.out.write_all(b"[error]\n")?)
            }
            other => other,
        }
    };

    let (mut partial, mut after_return): (Vec<u8>, bool) = (Vec::new(), false);
    loop {
        session.out.flush()?;
        let chunk: &[u8] = source.fill_buf().context("cannot read standard input")?;
        if chunk.is_empty() {
            serve(&partial, session)?;
            return Ok(status);
        }
        for piece in chunk.split_inclusive(|&byte| byte == b'\n' || byte == b'\r') {
            let is_second_half: bool = after_return && piece == b"\n";
            after_return = piece.ends_with(b"\r");
            let is_whole: bool = after_return || piece.ends_with(b"\n");
            if is_whole && partial.is_empty() && !is_second_half {
                serve(piece, session)?;
            } else if !is_second_half {
                partial
                    .extend(piece.iter().take((MAX_LINE_BYTES + 1).saturating_sub(partial.len())));
                if is_whole {
                    serve(&std::mem::take(&mut partial), session)?;
                }
            }
        }
        let taken: usize = chunk.len();
        source.consume(taken);
    }
}

/// A line up to any `#`, with every kind of space as a plain one.
fn uncommented(line: &[u8]) -> Cow<'_, str> {
    let line: &[u8] = line.split(|&byte| byte == b'#').next().unwrap_or_default();
    match std::str::from_utf8(line) {
        Ok(text) if text.is_ascii() => text.into(),
        _ => String::from_utf8_lossy(line).replace(char::is_whitespace, " ").into(),
    }
}

/// A failed write, or the end of the budget, ends the whole batch.
fn is_fault_of_line(error: &anyhow::Error) -> bool {
    !error.is::<io::Error>()
        && !matches!(error.downcast_ref(), Some(chesspuz::Error::GaveUp { .. }))
}
