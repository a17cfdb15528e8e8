//! The placements of queens on half a board, for any one set of columns.
//!
//! The half is cut into two bands of rows, whose placements are tabled by the columns that they
//! use. For each way to share the columns out, the two lists are joined.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::board::ones;
use crate::budget::{Budget, Reservation};
use crate::error::Result;
use crate::vector::Vectors;

/// A row of the frame, and the columns of its open squares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Row {
    pub(super) number: u32,
    pub(super) open: u32,
}

/// The queens of one band, as the diagonals that they hold across two cuts between rows.
#[derive(Clone, Copy, Default)]
struct Held {
    /// Across the cut between the two bands.
    seam: u64,
    /// Across the cut between the halves.
    middle: u64,
}

/// The second band's lists are padded to a multiple of this, to fill a vector.
const LANES: usize = 4;
/// No diagonal has this bit. The first band and the padding do, so the padding fits nothing.
const PADDING: u64 = 1 << 63;

/// The ways to pick so many of some things, each as a bit for every thing picked.
pub(super) fn picks(things: usize, picked: usize) -> impl Iterator<Item = u32> {
    // Gosper's step gives the next greater number with as many bits.
    let next = |&picks: &u32| {
        let raised: u32 = picks + (picks & picks.wrapping_neg());
        (picks > 0).then(|| raised | (picks ^ raised) >> 2 >> picks.trailing_zeros())
    };
    std::iter::successors(Some((1 << picked) - 1), next)
        .take_while(move |&picks| picks < 1 << things)
}

/// Visits each placement on some rows with its columns. `cuts` are the rows after the two cuts.
fn each_placement(
    rows: &[Row],
    width: u32,
    cuts: [u32; 2],
    mut visit: impl FnMut(u32, Held) -> Result<()>,
) -> Result<()> {
    let crossings: i32 = width as i32 - 1;
    let bit = |at: i32| if (0..crossings).contains(&at) { 1u64 << at } else { 0 };
    // Each entry has the rows filled, and the columns and whole diagonals attacked.
    let mut pending: Vec<(usize, u32, u128, Held)> = vec![(0, 0, 0, Held::default())];
    while let Some((filled, columns, diagonals, held)) = pending.pop() {
        let Some(row) = rows.get(filled) else {
            visit(columns, held)?;
            continue;
        };
        for column in ones((row.open & !columns).into()).map(|column| column as u32) {
            let own: u128 = 1 << (column + row.number) | 1 << (96 + column - row.number);
            if diagonals & own == 0 {
                let [seam, middle] = cuts.map(|cut| {
                    let rise: i32 = cut as i32 - 1 - row.number as i32;
                    bit(column as i32 + rise) | bit(column as i32 - rise - 1) << crossings
                });
                let held = Held { seam: held.seam | seam, middle: held.middle | middle };
                pending.push((filled + 1, columns | 1 << column, diagonals | own, held));
            }
        }
    }
    Ok(())
}

/// A band's placements, in one run for each set of columns.
struct Band<'a> {
    runs: FxHashMap<u32, Range<u32>>,
    placements: Vec<Held>,
    _memory: Reservation<'a>,
}

impl<'a> Band<'a> {
    fn new(
        rows: &[Row],
        width: u32,
        cuts: [u32; 2],
        is_first: bool,
        budget: &'a Budget,
    ) -> Result<Band<'a>> {
        let mut runs: FxHashMap<u32, Range<u32>> = FxHashMap::default();
        each_placement(rows, width, cuts, |columns, _| {
            let run: &mut Range<u32> = runs.entry(columns).or_insert(0..0);
            run.end += 1;
            if run.end.is_multiple_of(64) { budget.check() } else { Ok(()) }
        })?;
        let mut total: u32 = 0;
        for run in runs.values_mut() {
            total += run.end.next_multiple_of(if is_first { 1 } else { LANES as u32 });
            *run = total - run.end..total;
        }
        let _memory = budget.reserve(total as usize * size_of::<Held>())?;
        let mut placements: Vec<Held> = vec![Held { seam: PADDING, middle: 0 }; total as usize];
        let mut unfilled = runs.clone();
        each_placement(rows, width, cuts, |columns, held| {
            let at: u32 = unfilled.get_mut(&columns).and_then(Iterator::next).unwrap_or_default();
            placements[at as usize] =
                Held { seam: held.seam | if is_first { PADDING } else { 0 }, ..held };
            if at.is_multiple_of(4096) { budget.check() } else { Ok(()) }
        })?;
        Ok(Band { runs, placements, _memory })
    }
}

pub(super) struct Half<'a> {
    bands: [Band<'a>; 2],
    /// Which of the half's columns, in order, the first band can take.
    shares: Vec<u32>,
}

impl<'a> Half<'a> {
    /// The half made of these rows, at least two. The upper half starts at row `middle`.
    pub(super) fn new(
        rows: &[Row],
        width: u32,
        middle: u32,
        budget: &'a Budget,
    ) -> Result<Half<'a>> {
        let (first, second) = rows.split_at(rows.len() / 2);
        let band = |rows: &[Row], is_first: bool| {
            Band::new(rows, width, [second[0].number, middle], is_first, budget)
        };
        Ok(Half {
            bands: [band(first, true)?, band(second, false)?],
            shares: picks(rows.len(), first.len()).collect(),
        })
    }

    /// The half boards on a set of columns, each as its diagonals across the middle.
    pub(super) fn boards<'b>(
        &self,
        columns: u32,
        boards: &'b mut Vec<u64>,
        vectors: Vectors,
    ) -> &'b [u64] {
        let mut subsets: Vec<u32> = vec![0];
        for column in ones(columns.into()) {
            let known: usize = subsets.len();
            subsets.extend_from_within(..);
            subsets[known..].iter_mut().for_each(|subset| *subset |= 1 << column);
        }
        let [first, second] = &self.bands;
        let lists = |&share: &u32| {
            let taken: u32 = subsets[share as usize];
            let (few, many) = (first.runs.get(&taken)?, second.runs.get(&(columns ^ taken))?);
            let padded: usize = many.end as usize - many.len().next_multiple_of(LANES);
            Some((
                &first.placements[few.start as usize..few.end as usize],
                &second.placements[padded..many.end as usize],
            ))
        };
        // Looking all the lists up first lets their cache misses overlap.
        let lists: Vec<(&[Held], &[Held])> = self.shares.iter().filter_map(lists).collect();
        boards.clear();
        vectors.run(
            #[inline(always)]
            || {
                for (few, many) in lists {
                    join(few, many.as_chunks().0, boards);
                }
            },
        );
        boards
    }
}

/// Appends the pairs that share no diagonal at the seam.
///
/// A whole tile of pairs is tested into one word before any is written. Writing as we go would
/// make each address wait for a test, which stalls processors that do not load past a store.
#[inline(always)]
fn join(few: &[Held], many: &[[Held; LANES]], boards: &mut Vec<u64>) {
    const TILE_ROWS: usize = 64 / LANES;
    for rows in few.chunks(TILE_ROWS) {
        for group in many {
            let (seams, mut fits) = (group.map(|held| held.seam), [0u64; LANES]);
            for row in rows.iter().rev() {
                for lane in 0..LANES {
                    fits[lane] = 2 * fits[lane] + u64::from(row.seam & seams[lane] == 0);
                }
            }
            let mut tile: u64 =
                (0..LANES).fold(0, |tile, lane| tile | fits[lane] << (lane * TILE_ROWS));
            boards.extend((0..tile.count_ones()).map(|_| {
                let pair: usize = tile.trailing_zeros() as usize;
                tile &= tile - 1;
                rows[pair % TILE_ROWS].middle | group[pair / TILE_ROWS % LANES].middle
            }));
        }
    }
}
