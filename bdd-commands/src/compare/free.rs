//! The lines that no expected line has taken yet, filed so that a search reads few of them.

use std::collections::VecDeque;

use super::Lines;

/// A line can hold a text only if it is in every bucket of that text.
pub(super) struct Free<'a> {
    lines: &'a Lines<'a>,
    is_taken: Vec<bool>,
    /// Only those that will be asked for are kept. The last has every line, for texts too short for any other.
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
            each_bucket(text, count, &mut |bucket| {
                buckets[bucket] = Some(VecDeque::new())
            });
        }
        for &line in &free {
            each_bucket(
                &lines.0[line].key,
                count,
                &mut |bucket| match &mut buckets[bucket] {
                    Some(filed) if filed.back() != Some(&line) => filed.push_back(line),
                    _ => {}
                },
            );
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
        let (count, size) = (self.buckets.len() - 1, |bucket: usize| {
            self.buckets[bucket].as_ref().map(VecDeque::len)
        });
        let mut smallest = count;
        each_bucket(text, count, &mut |bucket| {
            smallest = std::cmp::min_by_key(smallest, bucket, |&it| size(it))
        });
        let (filed, mut at) = (
            self.buckets[smallest]
                .as_mut()
                .expect("the text is among the wanted"),
            0,
        );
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
fn each_bucket(text: &str, count: usize, visit: &mut dyn FnMut(usize)) {
    let mut rest = text.as_bytes();
    while let ([a, b, c, d, ..], [_, tail @ ..]) = (rest, rest) {
        let run = (*a as u64) << 24 | (*b as u64) << 16 | (*c as u64) << 8 | *d as u64;
        visit(((run * 0x9e37_79b1) >> 24) as usize % count);
        rest = tail;
    }
}
