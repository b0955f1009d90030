//! Generated code compiles whatever surrounds it.

#![deny(warnings, clippy::pedantic)]

#[allow(
    dead_code,
    unused_macros,
    reason = "the names are here only to be in the way"
)]
mod shadowed {
    use bdd::prelude::*;

    struct Result;
    struct Option;
    struct Box;
    struct String;
    struct Vec;
    struct Ok;
    struct Err;
    struct Some;
    struct None;
    trait Default {}
    mod core {}
    mod std {}

    #[derive(State)]
    struct Total(u32);

    #[given("{step} and {state} and {index}")]
    fn terms(step: u32, state: u32, index: u32) -> Total {
        Total(step + state + index)
    }

    #[then]
    async fn they_make(total: &Total, arguments: u32) {
        assert_eq!(total.0, ::std::future::ready(arguments).await);
    }

    #[scenario]
    fn the_users_names_do_not_clash_with_ours() {
        let (step, state, index, run, scenario) = (1, 2, 3, 4, 2);
        given(terms(step, state, index));
        then(they_make(run + scenario));
    }
}

#[bdd::story]
mod without_the_prelude {
    #[derive(bdd::State)]
    struct Light(bool);

    #[bdd::given]
    fn a_light() -> Light {
        Light(true)
    }

    #[bdd::then]
    fn it_is_on(light: &Light) {
        assert!(light.0);
    }

    #[bdd::scenario]
    fn full_paths_serve() {
        given(a_light());
        then(it_is_on());
    }
}

/// Steps and stories that `macro_rules!` makes, whose fragments arrive in invisible groups.
mod from_macros {
    use bdd::prelude::*;

    macro_rules! counting {
        ($(#[$attribute:meta])* $visibility:vis $story:ident, $state:ty, $text:literal, $step:path, $sum:expr) => {
            #[given($text)]
            $visibility fn a_count(count: &mut $state, start: u32) {
                count.push_back(start);
            }

            #[then]
            $visibility fn it_holds(count: &$state, expected: u32) {
                assert_eq!(*count, [expected]);
            }

            #[story]
            mod $story {
                use super::*;

                #[scenario]
                $(#[$attribute])*
                fn a_fragment_keeps_its_precedence() {
                    let double = $sum * 2;
                    given($step(double));
                    then(it_holds(6));
                }

                #[scenario]
                fn also_in_an_argument() {
                    given($step($sum * 2));
                    then(it_holds(6));
                }

                #[scenario]
                #[example(double = $sum * 2)]
                fn also_in_an_example(double: u32) {
                    given($step(double));
                    then(it_holds(6));
                }

                #[scenario]
                fn also_inline() {
                    #[when("a sum is doubled")]
                    let double = $sum * 2;
                    #[then("it is six")]
                    assert_eq!(double, 6);
                }
            }
        };
    }

    counting!(#[doc = "Doubles."] pub(crate) sums, std::collections::VecDeque<u32>, "a count of {start}", self::a_count, 1 + 2);
}

/// Signatures and values that only a reader who knows Rust's grammar splits in the right places.
#[allow(clippy::all, clippy::pedantic, reason = "odd spellings are under test")]
mod grammar {
    use std::collections::HashMap;
    use std::ops::Range;

    use bdd::prelude::*;

    struct Pair<A, B>(A, B);

    #[then]
    extern "Rust" fn the_parts_add_up<'a>(
        #[allow(unused_mut)] mut sum: u8,
        self::Pair::<u8, u8>(a, b): Pair<u8, u8>,
        _: &'a str,
    ) where
        u8: 'a,
    {
        assert_eq!(a + b, sum);
    }

    #[given]
    const fn nothing() {}

    #[then]
    fn they_are_equal<'a, 'b: 'a>(one: &'a str, other: &'b str) {
        assert_eq!(one, other);
    }

    #[scenario]
    fn patterns_and_qualifiers() {
        given(nothing());
        then(the_parts_add_up(3, Pair(1, 2), ""));
        and(they_are_equal("a", &String::from("a")));
    }

    #[scenario]
    #[example(
        map = HashMap::<u8, u8>::new() as HashMap<u8, u8>,
        add = |a, b| -> Result<u8, ()> { Ok(a + b) },
        less = 1 as f32 + 1.0 < 3.0,
        range = 1..3,
    )]
    fn commas_inside_values(
        map: HashMap<u8, u8>,
        add: fn(u8, u8) -> Result<u8, ()>,
        less: bool,
        range: Range<u8>,
    ) {
        #[when("the values are used")]
        let used = (map.len(), add(1, 2), less, range.len());
        #[then("each is whole")]
        assert_eq!(used, (0, Ok(3), true, 2));
    }

    macro_rules! fragments {
        ($range:expr, $not:expr, $closure:expr, $cast:expr, $path:path, $binding:stmt, $item:item) => {
            #[scenario]
            fn fragments_keep_their_meaning() {
                #[when("fragments are used")]
                $item
                $binding;
                let length = $range.len();
                let some = $not.then_some(1);
                let next = $closure(1);
                let square = $cast.pow(2);
                let $path(first, _) = Pair(ONE, 2);
                #[then("each acts as a whole")]
                assert_eq!((length, some, next, square, first), (2, Some(1), 2, 9, 1));
            }
        };
    }

    fragments!(1..3, !false, |a: u8| a + 1, 3.5 as u8, Pair::<u8, u8>, let _unused = 1 + 2, const ONE: u8 = 2 - 1;);
}
