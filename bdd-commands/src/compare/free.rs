//! The lines that no expected line has taken yet, filed so that a search reads few of them.

use std::collections::VecDeque;
use std::iter;

use super::Lines;

/// Each line is filed in one bucket for every run of four bytes in it. A line can contain a text only if it is in
/// all of that text's buckets, so a search reads only the smallest of them.
pub(super) struct Free<'a> {
    lines: &'a Lines<'a>,
    is_taken: Vec<bool>,
    /// A bucket that no wanted text needs is `None`. The last one has every line, for texts under four bytes.
    buckets: Vec<Option<VecDeque<usize>>>,
}

impl<'a> Free<'a> {
    /// `wanted` are the texts that [`take`](Self::take) may be given.
    pub(super) fn new(lines: &'a Lines<'a>, free: Vec<usize>, wanted: &[&str]) -> Self {
        let count = wanted
            .iter()
            .map(|text| text.len())
            .sum::<usize>()
            .clamp(256, 1 << 16);
        let mut buckets = vec![None; count];
        for text in wanted {
            for bucket in buckets_of(text, count) {
                buckets[bucket] = Some(VecDeque::new());
            }
        }
        for &line in &free {
            for bucket in buckets_of(&lines.0[line].key, count) {
                if let Some(filed) = &mut buckets[bucket]
                    && filed.back() != Some(&line)
                {
                    filed.push_back(line);
                }
            }
        }
        buckets.push(Some(free.into()));
        Self {
            lines,
            is_taken: vec![false; lines.0.len()],
            buckets,
        }
    }

    /// Takes a line that holds `text`.
    pub(super) fn take(&mut self, text: &str) -> Option<usize> {
        let last = self.buckets.len() - 1;
        let smallest = iter::once(last)
            .chain(buckets_of(text, last))
            .min_by_key(|&bucket| self.buckets[bucket].as_ref().map(VecDeque::len))
            .unwrap_or(last);
        let filed = self.buckets[smallest]
            .as_mut()
            .expect("the text is among the wanted");
        let mut at = 0;
        while let Some(&line) = filed.get(at) {
            if self.is_taken[line] {
                filed.swap_remove_front(at);
            } else if self.lines.0[line].key.contains(text) {
                self.is_taken[line] = true;
                return Some(line);
            } else {
                at += 1;
            }
        }
        None
    }
}

/// Hashes each run of four bytes.
fn buckets_of(text: &str, count: usize) -> impl Iterator<Item = usize> {
    text.as_bytes().windows(4).map(move |run| {
        let number = u32::from_be_bytes([run[0], run[1], run[2], run[3]]);
        ((u64::from(number) * 0x9e37_79b1) >> 24) as usize % count
    })
}
