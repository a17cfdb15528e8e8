//! Counting walks: the start vector times a power of the adjacency matrix.
//!
//! The matrix is sparse, so a few moves are taken one at a time, over only the nodes within
//! reach. Many moves, under a modulus, go through [`recurrence`].

use std::num::NonZeroU64;

use num_bigint::BigUint;
use num_traits::Zero;

use super::bfs::Layers;
use super::graph::{Graph, Node};
use super::modular::Modulus;
use super::{MAX_MATRIX_SQUARES, recurrence};
use crate::budget::{Budget, Pace};
use crate::error::{Error, Result};

/// The limit on moves x squares within reach x 64-bit words in a count.
const MAX_WORK: u128 = 1 << 35;

/// The adjacency matrix of the nodes within reach, row by row.
pub(super) struct Adjacency {
    row_ends: Vec<u32>,
    columns: Vec<u32>,
}

impl Adjacency {
    fn of<G: Graph>(graph: &G, nodes: &[Node]) -> Adjacency {
        let mut index: Vec<u32> = vec![0; graph.nodes()];
        nodes.iter().zip(1..).for_each(|(&node, from_one)| index[node as usize] = from_one);
        let mut adjacency = Adjacency { row_ends: Vec::new(), columns: Vec::new() };
        for &node in nodes {
            graph.moves_from(node, |end| {
                adjacency.columns.extend(index[end as usize].checked_sub(1))
            });
            adjacency.row_ends.push(adjacency.columns.len() as u32);
        }
        adjacency
    }

    /// Replaces `counts` by their product with the matrix. `spare` is all zero, before and after.
    pub(super) fn step<T: Zero>(
        &self,
        counts: &mut Vec<T>,
        spare: &mut Vec<T>,
        add: impl Fn(&mut T, &T),
    ) {
        let mut row_start: usize = 0;
        for (count, &row_end) in counts.iter_mut().zip(&self.row_ends) {
            if !count.is_zero() {
                for &column in &self.columns[row_start..row_end as usize] {
                    add(&mut spare[column as usize], count);
                }
                count.set_zero();
            }
            row_start = row_end as usize;
        }
        std::mem::swap(counts, spare);
    }

    fn power<T: Zero + Clone>(
        &self,
        mut counts: Vec<T>,
        moves: u64,
        add: impl Fn(&mut T, &T) + Copy,
        budget: &Budget,
    ) -> Result<Vec<T>> {
        let mut spare: Vec<T> = vec![T::zero(); counts.len()];
        let mut pace = Pace::new(budget);
        budget.begin(Some(moves));
        for _ in 0..moves {
            self.step(&mut counts, &mut spare, add);
            pace.report(1, counts.len())?;
        }
        Ok(counts)
    }
}

/// The walks that begin on any of `starts`.
pub(super) struct Walks<'a, G> {
    pub(super) graph: &'a G,
    pub(super) starts: Vec<Node>,
    pub(super) modulus: Option<NonZeroU64>,
}

impl<G: Graph> Walks<'_, G> {
    /// The number of walks of so many moves to each node within that many. A refusal speaks of
    /// the `asked` number of moves.
    pub(super) fn count(
        self,
        moves: u64,
        asked: u64,
        budget: &Budget,
    ) -> Result<Vec<(Node, BigUint)>> {
        let sources: usize = self.starts.len();
        let layers = Layers::forward(self.graph, self.starts, budget)?.advance_to(moves)?;
        let nodes: &[Node] = layers.reached();
        let size: usize = nodes.len();
        // A knight that cannot move has no walks, however long.
        let moves: u64 = if size == 1 { moves.min(1) } else { moves };
        let words: u64 = words_in_count(moves, self.modulus);
        let by_recurrence: bool = suits_recurrence(moves, size, self.modulus);
        if is_past_limit(moves, size, self.modulus) {
            return Err(refusal(asked, size, self.modulus.is_some()));
        }
        let _memory = budget.reserve(size * (16 * words as usize + 120))?;
        let adjacency = Adjacency::of(self.graph, nodes);
        let start = (0..size).map(|index| u64::from(index < sources));
        let counts: Vec<BigUint> = match self.modulus.map(|modulus| Modulus(modulus.get())) {
            None => {
                let add = |sum: &mut BigUint, count: &BigUint| *sum += count;
                adjacency.power(start.map(BigUint::from).collect(), moves, add, budget)?
            }
            Some(modulus) => {
                let start: Vec<u64> = start.map(|count| count % modulus.0).collect();
                let add = |sum: &mut u64, count: &u64| *sum = modulus.add(*sum, *count);
                let counts: Vec<u64> = match by_recurrence {
                    true => recurrence::power(&adjacency, &start, moves, modulus, budget)?,
                    false => adjacency.power(start, moves, add, budget)?,
                };
                counts.into_iter().map(BigUint::from).collect()
            }
        };
        Ok(nodes.iter().copied().zip(counts).collect())
    }
}

/// Each move multiplies the total by at most 8, which is 3 bits.
fn words_in_count(moves: u64, modulus: Option<NonZeroU64>) -> u64 {
    if modulus.is_some() { 1 } else { 1 + moves / 21 }
}

fn suits_recurrence(moves: u64, nodes: usize, modulus: Option<NonZeroU64>) -> bool {
    modulus.is_some() && nodes <= MAX_MATRIX_SQUARES && moves > 16 * nodes as u64
}

pub(super) fn is_past_limit(moves: u64, nodes: usize, modulus: Option<NonZeroU64>) -> bool {
    let words: u128 = nodes as u128 * u128::from(words_in_count(moves, modulus));
    words.saturating_mul(moves.into()) > MAX_WORK && !suits_recurrence(moves, nodes, modulus)
}

fn refusal(moves: u64, squares: usize, has_modulus: bool) -> Error {
    let per_square: u128 = MAX_WORK / squares as u128;
    Error::TooLarge(if has_modulus {
        format!(
            "walks of {moves} moves over {squares} squares are past the limit of {per_square} \
             moves; any number of moves works on up to {MAX_MATRIX_SQUARES} squares"
        )
    } else {
        format!(
            "the exact number of walks of {moves} moves over {squares} squares is too large to \
             work out: the limit is about {} moves; ask for its remainder with --modulo",
            (21 * per_square).isqrt()
        )
    })
}
