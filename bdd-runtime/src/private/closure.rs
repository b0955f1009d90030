//! Calls what has a type that no macro can name: constructors, the builder's closures, and futures.

use std::error::Error;
use std::marker::PhantomData;
use std::pin::{Pin, pin};

use super::probe::boxed;
use super::{Kind, Lease, Need, Probe, Return, Signature, finish};
use crate::State;

/// Waits for the future of an async function.
///
/// Each such future has a type of its own. Hiding it lets them share one copy of `block_on`, which
/// keeps rebuilds quick.
pub fn wait<F: Future>(future: F) -> F::Output {
    let future: Pin<&mut dyn Future<Output = F::Output>> = pin!(future);
    crate::block_on(future)
}

/// A reference to state.
pub trait Parameter {
    type State: 'static;
    /// The same reference for any lifetime.
    type For<'a>;
    const MUTABLE: bool;

    fn borrow(lease: &mut Lease) -> Self::For<'_>;
}

impl<T: 'static> Parameter for &T {
    type State = T;
    type For<'a> = &'a T;
    const MUTABLE: bool = false;

    fn borrow(lease: &mut Lease) -> &T {
        lease.get()
    }
}

impl<T: 'static> Parameter for &mut T {
    type State = T;
    type For<'a> = &'a mut T;
    const MUTABLE: bool = true;

    fn borrow(lease: &mut Lease) -> &mut T {
        lease.get_mut()
    }
}

/// A constructor. Its output may borrow from the leases, as a future does.
#[diagnostic::on_unimplemented(
    message = "this is not a constructor of state",
    label = "expected a function that takes at most six states, each by `&` or `&mut`"
)]
pub trait Function<'a, Parameters> {
    type Output;
    /// A probe for each parameter's state, padded to six.
    type Probes: Default;
    const MUTABLE: &'static [bool];

    fn leases() -> Vec<Lease>;
    fn call(self, leases: &'a mut [Lease]) -> Self::Output;
}

impl<T> Default for Probe<T> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

/// A probe for the state of each of a constructor's parameters, and whether it is taken by `&mut`.
pub fn parameters<'a, P, F: Function<'a, P>>(_: &F) -> (F::Probes, &'static [bool]) {
    (F::Probes::default(), F::MUTABLE)
}

pub fn leases<'a, P, F: Function<'a, P>>(_: &F) -> Vec<Lease> {
    F::leases()
}

/// Pairs the answers of those probes with that list, which leaves out the padding.
pub fn needs(kinds: [Kind; 6], mutable: &[bool]) -> Vec<Need> {
    kinds
        .into_iter()
        .zip(mutable)
        .map(|(kind, &mutable)| Need { kind, mutable })
        .collect()
}

/// Where a closure's state comes from. Inference picks `Via`, so the type must have only one way.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a step's state",
    note = "derive `Default` or `State` for it"
)]
pub trait Provided<Via> {
    const KIND: Kind;
}

pub enum ViaDefault {}
pub enum ViaState {}

impl<T: Default + 'static> Provided<ViaDefault> for T {
    const KIND: Kind = Kind::defaulted::<T>();
}

impl<T: State> Provided<ViaState> for T {
    const KIND: Kind = <T as State>::KIND;
}

/// A step for the builder. `Marker` is inferred.
#[diagnostic::on_unimplemented(
    message = "this closure cannot be a step",
    note = "a step is `Fn + Send + Sync + 'static`, and takes at most six states, each by `&` or `&mut` with its type written out",
    note = "it returns `()`, a state, or a `Result` of either"
)]
pub trait Closure<Marker>: Send + Sync + 'static {
    const SIGNATURE: Signature;

    fn run(&self);
}

/// Implements both traits for each number of parameters. `[]` holds the padding.
macro_rules! arities {
    ([$($pad:tt)*] $($parameter:ident $via:ident $lease:ident),*) => {
        impl<'a, F, R, $($parameter),*> Function<'a, ($($parameter,)*)> for F
        where
            F: FnOnce($($parameter),*) -> R,
            $($parameter: Parameter<For<'a> = $parameter>,)*
        {
            type Output = R;
            type Probes = ($(Probe<$parameter::State>,)* $(Probe<$pad>,)*);
            const MUTABLE: &'static [bool] = &[$($parameter::MUTABLE),*];

            fn leases() -> Vec<Lease> {
                vec![$(Lease::of::<$parameter::State>()),*]
            }

            fn call(self, leases: &'a mut [Lease]) -> R {
                let [$($lease),*] = leases else { unreachable!("there is a lease for each parameter") };
                self($($parameter::borrow($lease)),*)
            }
        }

        impl<F, R, $($parameter, $via),*> Closure<(R, $(($parameter, $via),)*)> for F
        where
            F: Fn($($parameter),*) -> R + Fn($($parameter::For<'_>),*) -> R + Send + Sync + 'static,
            R: Return<Error: Into<Box<dyn Error>>>,
            $($parameter: Parameter<State: Provided<$via>>,)*
        {
            const SIGNATURE: Signature = Signature::of_closure(
                "",
                &[$(Need { kind: <$parameter::State as Provided<$via>>::KIND, mutable: $parameter::MUTABLE }),*],
                R::RETURNS,
            );

            fn run(&self) {
                // Picks the second of the two `Fn` bounds.
                fn call<R, $($parameter),*>(step: impl Fn($($parameter),*) -> R, ($($lease,)*): ($($parameter,)*)) -> R {
                    step($($lease),*)
                }
                $(let mut $lease = Lease::of::<$parameter::State>();)*
                let returned = call(self, ($($parameter::borrow(&mut $lease),)*));
                finish(returned.split().map_err(|error| boxed::<Box<dyn Error>>(error.into())));
            }
        }

        arities!(@fewer [$($pad)*] $($parameter $via $lease),*);
    };
    (@fewer $pad:tt) => {};
    (@fewer [$($pad:tt)*] $_parameter:ident $_via:ident $_lease:ident $(, $($rest:tt)*)?) => {
        arities!([$($pad)* ()] $($($rest)*)?);
    };
}

arities!([] P1 V1 first, P2 V2 second, P3 V3 third, P4 V4 fourth, P5 V5 fifth, P6 V6 sixth);
