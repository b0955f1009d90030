#![cfg_attr(all(doc, not(doctest), feature = "manual"), doc = bdd_macros::page!("README.md"))]
#![cfg_attr(
    not(all(doc, not(doctest), feature = "manual")),
    doc = "Behaviour-driven tests. The manual, and this page's links to it, need `cargo doc --features manual`.\n",
    doc = include_str!("../README.md")
)]

// Under one `cfg(any(..))` for both, rustdoc would find no doctests in it.
#[cfg(doctest)]
mod manual;
#[cfg(all(doc, not(doctest), feature = "manual"))]
pub mod manual;

#[cfg(feature = "commands")]
pub use bdd_commands::{Commands, Error as CommandError, Settings as CommandSettings};
#[cfg(feature = "documents")]
pub use bdd_documents::matching::binding::Parameter;
/// Makes a type with `FromStr` a parameter type of Cucumber Expressions: `#[param(name = "colour", regex = "red|green")]`.
///
/// Without `name`, it goes by the type's name in lower case.
#[cfg(feature = "documents")]
pub use bdd_macros::Parameter;
/// Makes a type a state that a step returns.
///
/// With `#[state(new = path)]` that function makes it on first use instead, and with
/// `#[state(shared = path)]` once for the whole process. With `#[state(replace)]` a second `given`
/// may return it again.
///
/// ```
/// # use bdd::prelude::*;
/// #[derive(State)]
/// #[state(new = empty_basket)]
/// struct Basket(Vec<String>);
///
/// fn empty_basket() -> Basket {
///     Basket(Vec::new())
/// }
/// ```
pub use bdd_macros::State;
/// Runs a function after each scenario, whatever the [`Outcome`], which it may take.
///
/// It is left out when the state that it takes was never made. See also [`before`].
///
/// ```
/// # use bdd::prelude::*;
/// #[after]
/// fn note_a_failure(outcome: Outcome) {
///     if outcome.is_failure() {
///         bdd::log("see the server's log");
///     }
/// }
/// ```
pub use bdd_macros::after;
/// Runs a function once, after the process's last scenario. It may take shared state.
pub use bdd_macros::after_all;
/// Marks the `given`s that come before each scenario of the story that it is in.
///
/// ```test_harness
/// # use bdd::prelude::*;
/// #[story]
/// mod lists {
///     use bdd::prelude::*;
///
///     #[background]
///     fn a_list() {
///         given("a list of one item", |list: &mut Vec<u32>| list.push(7));
///     }
///
///     #[scenario]
///     fn clearing() {
///         when("it is cleared", |list: &mut Vec<u32>| list.clear());
///         then("it is empty", |list: &Vec<u32>| assert!(list.is_empty()));
///     }
/// }
/// ```
pub use bdd_macros::background;
/// Runs a function before each scenario: of the story that it is in, or else of all.
///
/// It borrows state as a step does. `tags = "expression"` narrows it. It cannot call steps: those go
/// in a [`background`].
///
/// ```
/// # use bdd::prelude::*;
/// #[derive(Default)]
/// struct Clock { hour: u32 }
///
/// #[before(tags = "@night")]
/// fn set_the_clock(clock: &mut Clock) {
///     clock.hour = 23;
/// }
/// ```
pub use bdd_macros::before;
/// Runs a function once, before the process's first scenario. It may take shared state.
pub use bdd_macros::before_all;
/// Runs a function that takes `&mut` [`Config`] once, before any scenario. It may return a `Result`.
///
/// ```
/// #[bdd::configure]
/// fn setup(config: &mut bdd::Config) {
///     config.keep_going = true;
///     config.humanizer(|name: &str| name.replace('_', " ").to_uppercase());
/// }
/// ```
pub use bdd_macros::configure;
/// Below [`scenario`] or [`story`], makes a test that binds parameters by name: `#[example(start = 12, eat = 5)]`.
///
/// ```test_harness
/// # use bdd::prelude::*;
/// #[scenario]
/// #[example(start = 12, eat = 5, left = 7)]
/// #[example(start = 20, eat = 5, left = 15)]
/// fn eating(start: u32, eat: u32, left: u32) {
///     #[when("{eat} of {start} cucumbers are eaten")]
///     let rest = start - eat;
///     #[then("{left} are left")]
///     assert_eq!(rest, left);
/// }
/// ```
pub use bdd_macros::example;
/// Marks a function as a step that sets the scene.
///
/// The text is optional, and `{name}` in it is the parameter of that name. Any other reference,
/// except `&str` and slices, is state. A step returns `()`, a [`State`](trait@State), or a `Result`
/// of either, and may be `async`.
///
/// ```
/// # use bdd::prelude::*;
/// #[derive(State)]
/// struct Account { balance: u32 }
///
/// #[given("an account holding {balance}")]
/// fn an_account(balance: u32) -> Account {
///     Account { balance }
/// }
/// ```
///
/// A parameter with `#[take]` gets a state by value, and later steps cannot use it. `after(a, b)`
/// names steps that must have run earlier. With `tags = "expression"`, documents match the step only
/// in scenarios with those tags.
///
/// A step whose body calls steps is a composite. It takes only arguments, and returns nothing.
///
/// ```
/// # use bdd::prelude::*;
/// # #[derive(State)]
/// # struct Draft(String);
/// # #[derive(State)]
/// # struct Paid(String);
/// #[when("{item} is ordered")]
/// fn orders(item: String) -> Draft {
///     Draft(item)
/// }
///
/// #[when]
/// fn pays(#[take] order: Draft) -> Paid {
///     Paid(order.0)
/// }
///
/// #[given("{item} was bought")]
/// fn was_bought(item: String) {
///     when(orders(item));
///     and(pays());
/// }
/// ```
pub use bdd_macros::given;
/// Makes a test of a function whose statements are steps. A wrong order does not compile.
///
/// It takes a title, `tags("a", "b")`, `keep_going`, `any_order`, `retry = 2`, `retry_after = "1s"`,
/// `timeout = "5s"`, `serial` and `start_paused`.
///
/// A step is a call, as in `then(a_step(1))`, or a closure, as in `then("text", |state: &T| ..)`.
/// `then(within("3s", a_step(1)))` repeats it until it passes. Or the steps are marked statements, as
/// below, and then the function may take state.
///
/// ```test_harness
/// # use bdd::prelude::*;
/// #[scenario]
/// fn pushing_grows_a_list() {
///     #[given("an empty list")]
///     let mut list = Vec::new();
///     #[when("7 is pushed")]
///     list.push(7);
///     #[then("it holds one item")]
///     assert_eq!(list.len(), 1);
/// }
/// ```
pub use bdd_macros::scenario;
/// Gives a module, an `impl` block or a function a narrative.
///
/// It takes `as_a` (or `as_an`), `i_want` and `so_that` (or `in_order_to`), all three or none, and
/// `title`, `title_prefix`, `url`, `image` and `tags("a", "b")`. A story with steps and no
/// [`scenario`] runs its steps top to bottom.
///
/// `each(memory = Store::Memory, disk = Store::Disk)` makes one test of every scenario for each
/// value, which is a [`State`](trait@State). A module of scenarios may have a [`background`].
///
/// ```test_harness
/// # use bdd::prelude::*;
/// #[derive(Default)]
/// struct Counting(u32);
///
/// #[story(as_a = "shepherd", i_want = "to count sheep", so_that = "none is lost")]
/// impl Counting {
///     #[when]
///     fn a_sheep_passes(&mut self) {
///         self.0 += 1;
///     }
///
///     #[then]
///     fn there_is_one(&self) {
///         assert_eq!(self.0, 1);
///     }
/// }
/// ```
pub use bdd_macros::story;
/// Marks a function as a step that checks the result. It is written as a [`given`] is.
pub use bdd_macros::then;
/// Marks a function as a step that acts. It is written as a [`given`] is.
///
/// Inside `fails(..)` it must return an `Err`, which later steps find as the state [`Failure`].
///
/// ```test_harness
/// # use bdd::prelude::*;
/// #[when("{text} is read as a number")]
/// fn reading(text: &str) -> Result<(), std::num::ParseIntError> {
///     text.parse::<u32>().map(drop)
/// }
///
/// #[then]
/// fn a_digit_is_blamed(failure: &Failure) {
///     assert!(failure.to_string().contains("digit"));
/// }
///
/// #[scenario]
/// fn a_word_is_no_number() {
///     when(fails(reading("ten")));
///     then(a_digit_is_blamed());
/// }
/// ```
pub use bdd_macros::when;
pub use bdd_reports::{Formatter, Output, serde_json};
pub use bdd_runtime::{
    AsyncExecutor, Attachment, Attempt, Builder, Comparison, Counts, DocString, Error, Example,
    Failure, Humanizer, Named, Options, Outcome, Passed, Place, Problem, Processor, Record, Role,
    Row, Run, Scenario, ScenarioSource, Stage, State, Step, StepExecutor, StepKind, StepResult,
    Story, StorySource, Table, TableError, TagExpression, attach, block_on, log, pending, phase,
    skip,
};

#[cfg(feature = "documents")]
pub use bdd_runner::libtest::Documents;
/// ```no_run,test_harness
/// #[test]
/// fn features() {
///     bdd::run(bdd::documents("tests/features"));
/// }
/// ```
#[cfg(feature = "documents")]
pub use bdd_runner::libtest::documents;
/// ```
/// let scenario = bdd::Scenario::builder("Pushing grows a list")
///     .when("7 is pushed", |list: &mut Vec<u32>| list.push(7))
///     .then("it holds one item", |list: &Vec<u32>| assert_eq!(list.len(), 1))
///     .build();
/// bdd::run(scenario);
/// ```
pub use bdd_runner::libtest::run;
pub use bdd_runner::{Config, ThreadPanics};

/// Events of `tracing` under the step that was running. This needs no set-up, unless you have a subscriber of your own.
#[cfg(feature = "tracing")]
pub mod tracing {
    /// ```standalone_crate
    /// use tracing_subscriber::prelude::*;
    ///
    /// #[bdd::before_all]
    /// fn set_up_tracing() {
    ///     let to_stderr = tracing_subscriber::fmt::layer().with_writer(std::io::stderr);
    ///     tracing_subscriber::registry().with(to_stderr).with(bdd::tracing::layer()).init();
    /// }
    /// ```
    pub use bdd_runner::tracing::layer;
}

/// Makes the `main` of a test binary that runs documents, and the scenarios in its own code.
///
/// It takes files and folders, relative to the package. The binary needs `harness = false`.
///
/// ```no_run
/// bdd::main!("tests/features", "README.md");
/// ```
#[cfg(feature = "documents")]
#[macro_export]
macro_rules! main {
    ($($path:expr),* $(,)?) => {
        fn main() -> ::std::process::ExitCode {
            #[$crate::__private::linkme::distributed_slice($crate::__private::BDD_MAIN)]
            #[linkme(crate = $crate::__private::linkme)]
            static MAIN: bool = true;

            $crate::__private::TestBinary {
                paths: &[$($path),*],
                package: ::core::option_env!("CARGO_MANIFEST_DIR"),
                module: ::core::module_path!(),
                file: ::core::file!(),
                binaries: $crate::__private::binaries!(),
            }
            .main()
        }

        $crate::__private::refuse_plain_tests!($($path),*);

        // Only the standard harness runs this, and never `main`. Editors would show a compile error either way.
        #[::core::prelude::v1::test]
        fn __bdd_main_needs_its_own_harness() {
            ::core::panic!(
                "under the standard harness `bdd::main!` runs no document\n\
                 help: in Cargo.toml, give this test a `[[test]]` entry with its `name` and `harness = false`, \
                 or call `bdd::run(bdd::documents(..))` in a `#[test]` instead"
            );
        }
    };
}

/// What stories need: `use bdd::prelude::*;`.
pub mod prelude {
    pub use crate::{
        Config, DocString, Failure, Named, Outcome, State, Table, after, after_all, background,
        before, before_all, example, given, scenario, story, then, when,
    };
}

/// What the macros expand to. None of it is for users, and all of it may change.
#[doc(hidden)]
pub mod __private {
    #[cfg(feature = "documents")]
    pub use bdd_documents::matching::binding as text;
    pub use bdd_macros::Marker;
    #[cfg(feature = "documents")]
    pub use bdd_macros::{binaries, refuse_plain_tests};
    pub use bdd_runner::libtest::run_plan as run;
    #[cfg(feature = "documents")]
    pub use bdd_runner::test_binary::TestBinary;
    pub use bdd_runner::{BDD_CONFIGURE as CONFIGURE, BDD_MAIN, Configure, Configured};
    pub use bdd_runtime::private::*;
}
