use bdd::Scenario;

fn step() {}

fn main() {
    let start = || Scenario::builder("A lamp");
    let _ = start().when("a", step).given("b", step).then("c", step).build(); // error
    let _ = start().given("a", step).then("b", step).given("c", step).then("d", step).build(); // error
    let _ = start().given("a", step).then("b", step).when("c", step).then("d", step).build(); // error
    let _ = start().then("a", step).build(); // error
    let _ = start().and("a", step).when("b", step).then("c", step).build(); // error
    let _ = start().but("a", step).when("b", step).then("c", step).build(); // error
    let _ = start().given("a", step).when("b", step).build(); // error
    let _ = start().when("a", step).then("b", step).when("c", step).build(); // error
    let _ = start().build(); // error
}
