//! `Named` does what a list of pairs would.

use bdd::Named;

#[test]
fn it_keeps_the_order_of_insertion_through_any_changes() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut named = Named::default();
    let mut pairs: Vec<(String, u32)> = Vec::new();
    for value in 0..2_000 {
        let name = random.u8(..12).to_string();
        let index = pairs.iter().position(|pair| pair.0 == name);
        let old = index.map(|index| pairs[index].1);
        assert_eq!(named.get(&name).copied(), old);
        if random.bool() {
            assert_eq!(named.insert(&name, value), old);
            match index {
                Some(index) => pairs[index].1 = value,
                None => pairs.push((name, value)),
            }
        } else {
            assert_eq!(named.remove(&name), old);
            pairs.retain(|pair| pair.0 != name);
        }
        assert_eq!(format!("{named:?}"), format!("Named({pairs:?})"));
        assert_eq!(named.len(), pairs.len());
    }
}
