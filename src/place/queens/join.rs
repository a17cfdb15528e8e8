//! Counting n queens on n rows and n columns by joining half boards, without backtracking.
//!
//! Fix the set of columns that the lower half uses; the upper half uses the others. Two halves
//! then fit if they share no diagonal, which [`disjoint`](super::disjoint) tests for hundreds of
//! pairs at once. Each half is in turn joined from two bands of rows, whose placements are tabled
//! by their columns. The mirror images of a set of columns are counted once.
//!
//! The idea of joining parts, with one side's bits transposed, is from Evgeny Kluev's
//! N-Queens-Count-Sol.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Frame;
use super::disjoint::Matcher;
use crate::board::{Kind, ones};
use crate::budget::{Budget, Reservation};
use crate::error::Result;
use crate::place::Shard;
use crate::place::layout::{Layout, Node};
use crate::vector::Vectors;

/// The queens of one band, as the diagonals that they hold across two cuts between rows.
#[derive(Clone, Copy, Default)]
struct Held {
    /// Across the cut between this band and the other of its half.
    seam: u64,
    /// Across the cut between the halves.
    middle: u64,
}

/// A band's placements, by the set of columns that they use.
struct Band {
    rows: usize,
    placements: FxHashMap<u32, Vec<Held>>,
}

/// A problem in which every open row and column must hold a queen.
pub(in crate::place) struct Join {
    frame: Frame,
    /// The open rows, each with its number and its open columns.
    rows: Vec<(u32, u32)>,
    /// All open columns.
    columns: u32,
}

/// The `size` members' subsets of a set.
fn subsets(set: u32, size: usize) -> impl Iterator<Item = u32> {
    let members: SmallVec<[u8; 32]> = ones(set.into()).map(|member| member as u8).collect();
    // Gosper's step gives the next greater number with as many bits.
    let next = |&picks: &u64| {
        let raised: u64 = picks + (picks & picks.wrapping_neg());
        (picks > 0).then(|| raised | (picks ^ raised) >> 2 >> picks.trailing_zeros())
    };
    std::iter::successors(Some((1u64 << size) - 1), next)
        .take_while(move |&picks| picks < 1 << set.count_ones())
        .map(move |picks| ones(picks).map(|at| 1 << members[at]).sum())
}

impl Join {
    /// Beyond this, the bands' tables outgrow the memory of a usual machine.
    const MAX_QUEENS: usize = 24;

    /// `None` unless the root has only queens left, as many as open rows and columns, and no holes.
    pub(in crate::place) fn new<const W: usize>(layout: &Layout<W>) -> Option<Join> {
        let (open, queens) =
            (&layout.root.open[Kind::Queen], usize::from(layout.root.left[Kind::Queen]));
        let frame = Frame::around(layout, open, true)?;
        let rows: Vec<(u32, u32)> =
            (0..).zip(frame.open_rows(layout, open)).filter(|row| row.1 != 0).collect();
        let columns: u32 = rows.iter().fold(0, |columns, row| columns | row.1);
        let is_tight: bool =
            [rows.len(), columns.count_ones() as usize, layout.root.pieces_left()] == [queens; 3];
        let is_whole = |row: u32| frame.existing(layout, row).count_ones() == frame.width;
        let fits: bool = (4..=Join::MAX_QUEENS).contains(&queens) && frame.height <= u32::BITS;
        (is_tight && fits && (0..frame.height).all(is_whole)).then_some(Join {
            frame,
            rows,
            columns,
        })
    }

    /// The sets of columns that are the same problem as this one for the lower half, in order.
    fn images(&self, mirrors: (bool, bool), set: u32) -> SmallVec<[u32; 4]> {
        let mut images: SmallVec<[u32; 4]> = smallvec::smallvec![set];
        images.extend(mirrors.0.then(|| self.reversed(set)));
        if mirrors.1 {
            images.extend(images.clone().into_iter().map(|set| self.columns ^ set));
        }
        images.sort_unstable();
        images.dedup();
        images
    }

    fn reversed(&self, columns: u32) -> u32 {
        columns.reverse_bits() >> (u32::BITS - self.frame.width)
    }

    /// A shard's share of the classes of sets of columns for the lower half.
    fn classes(&self, shard: Shard) -> impl Iterator<Item = SmallVec<[u32; 4]>> + '_ {
        let flipped =
            self.rows.iter().rev().map(|&(row, open)| (self.frame.height - 1 - row, open));
        let mirrors: (bool, bool) = (
            self.rows.iter().all(|&(_, open)| open == self.reversed(open)),
            self.rows.len().is_multiple_of(2) && flipped.eq(self.rows.iter().copied()),
        );
        let class =
            move |set: u32| Some(self.images(mirrors, set)).filter(|images| images[0] == set);
        shard.deal(subsets(self.columns, self.rows.len() / 2).filter_map(class))
    }

    /// Nodes that together hold just the solutions that [`Join::count`] counts for a shard.
    pub(in crate::place) fn nodes<'a, const W: usize>(
        &'a self,
        layout: &'a Layout<W>,
        shard: Shard,
    ) -> impl Iterator<Item = Node<W>> + 'a {
        let middle: u32 = self.rows[self.rows.len() / 2].0;
        self.classes(shard).flatten().map(move |lower_columns| {
            let mut node: Node<W> = layout.root;
            let is_allowed = |&index: &usize| {
                let (column, row) = self.frame.locate(layout.squares[index]);
                (row < middle) == (lower_columns >> column & 1 == 1)
            };
            node.open[Kind::Queen] =
                layout.root.open[Kind::Queen].iter().filter(is_allowed).collect();
            node
        })
    }

    pub(in crate::place) fn count(
        &self,
        shard: Shard,
        vectors: Vectors,
        budget: &Budget,
    ) -> Result<u128> {
        let (lower, upper) = self.rows.split_at(self.rows.len() / 2);
        let halves = [lower, upper].map(|half| half.split_at(half.len() / 2));
        let bands = halves
            .iter()
            .flat_map(|&(first, second)| [(first, second[0].0), (second, second[0].0)]);
        let bands: Vec<(&[(u32, u32)], u32)> = bands.collect();
        let classes: Vec<(u32, usize)> =
            self.classes(shard).map(|images| (images[0], images.len())).collect();
        budget.begin(Some(classes.len() as u64));
        budget.parallel(|| {
            let build =
                |&(rows, seam): &(&[(u32, u32)], u32)| self.band(rows, [seam, upper[0].0], budget);
            let (bands, _memory): (Vec<Band>, Vec<Reservation>) =
                bands.par_iter().map(build).collect::<Result<_>>()?;
            let scratch = || (Vec::new(), Vec::new(), Matcher::new(self.frame.width - 1, vectors));
            let count = |(lower, upper, matcher): &mut (Vec<u64>, Vec<u64>, Matcher),
                         &(set, weight): &(u32, usize)| {
                let lower: &[u64] = half(&bands[0], &bands[1], set, lower, vectors);
                let upper: &[u64] = half(&bands[2], &bands[3], self.columns ^ set, upper, vectors);
                budget.advance(1).map(|()| u128::from(matcher.count(lower, upper)) * weight as u128)
            };
            classes.par_iter().with_max_len(64).map_init(scratch, count).sum()
        })
    }

    /// The two diagonals through a square, among those that cross from row `cut - 1` to `cut`.
    fn crossing(&self, column: u32, row: u32, cut: u32) -> u64 {
        let (crossings, rise) = (self.frame.width as i32 - 1, cut as i32 - 1 - row as i32);
        let bit = |at: i32| if (0..crossings).contains(&at) { 1u64 << at } else { 0 };
        bit(column as i32 + rise) | bit(column as i32 - rise - 1) << crossings
    }

    fn band<'a>(
        &self,
        rows: &[(u32, u32)],
        [seam, middle]: [u32; 2],
        budget: &'a Budget,
    ) -> Result<(Band, Reservation<'a>)> {
        let mut band = Band { rows: rows.len(), placements: FxHashMap::default() };
        let (mut memory, mut entries) = (budget.reserve(0)?, 0);
        // Each entry has the rows filled, and the columns and whole diagonals attacked.
        let mut pending: Vec<(usize, u32, u128, Held)> = vec![(0, 0, 0, Held::default())];
        while let Some((filled, columns, diagonals, held)) = pending.pop() {
            let Some(&(row, open)) = rows.get(filled) else {
                band.placements.entry(columns).or_default().push(held);
                entries += 1;
                if entries % 4096 == 0 {
                    memory
                        .grow_to(entries * size_of::<Held>() * 3 / 2)
                        .and_then(|()| budget.check())?;
                }
                continue;
            };
            for column in ones((open & !columns).into()).map(|column| column as u32) {
                let own: u128 = 1 << (column + row) | 1 << (96 + column - row);
                if diagonals & own == 0 {
                    let held = Held {
                        seam: held.seam | self.crossing(column, row, seam),
                        middle: held.middle | self.crossing(column, row, middle),
                    };
                    pending.push((filled + 1, columns | 1 << column, diagonals | own, held));
                }
            }
        }
        Ok((band, memory))
    }
}

/// The half boards on a set of columns, each as its diagonals across the middle.
fn half<'a>(
    first: &Band,
    second: &Band,
    columns: u32,
    buffer: &'a mut Vec<u64>,
    vectors: Vectors,
) -> &'a [u64] {
    let mut len: usize = 0;
    for subset in subsets(columns, first.rows) {
        let (Some(few), Some(many)) =
            (first.placements.get(&subset), second.placements.get(&(columns ^ subset)))
        else {
            continue;
        };
        buffer.resize(buffer.len().max(len + few.len() * many.len()), 0);
        let room: &mut [u64] = &mut buffer[len..];
        len += vectors.run(
            #[inline(always)]
            || {
                let mut kept: usize = 0;
                for a in few {
                    for b in many {
                        room[kept] = a.middle | b.middle;
                        kept += usize::from(a.seam & b.seam == 0);
                    }
                }
                kept
            },
        );
    }
    &buffer[..len]
}
