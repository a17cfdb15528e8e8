//! Covers of the board by cliques: sets of cells that hold at most one piece of some kinds. The
//! number of cliques bounds the number of pieces, and matchings find the most that fit.

use super::matching::Matching;
use crate::board::{BitSet, Board, Kind, Piece, Shade, Step};

/// Two directions that some pieces ride along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    Straight,
    Diagonal,
}

impl Family {
    pub(super) const BOTH: [Family; 2] = [Family::Straight, Family::Diagonal];

    pub(super) const fn riders(self) -> &'static [Kind] {
        match self {
            Family::Straight => &[Kind::Queen, Kind::Rook],
            Family::Diagonal => &[Kind::Queen, Kind::Bishop],
        }
    }

    /// The board's lines in each direction. A hole cuts a line in two.
    pub(super) fn lines(self, board: &Board) -> [Cliques; 2] {
        let backwards: [Step; 2] = match self {
            Family::Straight => [(0, -1), (-1, 0)],
            Family::Diagonal => [(-1, -1), (-1, 1)],
        };
        backwards.map(|back| {
            let mut lines = Cliques { of_cell: vec![0; board.area()], len: 0 };
            for square in board.squares() {
                lines.of_cell[board.cell(square)] = if board.contains(square.step(back)) {
                    lines.of_cell[board.cell(square.step(back))]
                } else {
                    lines.len += 1;
                    lines.len as u32 - 1
                };
            }
            lines
        })
    }
}

/// A partition of cells into numbered cliques.
pub(super) struct Cliques {
    of_cell: Vec<u32>,
    /// One more than the greatest number.
    pub(super) len: usize,
}

impl Cliques {
    #[inline]
    pub(super) fn of(&self, cell: usize) -> usize {
        self.of_cell[cell] as usize
    }

    /// How many cliques meet these cells.
    pub(super) fn count_in(&self, cells: &BitSet) -> usize {
        BitSet::of(self.len, cells.iter().map(|cell| self.of(cell))).len()
    }
}

/// Blocks of 2x2, which hold one king each, laid so that the fewest meet the open cells.
pub(super) fn blocks(board: &Board, open: &BitSet) -> Cliques {
    let (across, up): (u32, u32) = (board.columns() / 2 + 1, board.rows() / 2 + 1);
    let laid = |(files, ranks): (u32, u32)| {
        let squares = (0..board.area()).map(|cell| board.square(cell));
        let block = squares.map(|s| (s.file() + files) / 2 * up + (s.rank() + ranks) / 2);
        Cliques { of_cell: block.collect(), len: (across * up) as usize }
    };
    let fewer = |best: Cliques, other: Cliques| match other.count_in(open) < best.count_in(open) {
        true => other,
        false => best,
    };
    [(0, 1), (1, 0), (1, 1)].into_iter().map(laid).fold(laid((0, 0)), fewer)
}

fn is_dark(board: &Board, cell: usize) -> bool {
    board.square(cell).shade() == Shade::Dark
}

fn knight_matching(board: &Board, open: &BitSet) -> Matching {
    let dark: Vec<usize> = open.iter().filter(|&cell| is_dark(board, cell)).collect();
    Matching::maximum(board.area(), &dark, |cell| {
        let from = board.square(cell);
        let ends = Piece::from(Kind::Knight).leaps().iter().map(move |&leap| from.step(leap));
        ends.filter(|&end| board.contains(end))
            .map(|end| board.cell(end))
            .filter(|&c| open.contains(c))
    })
}

/// As many pairs of open cells a knight's move apart as there can be, and the others singly.
pub(super) fn knight_pairs(board: &Board, open: &BitSet) -> Cliques {
    let matching: Matching = knight_matching(board, open);
    let lesser = |cell: usize| matching.partner(cell).map_or(cell, |other| other.min(cell)) as u32;
    Cliques { of_cell: (0..board.area()).map(lesser).collect(), len: board.area() }
}

/// Open cells for knights: all of one colour if those are `enough`, and else a largest set, by
/// König's theorem.
pub(super) fn most_knights(board: &Board, open: &BitSet, enough: usize) -> Vec<usize> {
    let (dark, light): (Vec<usize>, Vec<usize>) =
        open.iter().partition(|&cell| is_dark(board, cell));
    if let Some(one_colour) = [dark, light].into_iter().find(|cells| cells.len() >= enough) {
        return one_colour;
    }
    let reached: BitSet = knight_matching(board, open).reached;
    open.iter().filter(|&cell| reached.contains(cell) == is_dark(board, cell)).collect()
}

/// A largest set of open cells with no two on a line: each cell joins the two lines through it.
pub(super) fn most_riders(board: &Board, open: &BitSet, family: Family) -> Vec<usize> {
    let [left, right] = family.lines(board);
    let mut crossings: Vec<Vec<u32>> = vec![Vec::new(); left.len];
    open.iter().for_each(|cell| crossings[left.of(cell)].push((left.len + right.of(cell)) as u32));
    // The shortest lines choose first, which leaves little to augment.
    let mut lines: Vec<usize> = (0..left.len).collect();
    lines.sort_by_key(|&line| crossings[line].len());
    let matching = Matching::maximum(left.len + right.len, &lines, |line| {
        crossings[line].iter().map(|&other| other as usize)
    });
    open.iter()
        .filter(|&cell| matching.partner(left.of(cell)) == Some(left.len + right.of(cell)))
        .collect()
}
