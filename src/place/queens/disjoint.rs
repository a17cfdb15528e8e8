//! Counting the pairs, one word from each of two lists, that share no bit.
//!
//! One list is cut into blocks, and each block is transposed, so that a vector says which of its
//! words have a given bit. Tables then hold, for every value of six bits, the words that have
//! none of them; a word of the other list meets a whole block in one look-up for each six bits.
//! Both lists are first sorted by their busiest bits, so that many meetings can be skipped.

use crate::vector::Vectors;

const CHUNK_BITS: usize = 6;

/// A bit for each word of a block.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Lanes<const L: usize>([u64; L]);

/// Words sorted by a key made of some of their bits.
#[derive(Default)]
struct Sorted {
    words: Vec<u64>,
    /// Where the words of each key end.
    ends: Vec<usize>,
}

/// The key of a word: so many bits from the middle of each of its two fields, where the longest
/// diagonals are.
#[derive(Clone, Copy)]
struct Sieve {
    field_bits: u32,
    key_bits: u32,
}

impl Sieve {
    #[inline(always)]
    fn key(self, word: u64) -> usize {
        let (first, mask) = ((self.field_bits - self.key_bits) / 2, (1 << self.key_bits) - 1);
        ((word >> first & mask) << self.key_bits | word >> (first + self.field_bits) & mask)
            as usize
    }

    #[inline(always)]
    fn sort(self, words: &[u64], sorted: &mut Sorted) {
        sorted.ends.clear();
        sorted.ends.resize(1 << (2 * self.key_bits), 0);
        sorted.words.resize(words.len(), 0);
        let (ends, slots) = (&mut sorted.ends[..], &mut sorted.words[..]);
        for &word in words {
            ends[self.key(word)] += 1;
        }
        let mut start: usize = 0;
        for end in ends.iter_mut() {
            start += std::mem::replace(end, start);
        }
        for &word in words {
            let end: &mut usize = &mut ends[self.key(word)];
            slots[*end] = word;
            *end += 1;
        }
    }
}

/// Scratch space for lists whose words have two fields of so many bits.
pub(super) struct Matcher {
    field_bits: u32,
    vectors: Vectors,
    lists: [Sorted; 2],
}

impl Matcher {
    pub(super) fn new(field_bits: u32, vectors: Vectors) -> Matcher {
        Matcher { field_bits, vectors, lists: Default::default() }
    }

    pub(super) fn count(&mut self, a: &[u64], b: &[u64]) -> u64 {
        if self.vectors.is_512_bits() { self.count_in::<8>(a, b) } else { self.count_in::<4>(a, b) }
    }

    fn count_in<const L: usize>(&mut self, a: &[u64], b: &[u64]) -> u64 {
        let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
        match (2 * self.field_bits as usize).div_ceil(CHUNK_BITS) {
            _ if short.is_empty() => 0,
            ..=5 => self.count_by::<L, 5>(long, short),
            6 => self.count_by::<L, 6>(long, short),
            7 => self.count_by::<L, 7>(long, short),
            8 => self.count_by::<L, 8>(long, short),
            _ => self.count_by::<L, 11>(long, short),
        }
    }

    fn count_by<const L: usize, const CHUNKS: usize>(
        &mut self,
        blocked: &[u64],
        probes: &[u64],
    ) -> u64 {
        let key_bits: u32 = (blocked.len().div_ceil(64 * L).ilog2() + 2) / 2;
        let sieve = Sieve { field_bits: self.field_bits, key_bits: key_bits.min(self.field_bits) };
        let [sorted_blocked, sorted_probes] = &mut self.lists;
        self.vectors.run(
            #[inline(always)]
            || {
                sieve.sort(blocked, sorted_blocked);
                sieve.sort(probes, sorted_probes);
                let mut tables: [[Lanes<L>; 1 << CHUNK_BITS]; CHUNKS] =
                    [[Lanes([0; L]); 1 << CHUNK_BITS]; CHUNKS];
                let mut pairs: u64 = 0;
                for block in sorted_blocked.words.chunks(64 * L) {
                    tabulate(block, &mut tables);
                    let shared: usize =
                        sieve.key(block.iter().fold(u64::MAX, |shared, word| shared & word));
                    let mut start: usize = 0;
                    for (key, &end) in sorted_probes.ends.iter().enumerate() {
                        if key & shared == 0 {
                            pairs += probe(&tables, &sorted_probes.words[start..end]);
                        }
                        start = end;
                    }
                }
                pairs
            },
        )
    }
}

/// Transposes `L` matrices of 64 x 64 bits at once, by swapping ever smaller blocks.
#[inline(always)]
fn transpose<const L: usize>(rows: &mut [Lanes<L>; 64]) {
    for width in [32, 16, 8, 4, 2, 1] {
        let mask: u64 = u64::MAX / ((1 << width) + 1);
        for pair in rows.chunks_exact_mut(2 * width) {
            let (lows, highs) = pair.split_at_mut(width);
            for (low, high) in lows.iter_mut().zip(highs) {
                let (mut a, mut b) = (low.0, high.0);
                for lane in 0..L {
                    let moved: u64 = (a[lane] >> width ^ b[lane]) & mask;
                    (a[lane], b[lane]) = (a[lane] ^ moved << width, b[lane] ^ moved);
                }
                (low.0, high.0) = (a, b);
            }
        }
    }
}

#[inline(always)]
fn tabulate<const L: usize, const CHUNKS: usize>(
    block: &[u64],
    tables: &mut [[Lanes<L>; 1 << CHUNK_BITS]; CHUNKS],
) {
    // Complemented, so that padding has every bit and the top bit tells the real words.
    let mut lacking: [Lanes<L>; 64] = [Lanes([0; L]); 64];
    for (row, words) in lacking.iter_mut().zip(block.chunks(L)) {
        for (lane, word) in row.0.iter_mut().zip(words) {
            *lane = !word;
        }
    }
    transpose(&mut lacking);
    for (chunk, table) in tables.iter_mut().enumerate() {
        table[0] = lacking[63];
        for bit in 0..CHUNK_BITS {
            let without: Lanes<L> = lacking[(chunk * CHUNK_BITS + bit).min(63)];
            for value in 0..1 << bit {
                table[value | 1 << bit] = both(table[value], without);
            }
        }
    }
}

#[inline(always)]
fn both<const L: usize>(mut a: Lanes<L>, b: Lanes<L>) -> Lanes<L> {
    for lane in 0..L {
        a.0[lane] &= b.0[lane];
    }
    a
}

/// The disjoint pairs between a tabulated block and some words.
#[inline(always)]
fn probe<const L: usize, const CHUNKS: usize>(
    tables: &[[Lanes<L>; 1 << CHUNK_BITS]; CHUNKS],
    words: &[u64],
) -> u64 {
    // Two passes: a compiler vectorises each of them well, and their union badly.
    const GROUP: usize = 32;
    let mut fitting: [Lanes<L>; GROUP] = [Lanes([0; L]); GROUP];
    let mut pairs: u64 = 0;
    for group in words.chunks(GROUP) {
        for (fits, &word) in fitting.iter_mut().zip(group) {
            let mut all: Lanes<L> = tables[0][word as usize % (1 << CHUNK_BITS)];
            for (chunk, table) in tables.iter().enumerate().skip(1) {
                all = both(all, table[(word >> (chunk * CHUNK_BITS)) as usize % (1 << CHUNK_BITS)]);
            }
            *fits = all;
        }
        for fits in &fitting[..group.len()] {
            for lane in fits.0 {
                pairs += u64::from(lane.count_ones());
            }
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_testing_each_pair_at_every_width() {
        let mut random = fastrand::Rng::with_seed(2);
        for (vectors, field_bits) in
            Vectors::available().flat_map(|v| (1..32).map(move |bits| (v, bits)))
        {
            let mut list = || -> Vec<u64> {
                let len: usize = random.usize(..1500);
                (0..len)
                    .map(|_| (random.u64(..) & random.u64(..)) >> (64 - 2 * field_bits))
                    .collect()
            };
            let (a, b) = (list(), list());
            let expected: usize = a.iter().map(|a| b.iter().filter(|&b| a & b == 0).count()).sum();
            let mut matcher = Matcher::new(field_bits, vectors);
            assert_eq!(matcher.count_in::<4>(&a, &b), expected as u64, "{vectors:?} {field_bits}");
            assert_eq!(matcher.count_in::<8>(&a, &b), expected as u64, "{vectors:?} {field_bits}");
        }
    }
}
