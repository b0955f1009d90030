//! Which part of the tests runs here, and in what order.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Defined,
    Reverse,
    /// With its seed.
    Random(u64),
}

impl FromStr for Order {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match (text, text.strip_prefix("random:")) {
            ("defined", _) => Ok(Self::Defined),
            ("reverse", _) => Ok(Self::Reverse),
            ("random", _) => Ok(Self::random()),
            (_, Some(seed)) => seed
                .parse()
                .map(Self::Random)
                .map_err(|_| "a seed is a whole number"),
            _ => Err("choose from defined, reverse, random and random:SEED"),
        }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Defined => f.write_str("defined"),
            Self::Reverse => f.write_str("reverse"),
            Self::Random(seed) => write!(f, "random:{seed}"),
        }
    }
}

impl Order {
    /// With a new seed, short enough to type.
    pub fn random() -> Self {
        Self::Random(RandomState::new().hash_one(()) % 1_000_000)
    }

    pub(super) fn arrange<T>(self, items: &mut [T]) {
        match self {
            Self::Defined => {}
            Self::Reverse => items.reverse(),
            Self::Random(mut state) => {
                for last in (1..items.len()).rev() {
                    items.swap(last, (split_mix(&mut state) % (last as u64 + 1)) as usize);
                }
            }
        }
    }
}

/// The SplitMix64 generator, so that a seed means the same on every platform and in every release.
fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ (*state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

/// One of several parts, which tests are dealt into like cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let (number, count) = text.split_once('/')?;
            Some(Self {
                index: number.parse::<usize>().ok()?.checked_sub(1)?,
                count: count.parse().ok()?,
            })
        };
        read()
            .filter(|shard| shard.index < shard.count)
            .ok_or("write I/N, with I from 1 to N, as in 2/3")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.count)
    }
}

impl Shard {
    pub(super) fn deal<T>(self, items: Vec<T>) -> Vec<T> {
        items
            .into_iter()
            .skip(self.index)
            .step_by(self.count)
            .collect()
    }
}
