use bdd::TableError;
use bdd::prelude::*;
use lending::{Library, Refusal};

/// What the library said to a request that it may refuse.
#[derive(State)]
pub struct Answer(Result<(), Refusal>);

#[given("these books")]
pub fn these_books(library: &mut Library, books: Table) -> Result<(), TableError> {
    for (title, copies) in
        books.read(|row| Ok((row.get::<String>("title")?, row.get("copies")?)))?
    {
        library.shelve(&title, copies);
    }
    Ok(())
}

#[given("the library owns {copies} of {title}")]
pub fn copies_of(library: &mut Library, copies: u32, title: &str) {
    library.shelve(title, copies);
}

#[given("{member} has borrowed {title}")]
#[when("{member} borrows {title}")]
pub fn borrows(library: &mut Library, member: &str, title: &str) -> Result<(), Refusal> {
    library.lend(member, title)
}

#[when("{member} asks for {title}")]
pub fn asks_for(library: &mut Library, member: &str, title: &str) -> Answer {
    Answer(library.lend(member, title))
}

#[when("{member} renews {title}")]
pub fn renews(library: &mut Library, member: &str, title: &str) -> Answer {
    Answer(library.renew(member, title))
}

#[when("{member} returns {title}")]
pub fn returns(library: &mut Library, member: &str, title: &str) -> Result<(), Refusal> {
    library.take_back(member, title)
}

#[when("{days} days pass")]
pub fn days_pass(library: &mut Library, days: u32) {
    library.wait(days);
}

#[then("the shelf has {copies} of {title}")]
pub fn the_shelf_has(library: &Library, copies: u32, title: &str) {
    assert_eq!(library.copies(title), copies);
}

#[then("it is refused because {reason}")]
pub fn refused(answer: &Answer, reason: &str) {
    assert_eq!(
        answer.0.as_ref().map_err(Refusal::to_string),
        Err(reason.to_owned())
    );
}

#[then("{member} owes {cents} cents")]
pub fn owes(library: &Library, member: &str, cents: u32) {
    assert_eq!(library.fine(member), cents);
}

#[then("{member} is sent this reminder")]
pub fn is_reminded(library: &Library, member: &str, letter: String) {
    assert_eq!(library.reminder(member), Some(letter));
}

#[then("{member} is sent no reminder")]
pub fn is_not_reminded(library: &Library, member: &str) {
    assert_eq!(library.reminder(member), None);
}
