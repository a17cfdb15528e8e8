//! The lower bound for A*: for each colour, the cheapest assignment of its knights to its goal
//! squares, as if no knight were in another's way.
//!
//! The Hungarian method keeps a price on each goal. After one knight moves, one augmenting path
//! restores the optimum in O(k²), and the prices alone refute most moves in O(k).

use std::ops::Range;

use smallvec::SmallVec;

use super::game::{Game, Hop, Spot, Spots, State};
use crate::board::Color;

/// The distances to the goal squares, and who may take which.
pub(super) struct Goals<'a> {
    game: &'a Game,
    /// For each spot, a row with its distance to each knight's spot in the goal.
    distances: Vec<i16>,
    /// For each knight, those that may trade goals with it: its like in its part of the board.
    peers: Vec<Range<usize>>,
}

/// A cheapest assignment in one position.
#[derive(Debug, Default)]
pub(super) struct Assignment {
    prices: Vec<i16>,
    /// For each goal, the knight that takes it.
    takers: Vec<u8>,
    /// For each knight, the goal that it takes.
    goals: Vec<u8>,
    /// The moves that each colour needs.
    costs: [u32; 2],
}

impl Clone for Assignment {
    fn clone(&self) -> Assignment {
        let mut copy = Assignment::default();
        copy.clone_from(self);
        copy
    }

    /// Unlike the derived one, this reuses the buffers.
    fn clone_from(&mut self, source: &Assignment) {
        self.prices.clone_from(&source.prices);
        self.takers.clone_from(&source.takers);
        self.goals.clone_from(&source.goals);
        self.costs = source.costs;
    }
}

impl<'a> Goals<'a> {
    /// `None` if some connected part of the board would have to gain or lose a knight.
    pub(super) fn new(game: &'a Game) -> Option<Goals<'a>> {
        let knights: usize = game.knights;
        let part = |state: &State, knight: usize| game.part[usize::from(state.at[knight])];
        if (0..knights).any(|knight| part(&game.start, knight) != part(&game.goal, knight)) {
            return None;
        }
        let team = |knight: usize| match game.rules.numbered {
            true => (knight, 0),
            false => (game.color(knight as u8) as usize, part(&game.goal, knight)),
        };
        let peers = |knight: usize| {
            let before = |bound: &dyn Fn(usize) -> bool| (0..knights).filter(|&k| bound(k)).count();
            before(&|other| team(other) < team(knight))..before(&|other| {
                team(other) <= team(knight)
            })
        };
        let mut distances: Vec<i16> = vec![-1; game.squares.len() * knights];
        for (goal, &root) in game.goal.at.iter().enumerate() {
            let mut queue = std::collections::VecDeque::from([(root, 0)]);
            while let Some((spot, distance)) = queue.pop_front() {
                let known: &mut i16 = &mut distances[usize::from(spot) * knights + goal];
                if *known < 0 {
                    *known = distance;
                    queue.extend(
                        game.neighbours[usize::from(spot)].iter().map(|&s| (s, distance + 1)),
                    );
                }
            }
        }
        Some(Goals { game, distances, peers: (0..knights).map(peers).collect() })
    }

    /// A spot's distance to each goal.
    #[inline]
    pub(super) fn row(&self, spot: Spot) -> &[i16] {
        &self.distances[usize::from(spot) * self.game.knights..][..self.game.knights]
    }

    /// The cheapest assignment, from scratch: the knights leave the goal one by one.
    pub(super) fn assign(&self, state: &State) -> Assignment {
        let game: &Game = self.game;
        let own: Vec<u8> = game.movers(None).collect();
        let mut assignment = Assignment {
            prices: vec![0; game.knights],
            takers: own.clone(),
            goals: own,
            costs: [0; 2],
        };
        let mut at: Vec<Spot> = game.goal.at.clone();
        for Hop { knight, spot } in game.hops(state) {
            let from: Spot = std::mem::replace(&mut at[usize::from(knight)], spot);
            self.update(&mut assignment, &at, Hop { knight, spot: from });
        }
        assignment
    }

    /// The least number of moves still needed, given whose turn it is.
    #[inline]
    pub(super) fn bound(&self, assignment: &Assignment, turn: Option<Color>) -> u32 {
        moves_needed(assignment.costs, turn)
    }

    /// A lower bound on [`Goals::bound`] after one move, from the prices alone. A move changes
    /// the cost by exactly 1, as the graph is bipartite.
    #[inline]
    pub(super) fn hope(
        &self,
        assignment: &Assignment,
        state: &State,
        hop: Hop,
        turn: Option<Color>,
    ) -> u32 {
        let knight: usize = hop.knight.into();
        let (peers, goal) = (self.peers[knight].clone(), usize::from(assignment.goals[knight]));
        let now: i16 = self.row(state.at[knight])[goal] - assignment.prices[goal];
        let offers = self.row(hop.spot)[peers.clone()].iter().zip(&assignment.prices[peers]);
        let may_gain: bool =
            offers.fold(false, |any, (distance, price)| any | (distance - price < now));
        let mut costs: [u32; 2] = assignment.costs;
        let cost: &mut u32 = &mut costs[self.game.color(hop.knight) as usize];
        *cost = if may_gain && *cost > 0 { *cost - 1 } else { *cost + 1 };
        moves_needed(costs, turn)
    }

    /// For each goal, the spots of the knights that take it in some cheapest assignment.
    pub(super) fn contenders(&self, assignment: &Assignment, state: &State) -> Vec<Spots> {
        let spot_of_taker = |goal: usize| state.at[usize::from(assignment.takers[goal])];
        // A taker can switch to the goals that are as cheap for it, if the switches close a ring.
        let as_cheap = |goal: usize| -> Spots {
            let cost =
                |other: usize| self.row(spot_of_taker(goal))[other] - assignment.prices[other];
            self.peers[goal].clone().filter(|&other| cost(other) == cost(goal)).collect()
        };
        let switches: Vec<Spots> = (0..self.game.knights).map(as_cheap).collect();
        let mut chains: Vec<Spots> = switches.clone();
        for via in 0..chains.len() {
            let onward: Spots = chains[via];
            chains[self.peers[via].clone()]
                .iter_mut()
                .filter(|ends| ends.contains(via))
                .for_each(|ends| *ends = *ends | onward);
        }
        let mut contenders: Vec<Spots> = vec![Spots::EMPTY; chains.len()];
        for (goal, switches) in switches.iter().enumerate() {
            for other in switches.iter().filter(|&other| chains[other].contains(goal)) {
                contenders[other].insert(spot_of_taker(goal).into());
            }
        }
        contenders
    }

    /// Restores the optimum after one knight has left `origin`; `at` has it in its new place.
    pub(super) fn update(&self, assignment: &mut Assignment, at: &[Spot], origin: Hop) {
        /// How a goal is reached by a chain of knights that displace each other.
        #[derive(Clone, Copy)]
        struct Chain {
            cost: i16,
            last: u8,
            is_final: bool,
        }
        let Assignment { prices, takers, goals, costs } = assignment;
        let mover: usize = origin.knight.into();
        let (peers, vacated) = (self.peers[mover].clone(), usize::from(goals[mover]));
        let before: i16 = self.row(origin.spot)[vacated] - prices[vacated];

        let unreached = Chain { cost: i16::MAX, last: 0, is_final: false };
        let mut chains: SmallVec<[Chain; 32]> = SmallVec::from_elem(unreached, peers.len());
        let (mut knight, mut base): (usize, i16) = (mover, 0);
        let total: i16 = loop {
            let row: &[i16] = self.row(at[knight]);
            let mut nearest: (i16, bool, usize) = (i16::MAX, true, vacated);
            for (chain, goal) in chains.iter_mut().zip(peers.clone()).filter(|(c, _)| !c.is_final) {
                let cost: i16 = base + row[goal] - prices[goal];
                if cost < chain.cost {
                    (chain.cost, chain.last) = (cost, knight as u8);
                }
                nearest = nearest.min((chain.cost, goal != vacated, goal));
            }
            let (cost, _, goal) = nearest;
            if goal == vacated {
                break cost;
            }
            chains[goal - peers.start].is_final = true;
            knight = takers[goal].into();
            base = cost - (self.row(at[knight])[goal] - prices[goal]);
        };

        for (chain, goal) in chains.iter().zip(peers.clone()).filter(|(chain, _)| chain.is_final) {
            prices[goal] -= total - chain.cost;
        }
        // Only differences of prices matter; this keeps them from drifting out of range.
        let drift: i16 = prices[peers.start];
        prices[peers.clone()].iter_mut().for_each(|price| *price -= drift);
        let mut goal: usize = vacated;
        loop {
            let taker: u8 = chains[goal - peers.start].last;
            takers[goal] = taker;
            goal = std::mem::replace(&mut goals[usize::from(taker)], goal as u8).into();
            if usize::from(taker) == mover {
                break;
            }
        }
        let cost: &mut u32 = &mut costs[self.game.color(origin.knight) as usize];
        *cost = cost.wrapping_add_signed((total - before).into());
    }
}

/// The least number of moves that gives each colour its own. A colour can waste moves only in
/// pairs, which matters when they take turns.
#[inline]
fn moves_needed(costs: [u32; 2], turn: Option<Color>) -> u32 {
    let Some(mover) = turn else { return costs[0] + costs[1] };
    let (first, second) = (costs[mover as usize], costs[mover.other() as usize]);
    let lead: u32 = (first + second) % 2;
    2 * second.max(first.saturating_sub(lead)) + lead
}
