//! The rules: which squares the knight may land on, among the pieces that stand around it.

use smallvec::SmallVec;

use super::graph::{Grid, Leaps};
use crate::board::{BitSet, Board, Color, Kind, Leap, Piece, Placed, Position, Square};
use crate::error::{Error, Result};

/// A knight, or another leaper, about to be asked a question in some position.
///
/// It has the colour of the piece on its starting square, which it replaces, or else white. The
/// other colour is hostile. Its own pieces are in the way, and block lines.
#[derive(Clone, Debug)]
pub struct Knight<'a> {
    position: &'a Position,
    hostile: &'a [Placed],
    pub(super) leaps: Leaps,
}

impl<'a> Knight<'a> {
    /// A knight in this position.
    pub fn on(position: &'a Position) -> Knight<'a> {
        Knight { position, hostile: &[], leaps: Leaps::new(Leap::KNIGHT, position.board()) }
    }

    /// Makes it another leaper. Hostile knights stay knights.
    #[must_use]
    pub fn leap(self, leap: Leap) -> Knight<'a> {
        Knight { leaps: Leaps::new(leap, self.position.board()), ..self }
    }

    /// Sets the hostile pieces that stand on the board besides those of the position.
    #[must_use]
    pub fn avoid(self, hostile: &'a [Placed]) -> Knight<'a> {
        Knight { hostile, ..self }
    }

    /// The position with a knight on each of these squares and the hostile pieces added, and the
    /// squares that those attack, in order. It is what a picture of a question shows.
    ///
    /// # Errors
    ///
    /// As for [`Knight::reach`].
    pub fn surroundings(
        &self,
        starts: impl IntoIterator<Item = Square>,
    ) -> Result<(Position, Vec<Square>)> {
        let (field, starts) = self.field(starts)?;
        let board: &Board = field.board;
        let knight = Piece { color: field.enemy.other(), kind: Kind::Knight };
        let knights = starts.iter().map(|cell| (board.square(cell), knight));
        let mut position = Position::from(board.clone());
        for (square, piece) in knights.chain(field.hostile.clone()).chain(self.position.pieces()) {
            if position.piece_at(square).is_none() {
                position.put(square, piece)?;
            }
        }
        Ok((position, field.attacked().iter().map(|cell| board.square(cell)).collect()))
    }

    /// The field that a knight meets from these squares, and their cells.
    #[inline]
    pub(super) fn field(
        &self,
        starts: impl IntoIterator<Item = Square>,
    ) -> Result<(Field<'a>, BitSet)> {
        let board: &Board = self.position.board();
        let mut cells = BitSet::empty(board.area());
        let mut lifted: Option<(Square, Color)> = None;
        for start in starts {
            board.require_usable(start)?;
            cells.insert(board.cell(start));
            if let Some(Piece { color, .. }) = self.position.piece_at(start) {
                let (first, first_color) = *lifted.get_or_insert((start, color));
                if color != first_color {
                    return Err(Error::Invalid(format!(
                        "the pieces on {first} and {start} differ in colour; \
                         expected starting squares of one side"
                    )));
                }
            }
        }
        let enemy: Color = lifted.map_or(Color::White, |(_, color)| color).other();
        let mut field =
            Field { board, enemy, hostile: SmallVec::new(), occupied: BitSet::empty(board.area()) };
        for (square, piece) in self.position.pieces() {
            if !cells.contains(board.cell(square)) {
                field.add(square, piece);
            }
        }
        for &Placed { square, kind } in self.hostile {
            board.require_usable(square)?;
            if cells.contains(board.cell(square)) || field.occupied.contains(board.cell(square)) {
                return Err(Error::crowded(square));
            }
            field.add(square, Piece { color: enemy, kind });
        }
        Ok((field, cells))
    }
}

/// The pieces around the knight.
#[derive(Clone, Debug)]
pub(super) struct Field<'a> {
    pub(super) board: &'a Board,
    enemy: Color,
    hostile: SmallVec<[(Square, Piece); 4]>,
    /// The cells of all pieces but the knight.
    pub(super) occupied: BitSet,
}

impl<'a> Field<'a> {
    #[inline]
    fn add(&mut self, square: Square, piece: Piece) {
        self.occupied.insert(self.board.cell(square));
        if piece.color == self.enemy {
            self.hostile.push((square, piece));
        }
    }

    #[inline]
    pub(super) fn attacked(&self) -> BitSet {
        let mut attacked = BitSet::empty(self.board.area());
        for &(square, piece) in &self.hostile {
            self.board.attacks(piece, square, &self.occupied, |cell| attacked.insert(cell));
        }
        attacked
    }

    /// The first hostile piece that attacks the cell.
    pub(super) fn attacker_of(&self, target: usize) -> Option<Placed> {
        self.hostile.iter().find_map(|&(square, piece)| {
            let mut hits: bool = false;
            self.board.attacks(piece, square, &self.occupied, |cell| hits |= cell == target);
            hits.then_some(Placed { square, kind: piece.kind })
        })
    }

    /// The cells that have room for the knight, attacked or not.
    #[inline]
    pub(super) fn vacant(&self, may_capture: bool) -> BitSet {
        let mut vacant: BitSet = self.board.usable().clone();
        vacant.subtract(&self.occupied);
        if may_capture {
            self.hostile.iter().for_each(|&(square, _)| vacant.insert(self.board.cell(square)));
        }
        vacant
    }

    /// The cells on which the knight may land.
    #[inline]
    pub(super) fn safe(&self, may_capture: bool) -> BitSet {
        let mut safe: BitSet = self.vacant(may_capture);
        safe.subtract(&self.attacked());
        safe
    }

    /// The graph of safe moves without captures.
    #[inline]
    pub(super) fn grid(&self, leaps: &'a Leaps) -> Grid<'a> {
        Grid { board: self.board, leaps, open: self.safe(false) }
    }

    /// The field once the hostile pieces on these cells have been taken.
    pub(super) fn without(&self, taken: &[u32]) -> Field<'a> {
        let mut field: Field = self.clone();
        field.hostile.retain(|(square, _)| !taken.contains(&(self.board.cell(*square) as u32)));
        taken.iter().for_each(|&cell| field.occupied.remove(cell as usize));
        field
    }
}
