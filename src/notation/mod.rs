//! Text to board types and back: squares, lists, FEN and diagrams.
//!
//! Single values have [`FromStr`](std::str::FromStr) and [`Display`](std::fmt::Display). This
//! module adds lists of them, and files that hold several positions.

mod diagram;
mod fen;
mod file;
mod line;
mod list;
mod piece;
mod square;

pub use file::parse_positions;
pub use list::{SquareList, parse_pieces};
pub use square::file_name;
pub(crate) use square::parse_number;
