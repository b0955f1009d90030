//! Narrows all patterns to the few that could match a text. Each pattern is filed under its rarest key.

use bdd_syntax::pattern::keys::{self, Key};

pub(super) struct Index {
    /// For each pattern, the keys that a text must have, as [`keys::to_bytes`] wrote them.
    required: Vec<&'static [u8]>,
    /// The patterns that are filed under each key, modulo the number of buckets.
    /// Keys are hashes already, and an unoptimised `HashMap` is slow to hash them again.
    buckets: Vec<Vec<usize>>,
    /// The patterns that have no key, and so are tried for every text.
    keyless: Vec<usize>,
}

impl Index {
    pub(super) fn new(required: Vec<&'static [u8]>) -> Self {
        let size = (required.len() * 8).clamp(1, 1 << Key::BITS);
        let mut uses = vec![0_u32; size];
        for key in required.iter().flat_map(|bytes| keys::from_bytes(bytes)) {
            uses[usize::from(key) % size] += 1;
        }
        let mut buckets = vec![Vec::new(); size];
        let mut keyless = Vec::new();
        for (pattern, bytes) in required.iter().enumerate() {
            let rarest = keys::from_bytes(bytes)
                .map(|key| usize::from(key) % size)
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

    /// The patterns whose keys are all in `text`, in no order.
    pub(super) fn candidates(&self, text: &str) -> Vec<usize> {
        let mut present = keys::of_text(text);
        present.sort_unstable();
        present.dedup();
        let is_present = |key| present.binary_search(&key).is_ok();
        let mut found = self.keyless.clone();
        for &key in &present {
            for &pattern in &self.buckets[usize::from(key) % self.buckets.len()] {
                if keys::from_bytes(self.required[pattern]).all(is_present)
                    && !found.contains(&pattern)
                {
                    found.push(pattern);
                }
            }
        }
        found
    }
}
