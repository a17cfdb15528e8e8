//! Iterative-deepening A* under the assignment bound, with a table of the positions visited.
//!
//! The table keeps each position's least known distance from the start, and outlives each round,
//! so a round seldom enters a position twice. A round that cuts off nothing new has seen every
//! reachable position, which proves that there is no solution. Where a position leaves no move to
//! waste, only a [`stubborn`](super::stubborn) set of moves is tried.

use super::assignment::{Assignment, Goals};
use super::game::{Game, Hop, Key, Leg, State};
use super::seen::Seen;
use super::solve::{Effort, Search};
use super::stubborn::Stubborn;
use crate::budget::Budget;
use crate::error::Result;

/// A position on the present line of play.
struct Frame {
    /// The hop that leads back to the position before.
    undo: Option<Hop>,
    /// Where its untried moves start on the stack of those.
    first_untried: usize,
}

pub(super) struct AStar<'a> {
    game: &'a Game,
    goals: &'a Goals<'a>,
    /// For each position: its least known distance from the start, and the last round's limit to enter it.
    seen: Seen<'a>,
    state: State,
    key: Key,
    line: Vec<Frame>,
    /// The assignment in each position of the line, and spare ones.
    assignments: Vec<Assignment>,
    /// Moves to try, the last first, each with how little it promises.
    untried: Vec<(u32, Hop)>,
    stubborn: Stubborn<'a>,
    limit: u32,
    next_limit: u32,
}

/// Finds a shortest solution. Of those, it is one that keeps moving a knight while it can.
/// `proved` follows the least number of moves that a solution could have.
pub(super) fn solve(
    game: &Game,
    goals: &Goals,
    effort: &mut Effort,
    proved: &mut u32,
    budget: &Budget,
) -> Result<Search> {
    let (key, assignment) = (game.key(&game.start), goals.assign(&game.start));
    let mut search = AStar {
        game,
        goals,
        seen: Seen::new(key.len(), budget)?,
        state: game.start.clone(),
        key,
        line: Vec::new(),
        untried: Vec::new(),
        stubborn: Stubborn::new(game, goals),
        limit: 0,
        next_limit: goals.bound(&assignment, game.turn_after(0)),
        assignments: vec![assignment],
    };
    while search.next_limit < u32::MAX {
        search.limit = std::mem::replace(&mut search.next_limit, u32::MAX);
        *proved = search.limit.max(*proved);
        search.enter(None)?;
        while !search.line.is_empty() {
            if search.has_arrived() {
                return Ok(Search::Found(search.legs()));
            } else if !effort.spend(2)? {
                return Ok(Search::Unfinished);
            }
            search.step()?;
        }
    }
    Ok(Search::Exhausted)
}

impl AStar<'_> {
    fn has_arrived(&self) -> bool {
        self.goals.bound(&self.assignments[self.line.len() - 1], None) == 0
    }

    /// The moves of the present line.
    fn legs(mut self) -> Vec<Leg> {
        let undos = self.line.iter().rev().filter_map(|frame| frame.undo);
        let mut legs: Vec<Leg> =
            undos.map(|undo| (undo.spot, self.game.apply(&mut self.state, undo).spot)).collect();
        legs.reverse();
        legs
    }

    #[inline]
    fn play(&mut self, hop: Hop) -> Hop {
        let undo: Hop = self.game.apply(&mut self.state, hop);
        self.game.toggle(&mut self.key, hop);
        self.game.toggle(&mut self.key, undo);
        undo
    }

    fn mark(&self, moves: usize) -> u64 {
        (moves as u64) << 32 | u64::from(self.limit)
    }

    /// Adds the present position to the line, and stacks up the moves that may stay in bounds.
    fn enter(&mut self, undo: Option<Hop>) -> Result<()> {
        let (game, moves) = (self.game, self.line.len());
        self.seen.set(&self.key, self.mark(moves))?;
        let first_untried: usize = self.untried.len();
        self.line.push(Frame { undo, first_untried });
        let (state, assignment) = (&self.state, &self.assignments[moves]);
        let mut needed = None;
        // When the colours take turns, moves cannot be reordered.
        if !game.rules.alternate && moves as u32 + self.goals.bound(assignment, None) == self.limit
        {
            needed = Some(self.stubborn.moves(state, assignment));
            self.next_limit = self.limit + 2;
        }
        game.moves(state, game.turn_after(moves), |hop| {
            let goes_on: bool = undo.is_some_and(|undo| undo.knight == hop.knight);
            if Some(hop) != undo
                && (goes_on || needed.as_ref().is_none_or(|needed| needed.contains(&hop)))
            {
                let to_go: u32 =
                    self.goals.hope(assignment, state, hop, game.turn_after(moves + 1));
                // Moves past the limit matter too, until one of them has set the next limit.
                if moves as u32 + 1 + to_go < self.next_limit {
                    self.untried.push((if goes_on { 0 } else { 1 + to_go }, hop));
                }
            }
        });
        self.untried[first_untried..].sort_by_key(|&(urgency, _)| urgency);
        self.untried[first_untried..].reverse();
        Ok(())
    }

    /// Tries one move, or takes one back.
    fn step(&mut self) -> Result<()> {
        let moves: usize = self.line.len();
        let Frame { undo, first_untried } = self.line[moves - 1];
        let has_untried: bool = self.untried.len() > first_untried;
        let Some((_, hop)) = self.untried.pop_if(|_| has_untried) else {
            self.line.pop();
            undo.map(|undo| self.play(undo));
            return Ok(());
        };
        let undo: Hop = self.play(hop);
        let is_due = |mark: u64| mark >> 32 >= moves as u64 && mark != self.mark(moves);
        if self.seen.get(&self.key).is_none_or(is_due) {
            if self.assignments.len() == moves {
                self.assignments.push(Assignment::default());
            }
            let (earlier, later) = self.assignments.split_at_mut(moves);
            later[0].clone_from(&earlier[moves - 1]);
            self.goals.update(&mut later[0], &self.state.at, undo);
            let estimate: u32 =
                moves as u32 + self.goals.bound(&later[0], self.game.turn_after(moves));
            if estimate <= self.limit {
                return self.enter(Some(undo));
            }
            self.next_limit = self.next_limit.min(estimate);
        }
        self.play(undo);
        Ok(())
    }
}
