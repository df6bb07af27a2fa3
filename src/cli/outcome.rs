//! How a command ends: with its result on standard output, or by blaming its input.

use std::io::{self, Write};

use anyhow::Context;

/// The fault is in what the user gave, not in the machine. It ends the program with status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(pub String);
/// Writes a result to standard output. A reader that has seen enough and closed the pipe is no failure.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut output = io::BufWriter::new(io::stdout().lock());
    match write(&mut output).and_then(|()| output.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}
