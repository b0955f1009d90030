//! The parts of the pipeline that can be added or replaced.
//!
//! Each has a `name`, its type's by default. When one panics or returns an error, the run fails
//! under that name.

use std::any::type_name;
use std::pin::Pin;

use crate::{Problem, Record, Run, Scenario, Step, Story};

/// Any error of an extension.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// The stages that each scenario goes through, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Before tags select it and it runs. Its title, tags and options may still be changed.
    Scan,
    /// It has just run, and its state is dropped.
    Execute,
    /// It is shown. The console story comes first.
    Report,
    /// Its outcome may be changed, with [`Record::overrule`].
    Verdict,
    /// Its outcome is final. After this stage it goes into the reports.
    Store,
    /// The last that is heard of it before the run ends.
    Dispose,
}

/// Work for each scenario at one [`Stage`], and once at the end of the run.
///
/// ```
/// # use bdd_runtime::{Error, Outcome, Processor, Run};
/// struct NothingSkipped;
///
/// impl Processor for NothingSkipped {
///     fn finish(&self, run: &Run) -> Result<(), Error> {
///         if run.counts().of(Outcome::Skipped) == 0 { Ok(()) } else { Err("a scenario was skipped".into()) }
///     }
/// }
/// ```
pub trait Processor: Send + Sync + 'static {
    /// What errors call it, and what `Config::remove_processor` knows it by.
    fn name(&self) -> &str {
        type_name::<Self>()
    }

    /// When [`process`](Self::process) is called. Those of one stage go in the order that they were added.
    fn stage(&self) -> Stage {
        Stage::Report
    }

    /// Called for each scenario, on its test's thread.
    fn process(&self, _record: &mut Record) -> Result<(), Error> {
        Ok(())
    }

    /// Called once, when the process has run all of its scenarios, whatever their outcomes.
    fn finish(&self, _run: &Run) -> Result<(), Error> {
        Ok(())
    }
}

/// Proof that a step ran and passed. Since no layer can make one, none can fake a pass.
#[derive(Debug)]
pub struct Passed(pub(crate) ());

/// How one call of a step ended.
pub type StepResult = Result<Passed, Problem>;

/// A layer around each step that is a function of its own, so not around inline steps or hooks.
///
/// ```
/// # use bdd_runtime::{Step, StepExecutor, StepResult};
/// struct Announce;
///
/// impl StepExecutor for Announce {
///     fn execute(&self, step: &Step, next: &mut dyn FnMut() -> StepResult) -> StepResult {
///         eprintln!("starting: {step}");
///         next()
///     }
/// }
/// ```
pub trait StepExecutor: Send + Sync + 'static {
    /// What errors call it.
    fn name(&self) -> &str {
        type_name::<Self>()
    }

    /// Runs `step` by calling `next`, once or more. An `Err` is the step's problem, not a fault of the layer.
    fn execute(&self, step: &Step, next: &mut dyn FnMut() -> StepResult) -> StepResult;
}

/// Turns the names of functions, modules and types into words. A closure is one.
///
/// ```
/// # use bdd_runtime::Humanizer;
/// let humanizer = |name: &str| name.replace('_', " ").replace("atm", "ATM");
/// assert_eq!(humanizer.humanize("the_atm_is_empty"), "the ATM is empty");
/// ```
pub trait Humanizer: Send + Sync + 'static {
    /// What errors call it.
    fn name(&self) -> &str {
        type_name::<Self>()
    }

    /// Is given a name in snake case. A title then gets a capital first letter.
    fn humanize(&self, name: &str) -> String;
}

impl<F: Fn(&str) -> String + Send + Sync + 'static> Humanizer for F {
    fn humanize(&self, name: &str) -> String {
        self(name)
    }
}

/// Fills in stories from elsewhere.
///
/// ```
/// # use bdd_runtime::{Error, Story, StorySource};
/// struct Wiki;
///
/// impl StorySource for Wiki {
///     fn complete(&self, story: &mut Story) -> Result<(), Error> {
///         story.url = Some(format!("https://wiki.example/{}", story.name));
///         Ok(())
///     }
/// }
/// ```
pub trait StorySource: Send + Sync + 'static {
    /// What errors call it.
    fn name(&self) -> &str {
        type_name::<Self>()
    }

    /// Called once for each story, before its first scenario.
    fn complete(&self, story: &mut Story) -> Result<(), Error>;
}

/// Scenarios that are made at run time. One scenario is a source, and so is a `Vec` of them.
///
/// ```
/// # use bdd_runtime::{Error, Scenario, ScenarioSource};
/// struct Squares(u32);
///
/// impl ScenarioSource for Squares {
///     fn scenarios(&self) -> Result<Vec<Scenario>, Error> {
///         let scenario = |side: u32| {
///             Scenario::builder(format!("Squaring {side}"))
///                 .when("it is squared", move |area: &mut u32| *area = side * side)
///                 .then("the root gives it back", move |area: &u32| assert_eq!(area.isqrt(), side))
///                 .build()
///         };
///         Ok((0..self.0).map(scenario).collect())
///     }
/// }
/// ```
pub trait ScenarioSource: Send + Sync + 'static {
    /// What errors call it.
    fn name(&self) -> &str {
        type_name::<Self>()
    }

    /// Makes the scenarios. Making none is an error.
    fn scenarios(&self) -> Result<Vec<Scenario>, Error>;
}

impl ScenarioSource for Scenario {
    fn scenarios(&self) -> Result<Vec<Scenario>, Error> {
        Ok(vec![self.clone()])
    }
}

impl ScenarioSource for Vec<Scenario> {
    fn scenarios(&self) -> Result<Vec<Scenario>, Error> {
        Ok(self.clone())
    }
}

/// What async steps run on.
///
/// ```
/// # use bdd_runtime::AsyncExecutor;
/// # use std::pin::Pin;
/// # use std::task::{Context, Waker};
/// struct Spin;
///
/// impl AsyncExecutor for Spin {
///     fn block_on(&self, mut future: Pin<&mut dyn Future<Output = ()>>) {
///         while future.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending() {
///             std::thread::yield_now();
///         }
///     }
/// }
/// ```
pub trait AsyncExecutor: Send + Sync + 'static {
    /// What errors call it.
    fn name(&self) -> &str {
        type_name::<Self>()
    }

    /// Polls `future` on the calling thread until it is ready.
    fn block_on(&self, future: Pin<&mut dyn Future<Output = ()>>);

    /// Calls `work`, which is a whole scenario, in whatever context sync code needs to spawn tasks.
    fn enter(&self, work: &mut dyn FnMut()) {
        work();
    }

    /// Whether it gives a scenario with `start_paused` a paused clock.
    #[doc(hidden)]
    fn can_start_paused(&self) -> bool {
        false
    }

    /// Lets time pass on the scenario's clock, between two tries of a `within`.
    #[doc(hidden)]
    fn sleep(&self, time: std::time::Duration) {
        std::thread::sleep(time);
    }
}
