//! Stories that hold steps and no scenario, and so run top to bottom.

use bdd::prelude::*;
use support::run;

#[derive(Default)]
struct SavingUp {
    balance: u32,
}

#[story(as_a = "saver", i_want = "to pay in", so_that = "I can buy a bike")]
impl SavingUp {
    #[given("a balance of {amount}", args(amount = 100))]
    fn a_balance(&mut self, amount: u32) {
        self.balance = amount;
    }

    #[when("{amount} is paid in", args(amount = 20), args(amount = Self::TIP))]
    fn pays_in(&mut self, amount: u32) -> Result<(), String> {
        self.balance = self.after(amount).ok_or("overflow")?;
        Ok(())
    }

    #[then(args(amount = 125))]
    async fn the_balance_is(&self, amount: u32) {
        assert_eq!(self.balance, amount);
    }

    const TIP: u32 = 5;

    fn after(&self, amount: u32) -> Option<u32> {
        self.balance.checked_add(amount)
    }
}

#[test]
fn an_impl_runs_its_methods_under_the_name_of_its_type() {
    run("story_as_scenario::saving_up")
        .passes()
        .shows_in_order(&[
            "Story: Saving up\n  As a saver\n",
            "✔ Given a balance of 100\n",
            "✔ When 20 is paid in\n",
            "✔ And 5 is paid in\n",
            "✔ Then the balance is 125\n",
        ]);
}

#[story]
mod boiling {
    use bdd::prelude::*;

    #[derive(State)]
    struct Kettle(u32);

    #[given(args(degrees = 20))]
    fn water_at(degrees: u32) -> Kettle {
        Kettle(degrees)
    }

    #[when]
    fn it_is_heated(kettle: &mut Kettle) {
        kettle.0 += 80;
    }

    #[then]
    fn it_boils(kettle: &Kettle) {
        assert_eq!(kettle.0, 100);
    }
}

#[test]
fn a_module_runs_its_steps() {
    support::Launch::new()
        .args(&["story_as_scenario::boiling"])
        .run()
        .passes()
        .shows("1 passed")
        .shows("  ✔ Given water at 20\n  ✔ When it is heated\n  ✔ Then it boils\n");
}

#[derive(Default)]
struct BrokenLamp {
    lit: bool,
}

#[story]
#[ignore = "fixture"]
impl BrokenLamp {
    #[when]
    fn the_switch_is_pressed(&mut self) {}

    #[then]
    fn it_shines(&self) {
        assert!(self.lit, "still dark");
    }

    #[then(args(watts = Self::WATTS - 1))]
    fn it_draws(&self, watts: u32) {
        assert!(self.lit && watts < Self::WATTS);
    }

    const WATTS: u32 = 60;
}

#[test]
fn a_failing_method_fails_the_story() {
    run("story_as_scenario::broken_lamp")
        .fails()
        .shows("✘ Then it shines")
        .shows("still dark")
        .shows("- And it draws Self::WATTS - 1\n");
}
