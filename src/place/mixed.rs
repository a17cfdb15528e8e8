//! Counting any mix of pieces by backtracking in batches.
//!
//! Each level keeps a buffer of partial placements, each just the open squares of the kinds that
//! are left. Like pieces go in ascending order. Children are written without a branch, and kept
//! only if every kind still has room. The last two pieces are not placed at all: their pairs are
//! the product of two population counts, less the clashes, which masked shifts find for a whole
//! buffer at once. The cost is the number of placements of all but two pieces.

use std::sync::OnceLock;

use super::ground::PerKind;
use super::layout::{Layout, Node};
use super::search::Order;
use crate::board::{Bits, Kind};
use crate::budget::Pace;
use crate::error::Result;
use crate::vector::Vectors;

/// The squares `s` of `mask` are those where a piece clashes with one on `s + by`.
struct Shift<const W: usize> {
    by: usize,
    mask: Bits<W>,
}

/// The tables that the threads share.
pub(super) struct Mixed<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    order: Order,
    vectors: Vectors,
    shifts: PerKind<PerKind<OnceLock<Vec<Shift<W>>>>>,
}

/// The kinds left at one level, with how many of each. The one to place now is the last.
type Level = smallvec::SmallVec<[(Kind, usize); 5]>;

impl<'a, const W: usize> Mixed<'a, W> {
    /// Enough partial placements to fill the vectors, and few enough to stay in the cache.
    const BATCH: usize = 512 / W + 8;

    pub(super) fn new(layout: &'a Layout<W>, order: Order, vectors: Vectors) -> Self {
        Mixed { layout, order, vectors, shifts: PerKind::default() }
    }

    /// The ways to finish a node. `buffers` is scratch space, worth keeping between calls.
    pub(super) fn count(
        &self,
        node: &Node<W>,
        buffers: &mut Vec<Vec<Bits<W>>>,
        pace: &mut Pace,
    ) -> Result<u128> {
        let level: Level =
            self.order.kinds(node).rev().map(|kind| (kind, node.left[kind].into())).collect();
        let open: smallvec::SmallVec<[Bits<W>; 5]> =
            level.iter().map(|&(kind, _)| node.open[kind]).collect();
        match node.pieces_left() {
            0 => Ok(1),
            1 => Ok(open[0].len() as u128),
            pieces => {
                buffers.resize(buffers.len().max(pieces - 2), Vec::new());
                self.descend(&level, &open, &mut buffers[..pieces - 2], pace)
            }
        }
    }

    /// The ways to finish a batch, with one buffer for each piece but the last two.
    fn descend(
        &self,
        level: &Level,
        mut batch: &[Bits<W>],
        buffers: &mut [Vec<Bits<W>>],
        pace: &mut Pace,
    ) -> Result<u128> {
        pace.step(batch.len())?;
        let Some((children, deeper)) = buffers.split_first_mut() else {
            return Ok(self.count_pairs(level, batch).into());
        };
        let mut next: Level = level.clone();
        next[level.len() - 1].1 -= 1;
        next.retain(|(_, left)| *left > 0);
        // The last parent may add a child for every square.
        let room: usize = (Self::BATCH + self.layout.squares.len() + 1) * level.len();
        children.resize(children.len().max(room), Bits::EMPTY);
        let mut total: u128 = 0;
        while !batch.is_empty() {
            let filled: usize = match level.len() {
                1 => self.expand::<1>(level, &mut batch, children),
                2 => self.expand::<2>(level, &mut batch, children),
                3 => self.expand::<3>(level, &mut batch, children),
                4 => self.expand::<4>(level, &mut batch, children),
                _ => self.expand::<5>(level, &mut batch, children),
            };
            total += self.descend(&next, &children[..filled], deeper, pace)?;
        }
        Ok(total)
    }

    /// Takes parents of `K` sets off the front of `batch` until `children` has a batch of its own.
    fn expand<const K: usize>(
        &self,
        level: &Level,
        batch: &mut &[Bits<W>],
        children: &mut [Bits<W>],
    ) -> usize {
        let squares: usize = self.layout.squares.len();
        let reach: [&[Bits<W>]; K] =
            std::array::from_fn(|at| &self.layout.reach[level[at].0][..squares]);
        let needed: [usize; K] = std::array::from_fn(|at| level[at].1 - usize::from(at == K - 1));
        // Once a kind is done, each child is written over the last set of the one before.
        let stride: usize = K - usize::from(needed[K - 1] == 0);
        let parents: &[[Bits<W>; K]] = batch.as_chunks().0;
        let (taken, filled) = self.vectors.run(
            #[inline(always)]
            || {
                let (mut taken, mut filled): (usize, usize) = (0, 0);
                while taken < parents.len() && filled < Self::BATCH * stride {
                    let mut open: [Bits<W>; K] = parents[taken];
                    taken += 1;
                    for _ in needed[K - 1]..open[K - 1].len() {
                        let square: usize = open[K - 1].pop_first();
                        let (attacked, mut has_room) = (reach[K - 1][square], true);
                        let child: &mut [Bits<W>] = &mut children[filled..filled + K];
                        for at in 0..K {
                            child[at] = open[at] - (attacked | reach[at][square]);
                            has_room &= child[at].len() >= needed[at];
                        }
                        filled += stride * usize::from(has_room);
                    }
                }
                (taken, filled)
            },
        );
        *batch = &batch[taken * K..];
        filled
    }

    fn shifts(&self, lower: Kind, upper: Kind) -> &[Shift<W>] {
        self.shifts[lower][upper].get_or_init(|| {
            let open: &PerKind<Bits<W>> = &self.layout.root.open;
            let mut masks: Vec<Bits<W>> = vec![Bits::EMPTY; self.layout.squares.len()];
            for square in open[lower].iter() {
                let clashing: Bits<W> = self.layout.closed_by(lower, square, upper) & open[upper];
                clashing
                    .iter()
                    .filter(|&other| other > square)
                    .for_each(|other| masks[other - square].insert(square));
            }
            let shifts = masks.into_iter().enumerate().map(|(by, mask)| Shift { by, mask });
            shifts.filter(|shift| !shift.mask.is_empty()).collect()
        })
    }

    /// The ways to place the last two pieces, over a whole batch.
    fn count_pairs(&self, level: &Level, batch: &[Bits<W>]) -> u64 {
        let (first, second): (Kind, Kind) = (level[0].0, level[level.len() - 1].0);
        let (up, down) = (self.shifts(first, second), self.shifts(second, first));
        let (first_reach, second_reach) =
            (&self.layout.reach[first][..], &self.layout.reach[second][..]);
        let passes: usize = if first == second { up.len() + 1 } else { up.len() + down.len() + 3 };
        self.vectors.run(
            #[inline(always)]
            || {
                // Riders clash at so many distances that trying each open square can be cheaper.
                let sample: &[Bits<W>] = &batch[..batch.len().min(8)];
                let cycles_by_square: usize =
                    sample.iter().map(|open| 16 + 2 * W * open.len()).sum();
                let cycles_by_shift: usize = sample.len() * passes * W * 2;
                let by_shift: bool = cycles_by_shift
                    / if self.vectors.is_512_bits() { 6 } else { 1 }
                    < cycles_by_square;
                match (first == second, by_shift) {
                    (true, true) => like_pairs_by_shift(batch, up),
                    (true, false) => like_pairs_by_square(batch, first_reach),
                    (false, true) => unlike_pairs_by_shift(batch.as_chunks().0, up, down),
                    (false, false) => {
                        unlike_pairs_by_square(batch.as_chunks().0, first_reach, second_reach)
                    }
                }
            },
        )
    }
}

#[inline(always)]
fn like_pairs_by_shift<const W: usize>(batch: &[Bits<W>], shifts: &[Shift<W>]) -> u64 {
    let mut pairs: u64 = 0;
    for open in batch {
        let squares: u32 = open.len() as u32;
        pairs += u64::from(squares * squares.wrapping_sub(1) / 2);
    }
    for Shift { by, mask } in shifts {
        for open in batch {
            pairs -= (*open & *mask & open.lowered(*by)).len() as u64;
        }
    }
    pairs
}

#[inline(always)]
fn like_pairs_by_square<const W: usize>(batch: &[Bits<W>], reach: &[Bits<W>]) -> u64 {
    let mut pairs: u64 = 0;
    for mut open in batch.iter().copied() {
        for _ in 1..open.len() {
            let square: usize = open.pop_first();
            pairs += (open - reach[square]).len() as u64;
        }
    }
    pairs
}

#[inline(always)]
fn unlike_pairs_by_shift<const W: usize>(
    batch: &[[Bits<W>; 2]],
    up: &[Shift<W>],
    down: &[Shift<W>],
) -> u64 {
    let mut pairs: u64 = 0;
    for &[first, second] in batch {
        pairs +=
            u64::from(first.len() as u32 * second.len() as u32) - (first & second).len() as u64;
    }
    for Shift { by, mask } in up {
        for &[first, second] in batch {
            pairs -= (first & *mask & second.lowered(*by)).len() as u64;
        }
    }
    for Shift { by, mask } in down {
        for &[first, second] in batch {
            pairs -= (second & *mask & first.lowered(*by)).len() as u64;
        }
    }
    pairs
}

#[inline(always)]
fn unlike_pairs_by_square<const W: usize>(
    batch: &[[Bits<W>; 2]],
    reach: &[Bits<W>],
    other_reach: &[Bits<W>],
) -> u64 {
    let mut pairs: u64 = 0;
    for both in batch {
        // A clash is mutual, so the smaller set can be the one to go through.
        let smaller: usize = usize::from(both[1].len() < both[0].len());
        let (mut open, other) = (both[smaller], both[1 - smaller]);
        for _ in 0..open.len() {
            let square: usize = open.pop_first();
            pairs += (other - (reach[square] | other_reach[square])).len() as u64;
        }
    }
    pairs
}
