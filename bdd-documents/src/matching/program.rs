//! Matches a whole text by backtracking. It never takes a fork twice at one place, so its time is linear.
//!
//! regex-lite could do this job, but tests are built without optimisation. There it makes a run of
//! 10,000 scenarios two and a half to three times as slow, which is past the budget.

use super::term::{Class, Term};

#[derive(Default)]
pub(super) struct Program {
    operations: Vec<Operation>,
    /// For each capture group, the one around it.
    pub(super) parents: Vec<Option<usize>>,
}

enum Operation {
    Text(String),
    One(Class),
    /// Goes on at the first operation, and at the second if that leads to no match.
    Fork(usize, usize),
    Jump(usize),
    /// Notes the place in the text. Group `n` starts at mark `2n` and ends at mark `2n + 1`.
    Mark(usize),
}

/// What to do when the current path has failed.
enum Undo {
    Resume { operation: usize, at: usize },
    RestoreMark { index: usize, value: Option<usize> },
}

impl Program {
    /// `None` if the terms hold a regular expression.
    pub(super) fn new(terms: &[Term]) -> Option<Self> {
        let mut program = Self::default();
        program.add(terms, None)?;
        Some(program)
    }

    /// Leaves room for an operation whose target is not known yet.
    fn reserve(&mut self) -> usize {
        self.operations.push(Operation::Jump(0));
        self.operations.len() - 1
    }

    /// `parent` is the capture group around the terms.
    fn add(&mut self, terms: &[Term], parent: Option<usize>) -> Option<()> {
        for term in terms {
            match term {
                Term::Text(text) => self.operations.push(Operation::Text(text.clone())),
                Term::One(class) => self.operations.push(Operation::One(*class)),
                Term::Either(all) => {
                    let (last, others) = all.split_last()?;
                    let mut exits = Vec::new();
                    for one in others {
                        let fork = self.reserve();
                        self.add(one, parent)?;
                        exits.push(self.reserve());
                        self.operations[fork] = Operation::Fork(fork + 1, self.operations.len());
                    }
                    self.add(last, parent)?;
                    for exit in exits {
                        self.operations[exit] = Operation::Jump(self.operations.len());
                    }
                }
                Term::Greedy(inner) | Term::Lazy(inner) => {
                    let fork = self.reserve();
                    self.add(inner, parent)?;
                    self.operations.push(Operation::Jump(fork));
                    self.operations[fork] = match term {
                        Term::Greedy(_) => Operation::Fork(fork + 1, self.operations.len()),
                        _ => Operation::Fork(self.operations.len(), fork + 1),
                    };
                }
                Term::Capture(inner) => {
                    let group = self.parents.len();
                    self.parents.push(parent);
                    self.operations.push(Operation::Mark(2 * group));
                    self.add(inner, Some(group))?;
                    self.operations.push(Operation::Mark(2 * group + 1));
                }
                Term::Regex(_) => return None,
            }
        }
        Some(())
    }

    /// The marks of all groups, if the text matches.
    pub(super) fn run(&self, text: &str) -> Option<Vec<Option<usize>>> {
        let mut search = Search {
            operations: &self.operations,
            text,
            marks: vec![None; 2 * self.parents.len()],
            undo: Vec::new(),
            forks_taken: vec![0; (self.operations.len() * (text.len() + 1)).div_ceil(8)],
        };
        let mut is_match = search.follow(0, 0);
        while !is_match {
            match search.undo.pop()? {
                Undo::RestoreMark { index, value } => search.marks[index] = value,
                Undo::Resume { operation, at } => is_match = search.follow(operation, at),
            }
        }
        Some(search.marks)
    }
}

/// One run of a program on a text.
struct Search<'a> {
    operations: &'a [Operation],
    text: &'a str,
    marks: Vec<Option<usize>>,
    undo: Vec<Undo>,
    /// One bit for each operation at each place in the text.
    forks_taken: Vec<u8>,
}

impl Search<'_> {
    /// Runs from operation `next` at byte `at`, by the first way of each fork. Returns whether that matches.
    fn follow(&mut self, mut next: usize, mut at: usize) -> bool {
        while let Some(operation) = self.operations.get(next) {
            let current = next;
            next += 1;
            match *operation {
                Operation::Text(ref text) if self.text[at..].starts_with(text) => at += text.len(),
                Operation::Text(_) => return false,
                Operation::One(class) => match self.text[at..].chars().next() {
                    Some(c) if class.contains(c) => at += c.len_utf8(),
                    _ => return false,
                },
                Operation::Fork(first, second) => {
                    if !self.take_fork(current, at) {
                        return false;
                    }
                    self.undo.push(Undo::Resume {
                        operation: second,
                        at,
                    });
                    next = first;
                }
                Operation::Jump(target) => next = target,
                Operation::Mark(index) => {
                    let value = self.marks[index].replace(at);
                    self.undo.push(Undo::RestoreMark { index, value });
                }
            }
        }
        at == self.text.len()
    }

    /// Returns `false` if this fork was taken here before, since it would only fail again.
    fn take_fork(&mut self, operation: usize, at: usize) -> bool {
        let index = at * self.operations.len() + operation;
        let bit = 1 << (index % 8);
        let is_new = self.forks_taken[index / 8] & bit == 0;
        self.forks_taken[index / 8] |= bit;
        is_new
    }
}
