//! What one line of a position file is: a FEN, a rank, file letters, or something to pass over.

use super::fen::Cell;
use super::{file_name, parse_number};

/// One line of text, and where it came from.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    pub(super) text: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Blank,
    /// Part of a frame, which does not end a diagram.
    Border,
    Title,
    Fen,
    FileLetters,
    /// Meant as a rank, though perhaps malformed.
    Rank,
}

/// A run of symbols, and the screen column at which it starts.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub(super) column: usize,
    pub(super) text: &'a str,
}

impl Word<'_> {
    pub(super) fn end(self) -> usize {
        self.column + self.text.chars().count()
    }
}

/// A rank's line, taken apart.
#[derive(Clone, Copy)]
pub(super) struct Rank<'a> {
    pub(super) line: Line<'a>,
    pub(super) label: Option<Word<'a>>,
}

fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '|' | '│' | '║' | '`' | '"' | '\'' | ',' | '>')
}

fn is_cell(symbol: char) -> bool {
    Cell::from_symbol(symbol).is_some()
}

impl<'a> Line<'a> {
    pub(super) fn words(self) -> impl Iterator<Item = Word<'a>> + Clone {
        const TAB_STOP: usize = 8;
        let mut column: usize = 0;
        self.text.split_inclusive(is_gap).filter_map(move |part| {
            let word = Word { column, text: part.trim_end_matches(is_gap) };
            column = match part.ends_with('\t') {
                true => (word.end() + 1).next_multiple_of(TAB_STOP),
                false => word.end() + 1,
            };
            (!word.text.is_empty()).then_some(word)
        })
    }

    /// The line's role, as far as the line alone can tell.
    pub(super) fn role(self) -> Role {
        let is_frame = |symbol: char| {
            is_gap(symbol) || matches!(symbol, '+' | '-' | '=' | '_' | ':' | '─'..='╿')
        };
        let trimmed: &str = self.text.trim();
        if trimmed.starts_with("```") && !trimmed.trim_matches('`').contains(['/', '.']) {
            Role::Title
        } else if self.words().next().is_none() && !trimmed.contains('|') {
            Role::Blank
        } else if trimmed.chars().all(is_frame) && !trimmed.contains("- -") {
            Role::Border
        } else if self.fen().is_some() {
            Role::Fen
        } else if self.file_letters().is_some() {
            Role::FileLetters
        } else if self.resembles_rank() {
            Role::Rank
        } else {
            Role::Title
        }
    }

    /// The placement field of a FEN with several ranks: first on the line, or after `FEN`.
    pub(super) fn fen(self) -> Option<&'a str> {
        let is_tag = |word: &Word| word.text.trim_matches(['[', ':']).eq_ignore_ascii_case("fen");
        let field: &str = self.words().find(|word| !is_tag(word))?.text;
        let strays = field.chars().filter(|&c| !is_cell(c) && !c.is_ascii_digit() && c != '/');
        (field.contains('/') && 2 * strays.count() < field.chars().count()).then_some(field)
    }

    /// The placement field, if the line can be a FEN of one rank.
    pub(super) fn one_rank_fen(self) -> Option<&'a str> {
        let mut words = self.words().map(|word| word.text);
        let field: &str = words.next()?;
        let is_fen: bool = field.chars().all(|c| c.is_ascii_digit() || (is_cell(c) && c != '.'));
        (is_fen && words.next().is_none_or(|side| side == "w" || side == "b")).then_some(field)
    }

    /// The columns that each file's letters span, if the line is `a b c ...` or `abc...`.
    pub(super) fn file_letters(self) -> Option<Vec<(usize, usize)>> {
        let first: Word = self.words().next()?;
        let is_name = |text: &str, file: usize| text.eq_ignore_ascii_case(&file_name(file as u32));
        if self.words().nth(1).is_none() {
            let letters = first.text.split_inclusive(|_| true).zip(first.column..).enumerate();
            return letters
                .map(|(file, (letter, at))| is_name(letter, file).then_some((at, at + 1)))
                .collect();
        }
        let span = |(file, word): (usize, Word)| {
            is_name(word.text, file).then(|| (word.column, word.end()))
        };
        self.words().enumerate().map(span).collect()
    }

    /// Titles are made of words; ranks, even mistyped ones, mostly of cell symbols.
    fn resembles_rank(self) -> bool {
        let (mut cells, mut words, mut singles): (usize, usize, usize) = (0, 0, 0);
        for Word { text, .. } in self.words() {
            let length: usize = text.chars().count();
            let in_cells: usize = text.chars().filter(|&symbol| is_cell(symbol)).count();
            let has_inner_dot: bool = text.trim_end_matches('.').contains(['.', '·']);
            if in_cells == length || (has_inner_dot && 2 * in_cells >= length) {
                cells += 1;
            } else if length == 1 {
                singles += 1;
            } else if text.chars().any(char::is_alphabetic) {
                words += 1;
            } else if in_cells > 1 {
                cells += 1;
            }
        }
        if words == 0 { cells > 0 || singles > 1 } else { cells > words }
    }

    /// Whether a line that reads as a title is more likely a mistyped twin of the rank beside it.
    pub(super) fn is_twin_of(self, rank: Line) -> bool {
        let shape = |line: Line<'a>| line.words().map(|word| word.text.chars().count());
        let symbols = self.words().flat_map(|word| word.text.chars());
        let same_shape: bool = shape(self).eq(rank.words().map(|word| word.text.chars().count()));
        same_shape && 2 * symbols.clone().filter(|&c| is_cell(c)).count() >= symbols.count()
    }

    pub(super) fn as_rank(self) -> Rank<'a> {
        let label: Option<Word> = self.words().next().and_then(|word| {
            let digits: usize = word.text.bytes().take_while(u8::is_ascii_digit).count();
            (digits > 0).then(|| Word { text: &word.text[..digits], ..word })
        });
        Rank { line: self, label }
    }
}

impl<'a> Rank<'a> {
    pub(super) fn number(self) -> Option<usize> {
        parse_number(self.label?.text)
    }

    /// The symbols and their columns, without the label at either end.
    pub(super) fn symbols(self) -> impl Iterator<Item = (usize, char)> + Clone + 'a {
        let start: usize = self.label.map_or(0, Word::end);
        let repeats_label = |word: &Word| {
            word.column > start && self.label.is_some_and(|label| label.text == word.text)
        };
        let end: Option<Word> = self.line.words().last().filter(repeats_label);
        let columns = start..end.map_or(usize::MAX, |word| word.column);
        self.line
            .words()
            .flat_map(|word| (word.column..).zip(word.text.chars()))
            .filter(move |(column, _)| columns.contains(column))
    }
}
