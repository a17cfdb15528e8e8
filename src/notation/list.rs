//! Lists of squares and of pieces.

use std::str::FromStr;

use super::parse_number;
use super::square::parse_square;
use crate::board::{Board, Placed, Square};
use crate::error::{Error, Result};

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| matches!(c, ',' | ';' | '"') || c.is_whitespace())
        .filter(|item| !item.is_empty())
}

/// Squares and rectangles, parted by commas, spaces or semicolons.
///
/// # Examples
///
/// ```
/// use chesspuz::notation::SquareList;
///
/// let list: SquareList = "h8; a1:b2".parse()?;
/// let names: Vec<String> = list.iter().map(|square| square.to_string()).collect();
/// assert_eq!(names, ["h8", "a1", "a2", "b1", "b2"]);
/// # Ok::<(), chesspuz::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SquareList {
    /// The lowest and the highest corner of each, so that a huge rectangle costs no memory.
    rectangles: Vec<(Square, Square)>,
}

impl SquareList {
    /// The squares as they were written; a rectangle's come by file, then by rank.
    pub fn iter(&self) -> impl Iterator<Item = Square> + Clone + '_ {
        self.rectangles.iter().flat_map(|&(low, high)| {
            (low.file()..=high.file()).flat_map(move |file| {
                (low.rank()..=high.rank()).map(move |rank| Square::new(file, rank))
            })
        })
    }
}

impl FromStr for SquareList {
    type Err = Error;

    fn from_str(text: &str) -> Result<SquareList> {
        /// Leaves room for rectangles that overlap on the largest board.
        const MAX_LISTED: u64 = 4 * Board::MAX_SQUARES;
        let mut rectangles: Vec<(Square, Square)> = Vec::new();
        let mut listed: u64 = 0;
        for item in items(text) {
            let (first, second) = item.split_once(':').unwrap_or((item, item));
            let (Some(a), Some(b)) = (parse_square(first), parse_square(second)) else {
                let expected = "expected a square such as e4, or a rectangle such as a1:h2";
                return Err(Error::syntax(item, expected));
            };
            let low = Square::new(a.file().min(b.file()), a.rank().min(b.rank()));
            let high = Square::new(a.file().max(b.file()), a.rank().max(b.rank()));
            let side = |low: u32, high: u32| u64::from(high - low) + 1;
            let area: u64 = side(low.file(), high.file()) * side(low.rank(), high.rank());
            listed = listed.saturating_add(area);
            if listed > MAX_LISTED {
                let expected = format!("a list may name up to {MAX_LISTED} squares");
                return Err(Error::syntax(item, expected));
            }
            rectangles.push((low, high));
        }
        Ok(SquareList { rectangles })
    }
}

/// Reads pieces such as `Qd5, Rh1`, or one solution just as it was printed, with its `[1]` and
/// its note.
///
/// # Errors
///
/// If an item is not a piece, or the text is an answer that holds several solutions.
pub fn parse_pieces(text: &str) -> Result<Vec<Placed>> {
    let mut list: &str = text.trim();
    if let Some(rest) = list.strip_suffix(')')
        && let Some((before, _note)) = rest.rsplit_once('(')
    {
        list = before;
    }
    if let Some((count, rest)) = list.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        let groups: usize = rest.split(';').filter(|group| !group.trim().is_empty()).count();
        if groups > 1 || (groups == 0 && parse_number(count) != Some(1u8)) {
            return Err(Error::syntax(text, format!("expected one solution, not {groups}")));
        }
        list = rest;
    }
    items(list).map(str::parse).collect()
}
