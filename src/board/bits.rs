//! A set of squares of a width fixed at compile time, for the hot loops.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

use super::ones;

/// A set of numbers below 64 `W`. `&` intersects, `|` unites and `-` subtracts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bits<const W: usize>(pub(crate) [u64; W]);

impl<const W: usize> Bits<W> {
    pub(crate) const EMPTY: Self = Bits([0; W]);

    // The remainders by W below change nothing, and spare the bounds checks.

    #[inline(always)]
    pub(crate) fn contains(&self, member: usize) -> bool {
        self.0[member / 64 % W] >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, member: usize) {
        self.0[member / 64 % W] |= 1 << (member % 64);
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, member: usize) {
        self.0[member / 64 % W] &= !(1 << (member % 64));
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones()).sum::<u32>() as usize
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(crate) fn first(&self) -> Option<usize> {
        let at: usize = self.0.iter().position(|&word| word != 0)?;
        Some(at * 64 + self.0[at].trailing_zeros() as usize)
    }

    /// Removes and returns the least member of a set that has one. Small sets take no branch.
    #[inline(always)]
    pub(crate) fn pop_first(&mut self) -> usize {
        if W > 2 {
            let first: usize = self.first().unwrap_or_default();
            self.remove(first);
            return first;
        }
        let wide: u128 = self.0.iter().rev().fold(0, |wide, &word| wide << 64 | u128::from(word));
        let rest: u128 = wide & wide.wrapping_sub(1);
        self.0 = from_fn(|at| (rest >> (64 * at)) as u64);
        wide.trailing_zeros() as usize % (64 * W)
    }

    #[inline(always)]
    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..W).flat_map(|at| ones(self.0[at]).map(move |bit| at * 64 + bit))
    }

    /// Each member less `by`, without those that would fall below zero.
    #[inline(always)]
    pub(crate) fn lowered(&self, by: usize) -> Self {
        if W == 1 {
            return Bits([self.0[0] >> (by % 64); W]);
        }
        let word = |at: usize| self.0.get(at + by / 64).copied().unwrap_or(0);
        Bits(from_fn(|at| word(at) >> (by % 64) | word(at + 1) << 1 << (63 - by % 64)))
    }
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

impl<const W: usize> BitAnd for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Bits(from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl<const W: usize> BitOr for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Bits(from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl<const W: usize> Sub for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Bits(from_fn(|at| self.0[at] & !other.0[at]))
    }
}
