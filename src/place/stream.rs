//! A listing rendered on all threads and delivered in order, within bounded memory.
//!
//! Each part has a short channel of its own, and the channels queue up in the order of the parts.
//! A thread that gets too far ahead of the reader blocks.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use super::layout::Layout;
use super::list::{self, Visitor};
use super::parts::Part;
use crate::board::Placed;
use crate::budget::Budget;
use crate::error::Result;

const CHUNK_BYTES: usize = 60 << 10;
const CHUNKS_PER_PART: usize = 16;
/// Solutions that come slowly are sent after this long, without waiting for a full chunk.
const PATIENCE: Duration = Duration::from_millis(20);

/// Appends one solution to a buffer.
pub(super) type Render<'a> = &'a (dyn Fn(&[Placed], &mut Vec<u8>) + Sync);

struct Renderer<'a> {
    render: Render<'a>,
    chunk: Vec<u8>,
    chunks: SyncSender<Vec<u8>>,
    last_sent: Instant,
    has_ended: &'a AtomicBool,
    budget: &'a Budget,
}

impl Renderer<'_> {
    fn send(&mut self) -> ControlFlow<()> {
        let chunk: Vec<u8> = std::mem::take(&mut self.chunk);
        self.last_sent = Instant::now();
        if chunk.is_empty() || self.chunks.send(chunk).is_ok() { Continue(()) } else { Break(()) }
    }
}

impl Visitor for Renderer<'_> {
    fn found(&mut self, solution: &[Placed]) -> ControlFlow<()> {
        if self.chunk.capacity() == 0 {
            self.chunk.reserve(CHUNK_BYTES + (4 << 10));
        }
        (self.render)(solution, &mut self.chunk);
        if self.chunk.len() < CHUNK_BYTES { Continue(()) } else { self.send() }
    }

    fn tick(&mut self) -> ControlFlow<()> {
        if self.has_ended.load(Relaxed) || self.budget.check().is_err() {
            return Break(());
        }
        if self.last_sent.elapsed() < PATIENCE { Continue(()) } else { self.send() }
    }
}

pub(super) fn stream<'a, const W: usize>(
    layout: &'a Layout<W>,
    parts: impl Iterator<Item = Part<'a, W>> + Send,
    render: Render,
    sink: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    budget: &Budget,
) -> Result<()> {
    let threads: usize = budget.pool()?.current_num_threads();
    budget.begin(parts.size_hint().1.map(|parts| parts as u64));
    let (queue, channels) = sync_channel::<Receiver<Vec<u8>>>(8 + 2 * threads);
    let (work, has_ended) = (Mutex::new(Some((parts, queue))), AtomicBool::new(false));
    let take_part = || {
        let mut work = work.lock().ok()?;
        let (chunks, channel) = sync_channel(CHUNKS_PER_PART);
        let (parts, queue) = work.as_mut()?;
        let part: Option<Part<W>> = parts.next().filter(|_| queue.send(channel).is_ok());
        // Dropping the queue's sender tells the reader that no part is to come.
        work.take_if(|_| part.is_none());
        Some((part?, chunks))
    };
    let render_parts = || {
        while let Some((part, chunks)) = take_part() {
            let (has_ended, last_sent) = (&has_ended, Instant::now());
            let mut renderer =
                Renderer { render, chunk: Vec::new(), chunks, last_sent, has_ended, budget };
            if list::list(layout, &part, &mut renderer).is_continue() {
                let _ = renderer.send();
            }
        }
    };
    budget.pool()?.in_place_scope(|scope| {
        (0..threads).for_each(|_| scope.spawn(|_| render_parts()));
        let deliver = || {
            for channel in channels {
                if channel.into_iter().try_for_each(|chunk| sink(&chunk)).is_break() {
                    break;
                }
                // A part that the clock cut short must be the last.
                budget.advance(1)?;
            }
            Ok(())
        };
        let delivered: Result<()> = deliver();
        has_ended.store(true, Relaxed);
        delivered
    })
}
