//! The counts of formulas that were met before, in bounded memory. Threads may share it.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use num_bigint::BigUint;

use super::fingerprints::Fingerprint;
use crate::limits::{MemoryLimit, MemoryLimitError, Reservation};

const FIRST_BUCKETS: usize = 1 << 8;
/// Stands in the table for a count that is too large for it.
const LARGE: u32 = u32::MAX;
const MOST_LARGE: usize = 1 << 14;

pub struct Cache {
    /// The first slot of a bucket keeps the larger count, which cost more, and the second the newer.
    buckets: Vec<Bucket>,
    large: Mutex<HashMap<Fingerprint, BigUint>>,
    reservation: Reservation,
}

#[derive(Default)]
#[repr(align(32))]
struct Bucket([Slot; 2]);

/// The low 96 bits of a fingerprint, and a count. The first word is stored xor the second, so a
/// slot that two threads have each half written matches nothing, and no lock is needed.
/// Hyatt and Mann, "A Lockless Transposition-Table Implementation for Parallel Search" (2002).
#[derive(Default)]
struct Slot([AtomicU64; 2]);

impl Slot {
    #[inline]
    fn read(&self) -> (Fingerprint, u32) {
        let [first, second] = [0, 1].map(|word| self.0[word].load(Relaxed));
        let key = u128::from(second >> 32) << 64 | u128::from(first ^ second);
        (key, second as u32)
    }

    #[inline]
    fn write(&self, (key, count): (Fingerprint, u32)) {
        let second = ((key >> 64) as u64) << 32 | u64::from(count);
        self.0[0].store(key as u64 ^ second, Relaxed);
        self.0[1].store(second, Relaxed);
    }
}

impl Bucket {
    #[inline]
    fn put(&self, entry: (Fingerprint, u32)) {
        let [larger, newer] = &self.0;
        if entry.1 >= larger.read().1 {
            newer.write(larger.read());
            larger.write(entry);
        } else {
            newer.write(entry);
        }
    }
}

impl Cache {
    /// The most that the table grows to.
    pub const MOST_BYTES: u64 = 1 << 26;

    pub fn new(memory: &MemoryLimit) -> Result<Self, MemoryLimitError> {
        Ok(Self {
            reservation: memory.reserve((FIRST_BUCKETS * size_of::<Bucket>()) as u64)?,
            buckets: (0..FIRST_BUCKETS).map(|_| Bucket::default()).collect(),
            large: Mutex::default(),
        })
    }

    pub fn slots(&self) -> u64 {
        2 * self.buckets.len() as u64
    }

    /// Doubles the table, unless it may not take that much memory.
    pub fn grow(&mut self) -> bool {
        let bytes = 2 * size_of_val(&self.buckets[..]) as u64;
        // For a moment there are both tables.
        if bytes > Self::MOST_BYTES || self.reservation.grow_to(bytes + bytes / 2).is_err() {
            return false;
        }
        let (old, mut new) = (&self.buckets, Vec::new());
        new.resize_with(2 * old.len(), Bucket::default);
        for entry in old.iter().flat_map(|bucket| &bucket.0).map(Slot::read) {
            if entry.0 != 0 {
                new[entry.0 as usize & (2 * old.len() - 1)].put(entry);
            }
        }
        self.buckets = new;
        true
    }

    #[inline]
    fn bucket(&self, key: Fingerprint) -> &Bucket {
        &self.buckets[key as usize & (self.buckets.len() - 1)]
    }

    #[inline]
    pub fn get(&self, key: Fingerprint) -> Option<BigUint> {
        let mut entries = self.bucket(key).0.iter().map(Slot::read);
        match entries.find(|entry| entry.0 == key << 32 >> 32)?.1 {
            LARGE => self.large.lock().ok()?.get(&key).cloned(),
            count => Some(count.into()),
        }
    }

    #[inline]
    pub fn put(&self, key: Fingerprint, count: BigUint) {
        let short = u32::try_from(&count).unwrap_or(LARGE);
        self.bucket(key).put((key, short));
        if short == LARGE {
            let mut large = self.large.lock().unwrap_or_else(PoisonError::into_inner);
            if large.len() == MOST_LARGE {
                large.clear();
            }
            large.insert(key, count);
        }
    }
}
