//! A diagram's ranks and file letters, read into a position.

use super::fen::{Cell, Sketch};
use super::line::{Line, Rank};
use crate::board::Position;
use crate::error::{Error, Result};

/// The lines of one diagram, top rank first.
#[derive(Default)]
pub(super) struct Diagram<'a> {
    pub(super) ranks: Vec<Line<'a>>,
    /// The screen columns under each file's letters.
    pub(super) files: Option<Vec<(usize, usize)>>,
}

fn fault(line: Line, what: impl std::fmt::Display) -> Error {
    Error::syntax(line.text.trim(), format!("on line {}, {what}", line.number))
}

impl Diagram<'_> {
    pub(super) fn read(&self) -> Result<Position> {
        let rows: usize = self.ranks.len();
        let top: Rank = self.ranks[0].as_rank();
        let columns: usize = self.files.as_ref().map_or_else(|| top.symbols().count(), Vec::len);
        let mut sketch = Sketch::new(columns.max(1) as u64, rows as u64)?;
        for (&line, index) in self.ranks.iter().zip((0..rows).rev()) {
            let rank: Rank = line.as_rank();
            let number: usize = index + 1;
            if let Some((_, symbol)) = rank.symbols().find(|&(_, c)| Cell::from_symbol(c).is_none())
            {
                return Err(fault(
                    line,
                    format_args!(
                        "{symbol:?} has no place in a rank; expected . for an empty square, \
                     KQRBNP in either case or a chess glyph, or * for a hole"
                    ),
                ));
            }
            if (top.label.is_some() || rank.label.is_some()) && rank.number() != Some(number) {
                return Err(fault(
                    line,
                    format_args!(
                        "expected the rank label {number}: labels count down to 1, on every rank or none"
                    ),
                ));
            }
            let cells = rank.symbols().filter_map(|(at, c)| Some((at, Cell::from_symbol(c)?)));
            let count: usize = cells.clone().count();
            if count == columns && count > 0 {
                for (file, (_, cell)) in cells.enumerate() {
                    sketch.draw(file, index, cell)?;
                }
            } else if count < columns && self.files.is_some() {
                self.draw_aligned(rank, index, cells, &mut sketch)?;
            } else {
                return Err(fault(
                    line,
                    format_args!(
                        "rank {number} has {count} squares, but the board is {columns} wide; \
                     write * for a hole"
                    ),
                ));
            }
        }
        sketch.finish()
    }

    /// Draws a rank with blanks, where only the file letters tell which squares are holes.
    fn draw_aligned(
        &self,
        rank: Rank,
        index: usize,
        cells: impl Iterator<Item = (usize, Cell)>,
        sketch: &mut Sketch,
    ) -> Result<()> {
        let mut cells = cells.peekable();
        for (file, &(start, end)) in self.files.iter().flatten().enumerate() {
            let cell = cells.next_if(|(column, _)| (start..end).contains(column));
            sketch.draw(file, index, cell.map_or(Cell::Hole, |(_, cell)| cell))?;
        }
        let bottom: Rank = self.ranks[self.ranks.len() - 1].as_rank();
        let is_shifted: bool = rank.label.zip(bottom.label).is_some_and(|(label, bottom)| {
            label.column != bottom.column && label.end() != bottom.end()
        });
        if cells.next().is_some() || is_shifted {
            let number: usize = index + 1;
            return Err(fault(
                rank.line,
                format_args!(
                    "rank {number} does not line up with the file letters; \
                 align it, or write * for each hole"
                ),
            ));
        }
        Ok(())
    }
}
