//! Narrows all patterns to the few that could match a text. Each pattern is filed under its rarest key.

use bdd_syntax::pattern::keys::{self, Key};

pub(super) struct Index {
    /// For each pattern, the keys that a text must have.
    required: Vec<Vec<Key>>,
    /// The patterns that are filed under each key, modulo the number of buckets.
    /// Keys are hashes already, and an unoptimised `HashMap` is slow to hash them again.
    buckets: Vec<Vec<usize>>,
    /// The patterns that have no key, and so are tried for every text.
    keyless: Vec<usize>,
}

impl Index {
    /// Takes the keys of each pattern, as [`keys::to_bytes`] wrote them.
    pub(super) fn new(written: Vec<&[u8]>) -> Self {
        let required: Vec<_> = written.into_iter().map(keys::from_bytes).collect();
        let size = (required.len() * 8).clamp(1, 1 << Key::BITS);
        let mut uses = vec![0_u32; size];
        for &key in required.iter().flatten() {
            uses[usize::from(key) % size] += 1;
        }
        let mut buckets = vec![Vec::new(); size];
        let mut keyless = Vec::new();
        for (pattern, keys) in required.iter().enumerate() {
            let rarest = keys
                .iter()
                .map(|&key| usize::from(key) % size)
                .min_by_key(|&bucket| uses[bucket]);
            match rarest {
                Some(bucket) => buckets[bucket].push(pattern),
                None => keyless.push(pattern),
            }
        }
        Self {
            required,
            buckets,
            keyless,
        }
    }

    /// The patterns whose keys all seem to be in `text`, in no order.
    pub(super) fn candidates(&self, text: &str) -> Vec<usize> {
        // This runs for every step, and a table is much quicker than a set without optimisation.
        // Keys that share a place in it only add a candidate that will not match.
        const PLACES: usize = 4096;
        let present = keys::of_text(text);
        let mut table = [false; PLACES];
        for &key in &present {
            table[usize::from(key) % PLACES] = true;
        }
        let is_present = |&key: &Key| table[usize::from(key) % PLACES];
        let mut found = self.keyless.clone();
        for &key in &present {
            for &pattern in &self.buckets[usize::from(key) % self.buckets.len()] {
                if self.required[pattern].iter().all(is_present) && !found.contains(&pattern) {
                    found.push(pattern);
                }
            }
        }
        found
    }
}
