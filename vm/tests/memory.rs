//! A default battle must be small enough to stay in a processor's cache.

use corelife_vm::{
    Battle, Cell, Direction, Flow, Inner, MAX_WARRIORS, Mnemonic, Operand, Outer, Point, Program, Settings, Size,
};

/// A block of sowers that fork every way, so that the thread lists fill and Life runs in every colour.
fn sowers() -> Program {
    let sow = Cell::new(
        Mnemonic::Sow,
        &[Operand::new(Outer::Relative, Inner::Direct, 0, 0)],
        Flow::from_iter(Direction::ALL),
    );
    let sow = sow.unwrap();
    Program::new(Size::new(12, 12).points().map(|at| (at, sow)), Point::new(6, 6)).unwrap()
}

#[test]
fn a_default_battle_allocates_under_a_megabyte_in_all() {
    for warriors in [2, MAX_WARRIORS] {
        let programs = vec![sowers(); warriors];
        let allocated = allocation_counter::measure(|| {
            let outcome = Battle::new(&programs, &Settings::default(), 1).unwrap().run();
            assert!(outcome.instructions > 10_000, "{outcome:?}");
        });
        // The lower bound, a byte a square, shows that the allocator is counting.
        assert!((10_000..1_000_000).contains(&allocated.bytes_total), "{warriors} warriors: {allocated:?}");
    }
}
