//! Counts are read in one way, and fractions in one way, by every command.

use crate::harness::Folder;

#[test]
fn a_count_may_be_grouped_or_have_an_exponent() {
    let folder = Folder::with(&[]);
    for count in ["1000", "1,000", "1_000", "1e3", "10^3"] {
        assert_eq!(folder.run(&format!("battle imp --no-life --ticks {count} --json")).json()["ticks"], 1000);
        assert_eq!(folder.run(&format!("life glider -g {count} --json")).json()["generation"], 1000);
    }
    folder.run("battle imp --ticks 1,5").fails(2, "a whole number");
    folder.run("battle imp --ticks 2^32").fails(2, "from 1 to 4294967295");
}

#[test]
fn a_fraction_may_be_a_quotient_a_percentage_or_a_decimal_of_any_length() {
    let folder = Folder::with(&[]);
    let soup = |density: &str| folder.run(&format!("life --soup --size 64 --seed 1 --density {density} -o -")).ok();
    let town = |likeness: &str| folder.run(&format!("segregate --seed 1 --likeness {likeness} --json")).json();
    for quarter in ["1/4", "25%", "2.5e-1", ".2500000000000000000000000000000000000000000"] {
        assert_eq!((soup(quarter), town(quarter)), (soup("0.25"), town("0.25")));
    }
    // An agent with one neighbour in three like it is content just below a third, and not just above.
    assert_eq!(town("0.33333333333333333333333")["moves"], town("1/3")["moves"]);
    assert_ne!(town("0.33333333333333333333334")["moves"], town("1/3")["moves"]);
    for wrong in ["1.00000000000000000000001", "101%", "1e1", ".", "1e"] {
        folder.run(&format!("segregate --likeness {wrong}")).fails(2, "from 0 to 1");
    }
}
