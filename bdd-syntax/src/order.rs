//! The order of steps: `given* (when+ then+)+` or `given+ then+`.

use std::fmt;

/// What a step is for. `and` and `but` take the role of the step before them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It sets the scene.
    Given,
    /// It acts.
    When,
    /// It checks the result.
    Then,
}

impl Role {
    /// As `==`, which a constant cannot use.
    pub const fn is(self, other: Self) -> bool {
        self as u8 == other as u8
    }

    /// The role's keyword, in lower case.
    pub const fn name(self) -> &'static str {
        self.keyword().name()
    }

    /// The keyword that opens this role.
    pub const fn keyword(self) -> Keyword {
        match self {
            Self::Given => Keyword::Given,
            Self::When => Keyword::When,
            Self::Then => Keyword::Then,
        }
    }
}

/// The word that a step is written with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Given,
    When,
    Then,
    And,
    But,
}

impl Keyword {
    /// Reads a keyword as Rust code spells it.
    pub fn parse(name: &str) -> Option<Self> {
        Some(match name {
            "given" => Self::Given,
            "when" => Self::When,
            "then" => Self::Then,
            "and" => Self::And,
            "but" => Self::But,
            _ => return None,
        })
    }

    /// The keyword as Rust code spells it.
    pub const fn name(self) -> &'static str {
        ["given", "when", "then", "and", "but"][self as usize]
    }

    /// The keyword as a story spells it, with the space that follows.
    pub const fn spaced(self) -> &'static str {
        ["Given ", "When ", "Then ", "And ", "But "][self as usize]
    }

    /// The role that the keyword opens, or `None` if it continues one.
    pub const fn role(self) -> Option<Role> {
        match self {
            Self::Given => Some(Role::Given),
            Self::When => Some(Role::When),
            Self::Then => Some(Role::Then),
            Self::And | Self::But => None,
        }
    }
}

/// A broken order rule. It displays as what is wrong, then a `help:` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    NoSteps,
    NothingToContinue { step: usize, keyword: Keyword },
    LateGiven { step: usize, after: Role },
    ThenFirst,
    ThenBeforeWhen { step: usize },
    NoThen { step: usize },
}

impl Error {
    /// The index of the step that breaks the rule.
    pub fn step(self) -> Option<usize> {
        match self {
            Self::NoSteps => None,
            Self::ThenFirst => Some(0),
            Self::NothingToContinue { step, .. }
            | Self::LateGiven { step, .. }
            | Self::ThenBeforeWhen { step }
            | Self::NoThen { step } => Some(step),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSteps => f.write_str("this scenario has no steps\nhelp: add at least a `when` and a `then`"),
            Self::NothingToContinue { keyword, .. } => write!(
                f,
                "`{}` has no step before it to continue\nhelp: start the scenario with `given` or `when`",
                keyword.name()
            ),
            Self::LateGiven { after, .. } => {
                write!(f, "`given` cannot come after `{0}`\nhelp: move this step above the first `{0}`", after.name())
            }
            Self::ThenFirst => {
                f.write_str("`then` has nothing before it to check\nhelp: put a `given` or a `when` above this step")
            }
            Self::ThenBeforeWhen { .. } => {
                f.write_str("`then` cannot come before the first `when`\nhelp: move this step below the `when`")
            }
            Self::NoThen { .. } => {
                f.write_str("this scenario ends without a `then`\nhelp: add a `then` that checks the result")
            }
        }
    }
}

impl std::error::Error for Error {}

/// Gives each step its role. This much is required even of a scenario in any order.
pub fn roles(keywords: &[Keyword]) -> Result<Vec<Role>, Error> {
    let mut roles = Vec::with_capacity(keywords.len());
    for &keyword in keywords {
        let role = keyword.role().or(roles.last().copied());
        roles.push(role.ok_or(Error::NothingToContinue { step: 0, keyword })?);
    }
    if roles.is_empty() {
        Err(Error::NoSteps)
    } else {
        Ok(roles)
    }
}

/// Finds the first step that breaks the grammar.
pub fn check(roles: &[Role]) -> Result<(), Error> {
    let mut first_then = None;
    let mut acted = false;
    for (step, role) in roles.iter().enumerate() {
        match role {
            Role::Given if acted => {
                return Err(Error::LateGiven {
                    step,
                    after: Role::When,
                });
            }
            Role::Given if first_then.is_some() => {
                return Err(Error::LateGiven {
                    step,
                    after: Role::Then,
                });
            }
            Role::Given => {}
            Role::When => match first_then {
                Some(step) if !acted => return Err(Error::ThenBeforeWhen { step }),
                _ => acted = true,
            },
            Role::Then if step == 0 => return Err(Error::ThenFirst),
            Role::Then => first_then = first_then.or(Some(step)),
        }
    }
    match roles.last() {
        None => Err(Error::NoSteps),
        Some(Role::Then) => Ok(()),
        Some(_) => Err(Error::NoThen {
            step: roles.len() - 1,
        }),
    }
}
