//! A set of lanes, and the way from bits by literal to bits by lane.
//!
//! All of it is inlined, so that it takes the vector instructions of its caller.

use std::array;
use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

pub const WORD: usize = u64::BITS as usize;
const WORDS: usize = 4;
pub const LANES: usize = WORDS * WORD;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(align(32))]
pub struct Lanes([u64; WORDS]);

impl Lanes {
    pub const NONE: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([u64::MAX; WORDS]);

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(array::from_fn(|at| combine(self.0[at], other.0[at])))
    }

    #[inline(always)]
    pub fn insert(&mut self, lane: usize) {
        self.0[lane / WORD] |= 1 << (lane % WORD);
    }

    #[inline(always)]
    pub fn remove(&mut self, lane: usize) {
        self.0[lane / WORD] &= !(1 << (lane % WORD));
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |at| ones(self.0[at]).map(move |bit| at * WORD + bit))
    }
}

impl BitAnd for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl BitOrAssign for Lanes {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.zip(self, |a, _| !a)
    }
}

/// The places of the bits that are 1, from the lowest.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

/// A bit for each of 64 variables and each lane. It holds either a set of lanes for each variable,
/// or a word of variables for each lane.
#[derive(Clone)]
pub struct Block(pub [Lanes; WORD]);

impl Block {
    pub const EMPTY: Self = Self([Lanes::NONE; WORD]);

    /// The lane's variables, where it holds words.
    #[inline(always)]
    pub fn word(&mut self, lane: usize) -> &mut u64 {
        &mut self.0[lane % WORD].0[lane / WORD]
    }

    /// Turns the one form into the other, by swapping ever smaller squares across the diagonal.
    /// Warren, "Hacker's Delight" (2002), section 7-3.
    #[inline(always)]
    pub fn transpose(&mut self) {
        self.swap_squares::<32>();
        self.swap_squares::<16>();
        self.swap_squares::<8>();
        self.swap_squares::<4>();
        self.swap_squares::<2>();
        self.swap_squares::<1>();
    }

    #[inline(always)]
    fn swap_squares<const SIDE: usize>(&mut self) {
        // Runs of so many ones and zeros in turn.
        let low = u64::MAX / ((1 << SIDE) + 1);
        for rows in self.0.chunks_exact_mut(2 * SIDE) {
            let (upper, lower) = rows.split_at_mut(SIDE);
            for (a, b) in upper.iter_mut().zip(lower) {
                let difference = a.zip(*b, |a, b| (a >> SIDE ^ b) & low);
                *a = a.zip(difference, |a, difference| a ^ difference << SIDE);
                *b = b.zip(difference, |b, difference| b ^ difference);
            }
        }
    }
}
