//! The values of state: each scenario's own, and those that the process shares.

use std::any::{Any, TypeId, type_name};
use std::rc::Rc;
use std::sync::{Arc, Mutex, OnceLock};

use crate::frame::Frame;

use crate::state::{Constructor, Kind, Need, Origin, SharedValue, short_name};
use crate::{Problem, Role, Scenario, State, lock, unwind};

/// A value that a step or a constructor returned.
pub struct Made {
    pub(crate) kind: Kind,
    pub(crate) value: Box<dyn Any>,
}

impl Made {
    pub(crate) fn new<T: State>(value: T) -> Self {
        Self {
            kind: T::KIND,
            value: Box::new(value),
        }
    }
}

/// A scenario's values, in order of creation. A slot is empty while its value is leased.
pub(crate) type Store = Vec<(TypeId, Option<Box<dyn Any>>)>;

type SharedSlot = Arc<OnceLock<Result<SharedValue, Problem>>>;

/// The values that all scenarios share.
///
/// Since a constructor's own needs are met before it gets a slot, this is in order of creation too.
#[derive(Default)]
pub(crate) struct Shared(Mutex<Vec<(TypeId, SharedSlot)>>);

impl Shared {
    fn slot(&self, id: TypeId) -> SharedSlot {
        let mut slots = lock(&self.0);
        let index = slots
            .iter()
            .position(|slot| slot.0 == id)
            .unwrap_or_else(|| {
                slots.push((id, SharedSlot::default()));
                slots.len() - 1
            });
        slots[index].1.clone()
    }

    pub(crate) fn insert<T: Any + Send + Sync>(&self, value: T) {
        self.slot(TypeId::of::<T>())
            .get_or_init(|| Ok(Arc::new(value)));
    }

    fn get(&self, id: TypeId) -> Option<SharedValue> {
        lock(&self.0)
            .iter()
            .find(|slot| slot.0 == id)?
            .1
            .get()?
            .as_ref()
            .ok()
            .cloned()
    }

    pub(crate) fn pop(&self) -> Option<impl Sized + use<>> {
        lock(&self.0).pop()
    }
}

impl Frame {
    fn position(&self, id: TypeId) -> Option<usize> {
        self.store.borrow().iter().position(|slot| slot.0 == id)
    }

    /// Whether a value of this kind has been made.
    pub(crate) fn has(&self, kind: &Kind) -> bool {
        match kind.origin {
            _ if kind.is_scenario() => self.scenario.is_some(),
            Origin::Shared(..) => self.pipeline.shared.get((kind.type_id)()).is_some(),
            _ => self.position((kind.type_id)()).is_some(),
        }
    }

    /// Stores what a step returned. Only a `given` may not replace a value.
    pub(crate) fn keep(
        &self,
        Made { kind, value }: Made,
        role: Option<Role>,
    ) -> Result<(), Problem> {
        let id = (kind.type_id)();
        let old = match self.position(id) {
            Some(_) if role == Some(Role::Given) && !kind.is_replaceable => {
                return Err(Problem::failed(format!(
                    "this `given` returns `{0}`, which the scenario already has\n\
                     help: keep several values of one type in `Named<{0}>`, replace this one in a `when`, or give the type `#[state(replace)]`",
                    kind.name()
                )));
            }
            Some(index) => Some(self.store.borrow_mut().remove(index)),
            None => None,
        };
        self.store.borrow_mut().push((id, Some(value)));
        unwind::catch(|| drop(old))
    }

    /// Makes whatever of `needs` does not exist yet.
    pub(crate) fn provide(&self, needs: &[Need], role: Option<Role>) -> Result<(), Problem> {
        for need in needs {
            self.provide_one(&need.kind, role, &mut Vec::new())?;
        }
        Ok(())
    }

    /// `waiting` are the kinds whose constructors asked for this one, outermost first.
    fn provide_one(
        &self,
        kind: &Kind,
        role: Option<Role>,
        waiting: &mut Vec<Kind>,
    ) -> Result<(), Problem> {
        // Judged first, so that it does not matter whether this scenario happens to have the value.
        let outlives_scenarios = self.scenario.is_none() || waiting.iter().any(Kind::is_shared);
        let out_of_reach = outlives_scenarios && !kind.is_shared();
        if !out_of_reach && self.has(kind) {
            return Ok(());
        }
        let id = (kind.type_id)();
        if waiting.iter().any(|other| (other.type_id)() == id) {
            let name = kind.name();
            let cycle: Vec<_> = waiting.iter().map(Kind::name).collect();
            let cycle = cycle.join(" → ");
            return Err(Problem::failed(format!(
                "the constructor of `{name}` needs itself: {cycle} → {name}"
            )));
        }
        if out_of_reach && kind.is_scenario() {
            return Err(Problem::failed(
                "what runs once per process has no `Scenario` to take\n\
                 help: take it in a step, a `#[before]` or `#[after]` hook, or a `#[state(new = ..)]` constructor",
            ));
        }
        if out_of_reach {
            return Err(Problem::failed(format!(
                "`{}` belongs to one scenario, so what runs once per process cannot take it\n\
                 help: give it `#[state(shared = ..)]`",
                kind.name()
            )));
        }
        if let Origin::New(constructor) | Origin::Shared(constructor, _) = kind.origin {
            waiting.push(*kind);
            for need in (constructor.needs)() {
                self.provide_one(&need.kind, None, waiting)?;
            }
            waiting.pop();
        }
        let value = match kind.origin {
            Origin::Step => {
                return Err(Problem::failed(format!(
                    "no earlier step returned `{}`\nhelp: add a step that returns it",
                    kind.name()
                )));
            }
            Origin::Default(_) if role == Some(Role::Then) => {
                return Err(Problem::failed(format!(
                    "this `then` checks `{0}`, which no earlier step touched\n\
                     help: take `&mut {0}` in the `given` or `when` that should change it",
                    kind.name()
                )));
            }
            Origin::Default(default) => unwind::catch(default)?,
            Origin::New(constructor) => self.construct(kind, constructor)?,
            Origin::Shared(constructor, share) => {
                // It gets a frame of its own, so that one scenario's timeout cannot cancel it for all.
                let make = || {
                    self.without_scenario(|frame| frame.construct(kind, constructor))
                        .map(share)
                };
                return self
                    .pipeline
                    .shared
                    .slot(id)
                    .get_or_init(make)
                    .clone()
                    .map(drop);
            }
        };
        self.store.borrow_mut().push((id, Some(value)));
        Ok(())
    }

    fn construct(&self, kind: &Kind, constructor: Constructor) -> Result<Box<dyn Any>, Problem> {
        let made = self
            .call(&mut || (constructor.run)())
            .and_then(|returned| returned.map_err(Problem::from));
        let made = made.map_err(|mut problem| {
            if problem.outcome.is_failure() {
                problem.message = format!("could not make `{}`: {}", kind.name(), problem.message);
            }
            problem
        })?;
        Ok(made
            .expect("the derive checks the constructor's type")
            .value)
    }
}

/// Removes a state from the scenario, for a parameter with `#[take]`. No lease may be held, since it moves the others.
pub fn take<T: 'static>() -> T {
    let frame = Frame::current("a step's shim");
    let index = frame
        .position(TypeId::of::<T>())
        .unwrap_or_else(|| taken_twice(type_name::<T>()));
    let (_, value) = frame.store.borrow_mut().remove(index);
    *value
        .and_then(|value| value.downcast().ok())
        .expect("no lease is held")
}

fn taken_twice(name: &str) -> ! {
    let name = short_name(name);
    unwind::raise(Problem::failed(format!(
        "`{name}` is taken twice by one function\nhelp: keep several values of one type in `Named<{name}>`"
    )))
}

/// A value that is out of the store while a function borrows it. It goes back even on a panic.
pub struct Lease(Held);

enum Held {
    Own {
        frame: Rc<Frame>,
        index: usize,
        value: Option<Box<dyn Any>>,
    },
    Shared(SharedValue),
}

impl Lease {
    pub fn of<T: 'static>() -> Self {
        Self::new(TypeId::of::<T>(), type_name::<T>())
    }

    fn new(id: TypeId, name: &str) -> Self {
        let frame = Frame::current("a step's shim");
        let held = match frame.position(id) {
            Some(index) => {
                let value = frame.store.borrow_mut()[index].1.take();
                value.map(|value| Held::Own {
                    frame,
                    index,
                    value: Some(value),
                })
            }
            None if id == TypeId::of::<Scenario>() => frame
                .scenario
                .clone()
                .map(|scenario| Held::Shared(scenario)),
            None => frame.pipeline.shared.get(id).map(Held::Shared),
        };
        Self(held.unwrap_or_else(|| taken_twice(name)))
    }

    pub fn get<T: 'static>(&self) -> &T {
        let value: Option<&dyn Any> = match &self.0 {
            Held::Own { value, .. } => value.as_deref(),
            Held::Shared(value) => Some(&**value),
        };
        value
            .and_then(<dyn Any>::downcast_ref)
            .expect("a lease is read as the type that it was taken for")
    }

    pub fn get_mut<T: 'static>(&mut self) -> &mut T {
        let Held::Own {
            value: Some(value), ..
        } = &mut self.0
        else {
            unwind::raise(Problem::failed(format!(
                "`{}` is shared, so take it by `&`",
                short_name(type_name::<T>())
            )))
        };
        value
            .downcast_mut()
            .expect("a lease is read as the type that it was taken for")
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        if let Self::Own {
            frame,
            index,
            value,
        } = self
        {
            frame.store.borrow_mut()[*index].1 = value.take();
        }
    }
}
