//! The progress bar, shown on a terminal once the work has lasted a second.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::{Scope, ScopedJoinHandle};
use std::time::Duration;

use chesspuz::{Budget, Progress};
use indicatif::{ProgressBar, ProgressStyle};

const QUIET_TIME: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// A thread that draws a budget's progress. Dropping it clears the bar.
pub(crate) struct Watcher<'scope>(Option<(Sender<()>, ScopedJoinHandle<'scope, ()>)>);

impl<'scope> Watcher<'scope> {
    pub(crate) fn start(scope: &'scope Scope<'scope, '_>, budget: &'scope Budget) -> Self {
        let (stop, stopped) = channel();
        Watcher(Some((stop, scope.spawn(move || draw(budget, &stopped)))))
    }
}

impl Drop for Watcher<'_> {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

fn draw(budget: &Budget, stopped: &Receiver<()>) {
    let goes_on = |wait: Duration| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    if !goes_on(QUIET_TIME) {
        return;
    }
    let bar = ProgressBar::no_length().with_elapsed(QUIET_TIME);
    let mut shown: Option<Progress> = None;
    loop {
        let now: Progress = budget.progress();
        let is_new_stage: bool =
            shown.is_none_or(|shown| shown.total != now.total || shown.done > now.done);
        if is_new_stage {
            let template: &str = match now.total {
                Some(_) => "{elapsed:>4} {wide_bar} {percent:>3}%, about {eta} left",
                None => "{elapsed:>4} {spinner} searching",
            };
            ProgressStyle::with_template(template)
                .into_iter()
                .for_each(|style| bar.set_style(style));
            bar.set_length(now.total.unwrap_or(u64::MAX));
        }
        bar.set_position(now.done);
        if is_new_stage {
            bar.reset_eta();
        }
        bar.tick();
        shown = Some(now);
        if !goes_on(TICK) {
            return bar.finish_and_clear();
        }
    }
}
