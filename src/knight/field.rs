//! The rules: which squares the knight may land on, among the pieces that stand around it.

use std::sync::Arc;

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
    hostile: Vec<Placed>,
    pub(super) leaps: Leaps,
    /// The field that it meets from any empty square, worked out once for all questions.
    field: Result<Arc<Field<'a>>>,
}

impl<'a> Knight<'a> {
    /// A knight in this position.
    pub fn on(position: &'a Position) -> Knight<'a> {
        let leaps = Leaps::new(Leap::KNIGHT, position.board());
        let field = Field::new(position, &[], &BitSet::default(), Color::Black);
        Knight { position, hostile: Vec::new(), leaps, field }
    }

    /// Makes it another leaper. Hostile knights stay knights.
    #[must_use]
    pub fn leap(self, leap: Leap) -> Knight<'a> {
        Knight { leaps: Leaps::new(leap, self.position.board()), ..self }
    }

    /// Sets the hostile pieces that stand on the board besides those of the position.
    #[must_use]
    pub fn avoid(self, hostile: &[Placed]) -> Knight<'a> {
        let field = Field::new(self.position, hostile, &BitSet::default(), Color::Black);
        Knight { hostile: hostile.to_vec(), field, ..self }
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
        let starts: BitSet = self.cells(starts)?;
        let field: Arc<Field> = self.field(&starts)?;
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

    /// The cells of some starting squares.
    pub(super) fn cells(&self, starts: impl IntoIterator<Item = Square>) -> Result<BitSet> {
        let board: &Board = self.position.board();
        let mut cells = BitSet::empty(board.area());
        for start in starts {
            board.require_usable(start)?;
            cells.insert(board.cell(start));
        }
        Ok(cells)
    }

    /// The field that the knight meets from one square. An empty one needs no set of cells.
    #[inline]
    pub(super) fn field_from(&self, start: Square) -> Result<Arc<Field<'a>>> {
        let board: &Board = self.position.board();
        match &self.field {
            Ok(field) if board.allows(start) && !field.occupied.contains(board.cell(start)) => {
                Ok(Arc::clone(field))
            }
            _ => self.field(&self.cells([start])?),
        }
    }

    /// The field that it meets from these cells, once their pieces are lifted off.
    pub(super) fn field(&self, starts: &BitSet) -> Result<Arc<Field<'a>>> {
        if let Ok(field) = &self.field
            && !starts.iter().any(|cell| field.occupied.contains(cell))
        {
            return Ok(Arc::clone(field));
        }
        let is_start = |square: Square| starts.contains(self.position.board().cell(square));
        let mut lifted = self.position.pieces().filter(|&(square, _)| is_start(square));
        let own: Option<(Square, Piece)> = lifted.next();
        if let Some((first, own)) = own
            && let Some((other, _)) = lifted.find(|(_, piece)| piece.color != own.color)
        {
            return Err(Error::Invalid(format!(
                "the pieces on {first} and {other} differ in colour; expected starting squares of one side"
            )));
        }
        let enemy: Color = own.map_or(Color::Black, |(_, own)| own.color.other());
        Field::new(self.position, &self.hostile, starts, enemy)
    }
}

/// The pieces around the knight.
#[derive(Clone, Debug)]
pub(super) struct Field<'a> {
    pub(super) board: &'a Board,
    enemy: Color,
    hostile: Vec<(Square, Piece)>,
    /// The cells of all pieces but the knight.
    pub(super) occupied: BitSet,
    /// The cells on which the knight may land without a capture.
    pub(super) open: BitSet,
}

impl<'a> Field<'a> {
    fn new(
        position: &'a Position,
        added: &[Placed],
        starts: &BitSet,
        enemy: Color,
    ) -> Result<Arc<Field<'a>>> {
        let board: &Board = position.board();
        let (occupied, open) = (BitSet::empty(board.area()), BitSet::default());
        let mut field = Field { board, enemy, hostile: Vec::new(), occupied, open };
        let standing =
            position.pieces().filter(|&(square, _)| !starts.contains(board.cell(square)));
        let added =
            added.iter().map(|piece| (piece.square, Piece { color: enemy, kind: piece.kind }));
        for (square, piece) in standing.chain(added) {
            board.require_usable(square)?;
            if starts.contains(board.cell(square)) || field.occupied.contains(board.cell(square)) {
                return Err(Error::crowded(square));
            }
            field.occupied.insert(board.cell(square));
            field.hostile.extend((piece.color == enemy).then_some((square, piece)));
        }
        field.open = field.safe(false);
        Ok(Arc::new(field))
    }

    fn attacked(&self) -> BitSet {
        let mut attacked = BitSet::empty(self.board.area());
        for &(square, piece) in &self.hostile {
            self.board.attacks(piece, square, &self.occupied, |cell| attacked.insert(cell));
        }
        attacked
    }

    /// The first hostile piece that attacks the square.
    pub(super) fn attacker_of(&self, target: Square) -> Option<Placed> {
        let cell: usize = self.board.cell(target);
        self.hostile.iter().find_map(|&(square, piece)| {
            let mut hits: bool = false;
            self.board.attacks(piece, square, &self.occupied, |attacked| hits |= attacked == cell);
            hits.then_some(Placed { square, kind: piece.kind })
        })
    }

    /// The cells that have room for the knight, attacked or not.
    pub(super) fn vacant(&self, may_capture: bool) -> BitSet {
        let mut vacant: BitSet = self.board.usable().clone();
        vacant.subtract(&self.occupied);
        if may_capture {
            self.hostile.iter().for_each(|&(square, _)| vacant.insert(self.board.cell(square)));
        }
        vacant
    }

    /// The cells on which the knight may land.
    pub(super) fn safe(&self, may_capture: bool) -> BitSet {
        let mut safe: BitSet = self.vacant(may_capture);
        safe.subtract(&self.attacked());
        safe
    }

    /// The graph of safe moves without captures.
    #[inline]
    pub(super) fn grid<'b>(&'b self, leaps: &'b Leaps) -> Grid<'b> {
        Grid { board: self.board, leaps, open: &self.open }
    }

    /// The cells on which the knight may land or capture, once it has taken the pieces on these.
    pub(super) fn safe_after(&self, taken: &[u32]) -> BitSet {
        let mut field: Field = self.clone();
        field.hostile.retain(|(square, _)| !taken.contains(&(self.board.cell(*square) as u32)));
        taken.iter().for_each(|&cell| field.occupied.remove(cell as usize));
        field.safe(true)
    }
}
