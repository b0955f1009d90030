//! Matches a whole text by backtracking that never takes a fork twice at one place, and so in linear time.
//!
//! Without optimisation this is many times quicker than a regular expression, to make and to run.

use super::term::{Class, Term};

#[derive(Default)]
pub(super) struct Program {
    operations: Vec<Operation>,
    /// For each capture group, the one around it.
    pub(super) parents: Vec<Option<usize>>,
}

enum Operation {
    Text(Box<[u8]>),
    One(Class),
    /// Goes on at the first, and if that fails at the second.
    Fork(usize, usize),
    Jump(usize),
    /// Notes the place: at twice a group's index its start, and after that its end.
    Mark(usize),
}

enum Undo {
    Fork { operation: usize, at: usize },
    Mark { index: usize, was: Option<usize> },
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

    fn add(&mut self, terms: &[Term], parent: Option<usize>) -> Option<()> {
        for term in terms {
            match term {
                Term::Text(text) => self
                    .operations
                    .push(Operation::Text(text.as_bytes().into())),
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
                Term::Most(inner) | Term::Fewest(inner) => {
                    let fork = self.reserve();
                    self.add(inner, parent)?;
                    self.operations.push(Operation::Jump(fork));
                    self.operations[fork] = match term {
                        Term::Most(_) => Operation::Fork(fork + 1, self.operations.len()),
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

    /// The start and the end of each group, if the text matches.
    pub(super) fn run(&self, text: &str) -> Option<Vec<Option<usize>>> {
        let (operations, text) = (&*self.operations, text.as_bytes());
        let (mut marks, mut taken) = (vec![None; 2 * self.parents.len()], Vec::new());
        let (mut undo, mut operation, mut at) = (Vec::with_capacity(16), 0, 0);
        loop {
            let mut next = operation + 1;
            let holds = operation < operations.len()
                && match &operations[operation] {
                    Operation::Text(expected) => {
                        at += expected.len();
                        at <= text.len() && text[at - expected.len()..at] == **expected
                    }
                    Operation::One(class) => at < text.len() && take(*class, text, &mut at),
                    Operation::Fork(first, second) => {
                        if taken.is_empty() {
                            taken = vec![0_u8; operations.len() * (text.len() + 1) / 8 + 1];
                        }
                        let bit = at * operations.len() + operation;
                        let (byte, bit) = (&mut taken[bit / 8], 1 << (bit % 8));
                        let is_new = *byte & bit == 0;
                        if is_new {
                            (*byte, next) = (*byte | bit, *first);
                            undo.push(Undo::Fork {
                                operation: *second,
                                at,
                            });
                        }
                        is_new
                    }
                    Operation::Jump(target) => {
                        next = *target;
                        true
                    }
                    Operation::Mark(index) => {
                        undo.push(Undo::Mark {
                            index: *index,
                            was: marks[*index].replace(at),
                        });
                        true
                    }
                };
            if holds {
                operation = next;
            } else if operation == operations.len() && at == text.len() {
                return Some(marks);
            } else {
                (operation, at) = loop {
                    match undo.pop()? {
                        Undo::Mark { index, was } => marks[index] = was,
                        Undo::Fork { operation, at } => break (operation, at),
                    }
                };
            }
        }
    }
}

/// Moves past one character, and says whether it is of the class.
fn take(class: Class, text: &[u8], at: &mut usize) -> bool {
    let byte = text[*at];
    *at += match byte {
        ..0xc0 => 1,
        0xc0..0xe0 => 2,
        0xe0..0xf0 => 3,
        0xf0.. => 4,
    };
    let Class::Not(mut excluded) = class else {
        return byte.is_ascii_digit();
    };
    while let [first, rest @ ..] = excluded {
        if *first == byte {
            return false;
        }
        excluded = rest;
    }
    true
}
