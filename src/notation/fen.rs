//! The first field of a FEN, for boards of any size, with `*` for a hole.

use std::fmt;

use crate::board::{Board, Piece, Position, Square};
use crate::error::{Error, Result};

/// What stands in one cell of a FEN or a diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Empty,
    Hole,
    Forbidden,
    Piece(Piece),
}

impl Cell {
    pub(super) fn from_symbol(symbol: char) -> Option<Cell> {
        match symbol {
            '.' | '·' | '⭘' => Some(Cell::Empty),
            '*' | '#' => Some(Cell::Hole),
            '~' => Some(Cell::Forbidden),
            _ => Piece::from_symbol(symbol).map(Cell::Piece),
        }
    }
}

/// Builds a position from the cells that are not plain empty squares.
pub(super) struct Sketch {
    board: Board,
    pieces: Vec<(Square, Piece)>,
}

impl Sketch {
    pub(super) fn new(columns: u64, rows: u64) -> Result<Sketch> {
        Board::checked_area(columns, rows)?;
        Ok(Sketch { board: Board::new(columns as u32, rows as u32)?, pieces: Vec::new() })
    }

    pub(super) fn draw(&mut self, file: usize, rank: usize, cell: Cell) -> Result<()> {
        let square = Square::new(file as u32, rank as u32);
        match cell {
            Cell::Empty => {}
            Cell::Hole => self.board.cut(square)?,
            Cell::Forbidden => self.board.forbid(square)?,
            Cell::Piece(piece) => self.pieces.push((square, piece)),
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Position> {
        let mut position = Position::from(self.board);
        self.pieces.into_iter().try_for_each(|(square, piece)| position.put(square, piece))?;
        Ok(position)
    }
}

/// Visits each symbol of one rank with its file, and returns the rank's width.
fn read_rank(rank: &str, mut visit: impl FnMut(usize, Cell) -> Result<()>) -> Result<u64> {
    let (mut width, mut empties): (u64, u64) = (0, 0);
    for symbol in rank.chars() {
        if let Some(digit) = symbol.to_digit(10).filter(|&digit| digit > 0 || empties > 0) {
            empties = empties.saturating_mul(10).saturating_add(digit.into());
        } else if let Some(cell) = Cell::from_symbol(symbol) {
            width = width.saturating_add(std::mem::take(&mut empties));
            visit(width as usize, cell)?;
            width = width.saturating_add(1);
        } else {
            let expected = format!(
                "{symbol:?} has no place in a FEN rank; expected KQRBNP in either case, \
                 a number of empty squares, or * for a hole"
            );
            return Err(Error::syntax(rank, expected));
        }
    }
    Ok(width.saturating_add(empties))
}

pub(super) fn parse(field: &str) -> Result<Position> {
    let ranks = field.strip_suffix('/').unwrap_or(field).split('/');
    let rows: usize = ranks.clone().count();
    let width = |rank: &str| read_rank(rank, |_, _| Ok(()));
    let columns: u64 = ranks.clone().next().map_or(Ok(0), width)?;
    let mut sketch = Sketch::new(columns, rows as u64)?;
    for (text, rank) in ranks.zip((0..rows).rev()) {
        let squares: u64 = width(text)?;
        if squares != columns {
            let number: usize = rank + 1;
            let expected =
                format!("rank {number} has {squares} squares, but rank {rows} has {columns}");
            return Err(Error::syntax(text, expected));
        }
        read_rank(text, |file, cell| sketch.draw(file, rank, cell))?;
    }
    sketch.finish()
}

impl fmt::Display for Position {
    /// The first field of its FEN. Forbidden squares show as empty ones.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board: &Board = self.board();
        for rank in (0..board.rows()).rev() {
            let mut empties: u32 = 0;
            for file in 0..=board.columns() {
                let square = Square::new(file, rank);
                let piece: Option<Piece> = self.piece_at(square);
                if board.contains(square) && piece.is_none() {
                    empties += 1;
                    continue;
                }
                if empties > 0 {
                    write!(f, "{}", std::mem::take(&mut empties))?;
                }
                if file < board.columns() {
                    write!(f, "{}", piece.map_or('*', Piece::letter))?;
                } else if rank > 0 {
                    f.write_str("/")?;
                }
            }
        }
        Ok(())
    }
}
