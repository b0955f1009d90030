//! What the language server and a test binary say to each other: one line of JSON each way.
//!
//! The binary begins with a [`Greeting`], and then answers each [`Question`] with its [`Findings`].

use bdd_documents::At;
use bdd_runtime::Role;
use serde_json::{Value, json};

use super::{Definition, Findings, Location, Part, Problem, Question};

/// Asks a test binary to answer an editor. Its value is the binary's file name, so that no other inherits the request.
pub const VARIABLE: &str = "BDD_EDITOR";

/// Starts each line of a binary's, which may stand among what the user's code prints. So a file that lacks these bytes
/// cannot answer. The version stands between the `/` and the space, and ends in the number of this protocol.
pub const MARK: &str = concat!("bdd-answers-an-editor/", env!("CARGO_PKG_VERSION"), "+1 ");

const ROLES: [Role; 3] = [Role::Given, Role::When, Role::Then];

/// What a test binary has to offer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Greeting {
    /// The paths in its `bdd::main!`, if it has one.
    pub paths: Option<Vec<String>>,
    pub has_command_steps: bool,
    pub definitions: Vec<Definition>,
    /// Why it could run no scenario, if that is so.
    pub error: Option<String>,
}

/// What can be sent. `serde`'s derive would add to every user's cold build, so each is written out.
pub trait Message: Sized {
    fn to_json(&self) -> Value;

    fn from_json(json: &Value) -> Option<Self>;
}

fn text(json: &Value) -> Option<String> {
    json.as_str().map(str::to_owned)
}

fn number<T: TryFrom<u64>>(json: &Value) -> Option<T> {
    json.as_u64()?.try_into().ok()
}

fn list<T>(json: &Value, read: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    json.as_array()?.iter().map(read).collect()
}

fn all_to_json(all: &[impl Message]) -> Value {
    all.iter().map(Message::to_json).collect()
}

impl Message for Greeting {
    fn to_json(&self) -> Value {
        let mut json = json!({
            "paths": self.paths,
            "commands": self.has_command_steps,
            "error": self.error,
        });
        json["definitions"] = all_to_json(&self.definitions);
        json
    }

    fn from_json(json: &Value) -> Option<Self> {
        Some(Self {
            paths: list(&json["paths"], text),
            has_command_steps: json["commands"].as_bool()?,
            definitions: list(&json["definitions"], Definition::from_json)?,
            error: text(&json["error"]),
        })
    }
}

impl Message for Definition {
    fn to_json(&self) -> Value {
        let roles: Vec<_> = self.roles.iter().map(|role| role.name()).collect();
        let location = self.location.as_ref();
        let location = location.map(|it| (it.file.to_string_lossy(), it.line, it.column));
        json!([
            roles,
            self.pattern,
            all_to_json(&self.parts),
            self.doc,
            location
        ])
    }

    fn from_json(json: &Value) -> Option<Self> {
        let role = |name: &Value| ROLES.into_iter().find(|role| name == role.name());
        let location = |json: &Value| {
            Some(Location {
                file: text(&json[0])?.into(),
                line: number(&json[1])?,
                column: number(&json[2])?,
            })
        };
        Some(Self {
            roles: list(&json[0], role)?,
            pattern: text(&json[1])?,
            parts: list(&json[2], Part::from_json)?,
            doc: text(&json[3])?,
            location: location(&json[4]),
        })
    }
}

impl Message for Part {
    fn to_json(&self) -> Value {
        match self {
            Self::Text(text) => json!(text),
            Self::Placeholder(name) => json!([name]),
        }
    }

    fn from_json(json: &Value) -> Option<Self> {
        let placeholder = || text(&json[0]).map(Self::Placeholder);
        text(json).map(Self::Text).or_else(placeholder)
    }
}

impl Message for Question {
    fn to_json(&self) -> Value {
        json!({ "path": self.path, "text": self.text, "values": self.parse_values })
    }

    fn from_json(json: &Value) -> Option<Self> {
        Some(Self {
            path: text(&json["path"])?,
            text: text(&json["text"])?,
            parse_values: json["values"].as_bool()?,
        })
    }
}

impl Message for Findings {
    fn to_json(&self) -> Value {
        json!({ "problems": all_to_json(&self.problems), "uses": self.uses })
    }

    fn from_json(json: &Value) -> Option<Self> {
        Some(Self {
            problems: list(&json["problems"], Problem::from_json)?,
            uses: list(&json["uses"], |it| Some((number(&it[0])?, number(&it[1])?)))?,
        })
    }
}

impl Message for Problem {
    fn to_json(&self) -> Value {
        let At { line, column } = self.at;
        json!([line, column, self.message, self.nearest, self.snippet])
    }

    fn from_json(json: &Value) -> Option<Self> {
        Some(Self {
            at: At {
                line: number(&json[0])?,
                column: number(&json[1])?,
            },
            message: text(&json[2])?,
            nearest: number(&json[3]),
            snippet: text(&json[4]),
        })
    }
}
