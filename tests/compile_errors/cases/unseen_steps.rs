macro_rules! check {
    ($name:ident) => {
        #[bdd::then]
        fn $name() {}
    };
}

#[bdd::story]
mod lamp {
    use bdd::prelude::*;
    use bdd::then as finally;

    #[when]
    fn it_is_switched_on() {}

    #[then]
    fn it_shines() {}

    check!(it_is_warm); // error

    #[cfg_attr(all(), then)]
    fn it_hums() {} // error

    #[finally]
    fn it_stays_on() {} // error

    mod more {
        #[bdd::then]
        fn it_is_bright() {} // error
    }
}

fn main() {}
