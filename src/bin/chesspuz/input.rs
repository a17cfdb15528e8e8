//! Reading files and standard input as text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

const MAX_FILE_BYTES: u64 = 64 << 20;

/// UTF-8 from UTF-8 or, after a byte-order mark, UTF-16.
pub(crate) fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// The text of a file, or of standard input for `-`, without the colours of a terminal.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let read = || -> io::Result<(Vec<u8>, u64)> {
        let source: Box<dyn Read> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path)?)
        };
        let (mut source, mut text) = (source.take(MAX_FILE_BYTES + 1), Vec::new());
        decoded(&mut source).read_to_end(&mut text)?;
        Ok((text, source.limit()))
    };
    let (text, bytes_to_spare) = read().with_context(|| format!("cannot read {path:?}"))?;
    ensure!(bytes_to_spare > 0, "{path:?} is past the limit of 64 MiB for a file");
    ensure!(
        !text.contains(&0),
        "{path:?} is not text; expected UTF-8, or UTF-16 with a byte-order mark"
    );
    Ok(anstream::adapter::strip_str(&String::from_utf8_lossy(&text)).to_string())
}
