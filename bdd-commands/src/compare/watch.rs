//! Looks for lines in output that is still growing, without reading all of it again at each look.

use super::{Lines, decode};
use crate::Settings;

/// About how many new bytes are searched at a time, so that an early match costs little however much follows it.
const STRIDE: usize = 1024;

pub(crate) struct Watch<'a> {
    expected: &'a Lines<'a>,
    settings: &'a Settings,
    /// The start of the first line at which a match may still begin.
    from: usize,
    /// No match ends within this many bytes.
    searched: usize,
}

impl<'a> Watch<'a> {
    pub(crate) fn new(expected: &'a Lines<'a>, settings: &'a Settings) -> Self {
        Self {
            expected,
            settings,
            from: 0,
            searched: 0,
        }
    }

    /// The length of the shortest start of `output` that contains the lines. Two prompts may share a line.
    ///
    /// Each call must be given the output of the one before it, and what has come since.
    pub(crate) fn end_of_match(&mut self, output: &[u8]) -> Option<usize> {
        while self.searched < output.len() {
            // At least as much is new as is read again, which keeps the time linear.
            let stride = STRIDE.max(self.searched - self.from);
            let end = end_of_line(output, self.searched + stride);
            let window = &output[self.from..end];
            let text = decode(window);
            let lines = Lines::new(&text, self.settings);
            if lines.find(self.expected).is_some() {
                return Some(self.from + self.shortest_start(window));
            }
            // A match that is still to come begins in the last lines, of which the very last may be unfinished.
            if let Some(first) = lines.count().checked_sub(self.expected.count()) {
                let passed = window.split_inclusive(|&byte| byte == b'\n');
                let passed = passed.take(lines.0[first].index);
                self.from += passed.map(<[u8]>::len).sum::<usize>();
            }
            self.searched = end;
        }
        None
    }

    /// How much it takes of a window that contains the lines.
    fn shortest_start(&self, window: &[u8]) -> usize {
        let (mut too_short, mut enough) = (self.searched - self.from, window.len());
        while enough - too_short > 1 {
            let middle = too_short.midpoint(enough);
            let text = decode(&window[..middle]);
            match Lines::new(&text, self.settings).find(self.expected) {
                Some(_) => enough = middle,
                None => too_short = middle,
            }
        }
        enough
    }
}

/// The end of the line that holds the byte `at`, or else of the output.
fn end_of_line(output: &[u8], at: usize) -> usize {
    let newline = (at..output.len()).find(|&index| output[index] == b'\n');
    newline.map_or(output.len(), |index| index + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_match_is_the_first_however_the_output_arrives() {
        let mut random = fastrand::Rng::with_seed(18);
        let mut matches = 0;
        for round in 0..200 {
            let settings = Settings {
                ignore_blank_lines: round % 2 == 0,
                ..Settings::default()
            };
            let wanted = ["a", "b\na", "a\n\nb", "a\nb\né"][random.usize(..4)];
            let expected = Lines::new(wanted, &settings);
            let long = format!("{}\n", "-".repeat(STRIDE / 2));
            let parts = ["a\n", "b\r\n", "é\n", "\n", "ab", long.as_str()];
            let output: String = (0..40).map(|_| parts[random.usize(..6)]).collect();
            let output = output.as_bytes();
            let contains = |length: usize| {
                let text = decode(&output[..length]);
                Lines::new(&text, &settings).find(&expected).is_some()
            };

            let mut watch = Watch::new(&expected, &settings);
            let most_at_once = [8, 4 * STRIDE][random.usize(..2)];
            let (mut arrived, mut end) = (0, None);
            while end.is_none() && arrived < output.len() {
                arrived = output.len().min(arrived + random.usize(..most_at_once));
                end = watch.end_of_match(&output[..arrived]);
            }
            match end {
                Some(end) => assert!(contains(end) && !contains(end - 1), "round {round}"),
                None => assert!(!contains(output.len()), "round {round}"),
            }
            matches += usize::from(end.is_some());
        }
        assert!((50..190).contains(&matches), "{matches}");
    }

    #[test]
    fn lines_that_cannot_begin_a_match_are_not_read_again() {
        let settings = Settings::default();
        let expected = Lines::new("almost\nready", &settings);
        let mut watch = Watch::new(&expected, &settings);
        let output = "working\n".repeat(1000) + "almost\nrea";
        assert_eq!(watch.end_of_match(output.as_bytes()), None);
        assert_eq!(&output[watch.from..], "almost\nrea");
    }
}
