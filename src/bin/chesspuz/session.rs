//! One run of a solver: its budget, its progress bar, and the printing of its answers.

use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::Result;
use chesspuz::Budget;

use crate::answer::Answer;
use crate::formats::Printer;
use crate::progress::Watcher;
use crate::{Status, complain};

const BUFFER_BYTES: usize = 32 << 10;

/// Where answers go. On a terminal, the first write takes the progress bar out of its way.
pub(crate) struct Screen<'a> {
    sink: Box<dyn Write + 'a>,
    is_terminal: bool,
    watcher: Option<Watcher<'a>>,
}

impl Write for Screen<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.watcher.take_if(|_| self.is_terminal);
        self.sink.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}

pub(crate) type Out<'a> = BufWriter<Screen<'a>>;

pub(crate) struct Session<'a> {
    pub(crate) budget: &'a Budget,
    pub(crate) out: Out<'a>,
    pub(crate) printer: Printer,
}

impl Session<'_> {
    /// Runs `work`, with a progress bar if stderr is a terminal.
    pub(crate) fn run(
        printer: Printer,
        budget: &Budget,
        work: impl FnOnce(&mut Session) -> Result<Status>,
    ) -> Result<Status> {
        std::thread::scope(|scope| {
            let watcher = io::stderr().is_terminal().then(|| Watcher::start(scope, budget));
            let screen = Screen {
                sink: Box::new(io::stdout().lock()),
                is_terminal: io::stdout().is_terminal(),
                watcher,
            };
            let mut session =
                Session { budget, out: BufWriter::with_capacity(BUFFER_BYTES, screen), printer };
            let status: Status = work(&mut session)?;
            session.out.flush()?;
            Ok(status)
        })
    }

    /// Runs `work`, and returns what it printed too.
    pub(crate) fn in_memory<T>(
        printer: Printer,
        budget: &Budget,
        work: impl FnOnce(&mut Session) -> T,
    ) -> (T, Vec<u8>) {
        let mut printed: Vec<u8> = Vec::new();
        let screen = Screen { sink: Box::new(&mut printed), is_terminal: false, watcher: None };
        let out: Out = BufWriter::with_capacity(BUFFER_BYTES, screen);
        // Dropping the session flushes it.
        let outcome: T = work(&mut Session { budget, out, printer });
        (outcome, printed)
    }

    pub(crate) fn hide_progress(&mut self) {
        self.out.get_mut().watcher = None;
    }

    /// Prints one answer of several.
    #[inline]
    pub(crate) fn print(&mut self, answer: Answer) -> Result<()> {
        self.printer.print(answer, self.budget, &mut self.out)
    }

    /// Prints the only answer, and its reason if it has one.
    pub(crate) fn conclude(&mut self, answer: Answer) -> Result<Status> {
        let (status, reason) = (answer.status, answer.reason.map(|reason| reason.to_string()));
        self.print(answer)?;
        self.out.flush()?;
        self.hide_progress();
        reason.into_iter().for_each(complain);
        Ok(status)
    }
}
