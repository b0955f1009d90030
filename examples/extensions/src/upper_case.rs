use bdd::Humanizer;

/// Turns `enough_funds` into `ENOUGH FUNDS`.
pub struct UpperCase;

impl Humanizer for UpperCase {
    fn humanize(&self, name: &str) -> String {
        name.replace('_', " ").to_uppercase()
    }
}
