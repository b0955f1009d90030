//! Narrows all patterns to the few that could match a text. Each is filed under its rarest key.
//!
//! Every process builds this, unoptimised, so it is a few flat tables and parses nothing.

use bdd_syntax::pattern::keys;

pub(super) struct Index {
    keys: Vec<&'static [u8]>,
    /// For each bucket its first pattern, counted from 1. The last bucket is for patterns without keys.
    first: Vec<u32>,
    /// For each pattern the next in its bucket, counted from 1.
    next: Vec<u32>,
    mask: usize,
}

impl Index {
    pub(super) fn new(keys: Vec<&'static [u8]>) -> Self {
        let buckets = (keys.len() * 8).next_power_of_two().min(1 << 16);
        let (mask, mut uses) = (buckets - 1, vec![0_u32; buckets]);
        let (mut first, mut next) = (vec![0_u32; buckets + 1], Vec::with_capacity(keys.len()));
        let (uses, heads) = (&mut *uses, &mut *first);
        for mut rest in keys.iter().copied() {
            while let [low, high, tail @ ..] = rest {
                uses[(*low as usize | (*high as usize) << 8) & mask] += 1;
                rest = tail;
            }
        }
        for mut rest in keys.iter().copied() {
            let (mut rarest, mut fewest) = (buckets, u32::MAX);
            while let [low, high, tail @ ..] = rest {
                let bucket = (*low as usize | (*high as usize) << 8) & mask;
                if uses[bucket] < fewest {
                    (rarest, fewest) = (bucket, uses[bucket]);
                }
                rest = tail;
            }
            next.push(heads[rarest]);
            heads[rarest] = next.len() as u32;
        }
        Self {
            keys,
            first,
            next,
            mask,
        }
    }

    /// The patterns that may have no key that the text lacks, in no order.
    pub(super) fn candidates(&self, text: &str) -> Vec<usize> {
        let mut own = Vec::with_capacity(64);
        keys::add(text, false, false, &mut own);
        let (mut present, mut rest) = ([0_u8; 256], &*own);
        while let [low, high, tail @ ..] = rest {
            present[*low as usize] |= 1 << (*high & 7);
            rest = tail;
        }

        let (first, mut found, mut rest) = (&*self.first, Vec::new(), &*own);
        let mut link = first[self.mask + 1] as usize;
        loop {
            while link > 0 {
                let mut missing = self.keys[link - 1];
                while let [low, high, tail @ ..] = missing
                    && present[*low as usize] & 1 << (*high & 7) != 0
                {
                    missing = tail;
                }
                if missing.is_empty() && !found.contains(&(link - 1)) {
                    found.push(link - 1);
                }
                link = self.next[link - 1] as usize;
            }
            let [low, high, tail @ ..] = rest else {
                return found;
            };
            (link, rest) = (
                first[(*low as usize | (*high as usize) << 8) & self.mask] as usize,
                tail,
            );
        }
    }
}
