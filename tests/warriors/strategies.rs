//! One test for each built-in but the champion and those in `strong.rs`.

use std::collections::BTreeSet;

use corelife_vm::{Event, Mnemonic, Point, Size, WriteKind};

use crate::record::{AWAY, HOME, Record, SHIELDED_SITTER, SITTER, assemble, built_in, in_plot};

const R_PENTOMINO: [&str; 3] = [".oo", "oo.", ".o."];

/// Whether the seeds come as one copy of this pattern after another. The last may be unfinished.
pub fn are_copies_of(pattern: &[&str], seeds: &[Point]) -> bool {
    let field = Size::new(100, 100);
    let rows = pattern.iter().zip(0..);
    let marks: Vec<(i64, i64)> =
        rows.flat_map(|(row, y)| row.match_indices('o').map(move |(x, _)| (x as i64, y))).collect();
    let is_copy = |group: &[Point]| {
        group.iter().any(|first| {
            let left = i64::from(first.x) - marks[0].0;
            let top = i64::from(first.y) - marks[0].1;
            marks.iter().all(|(x, y)| group.contains(&field.fold(left + x, top + y)))
        })
    };
    seeds.len() >= 3 * marks.len() && seeds.chunks_exact(marks.len()).all(is_copy)
}

#[test]
fn bramble_sows_far_and_wide_from_under_shields() {
    let record = Record::alone("bramble", 800);
    assert_eq!(record.threads().len(), 2);
    assert!(are_copies_of(&R_PENTOMINO, &record.seeds()));
    assert!(record.shields_all_it_runs_after(1));
    assert!(record.area() > 5000);
}

#[test]
fn dwarf_bombs_along_slanting_lines_with_one_thread() {
    let record = Record::alone("dwarf", 400);
    let bombs = record.bombs();
    assert_eq!(record.threads().len(), 1);
    assert!((90..=100).contains(&bombs.len()) && bombs.iter().all(|bomb| !bomb.cell.is_code()));
    assert_eq!(bombs[1].at, Point::new((bombs[0].at.x + 3) % 100, (bombs[0].at.y + 7) % 100));
    assert_eq!(record.area() as usize, 144 + bombs.len());
}

#[test]
fn fortress_rings_its_plot_with_shielded_squares() {
    let record = Record::alone("fortress", 400);
    let field = record.battle.field();
    for step in 19..=32 {
        for at in [(step, 19), (step, 32), (19, step), (32, step)].map(|(x, y)| Point::new(x, y)) {
            assert!(field.is_shielded(at) && field.owner(at) == Some(0), "a gap at {at}");
        }
    }
    assert!(field.is_shielded(HOME));
}

#[test]
fn gardener_takes_land_with_life_alone() {
    let record = Record::alone("gardener", 800);
    assert!(are_copies_of(&R_PENTOMINO, &record.seeds()));
    assert!(record.bombs().is_empty() && record.area() > 1000);
}

#[test]
fn glider_launches_gliders_that_leave_trails() {
    let record = Record::alone("glider", 300);
    assert!(are_copies_of(&[".o.", "..o", "ooo"], &record.seeds()));
    assert_eq!(record.battle.field().population() as usize, record.seeds().len());
    assert!(record.bombs().is_empty() && record.area() > 250);
}

#[test]
fn imp_walks_east_and_owns_one_row() {
    assert_eq!(Record::alone("imp", 30).threads(), [Point::new(HOME.x + 30, HOME.y)]);
    assert_eq!(Record::alone("imp", 300).area(), 144 + 88);
}

#[test]
fn knight_bombs_twice_and_shields_its_loop() {
    let record = Record::alone("knight", 400);
    let bombs = record.bombs();
    assert!(bombs.len() > 150 && bombs.chunks_exact(2).all(|pair| pair[0].at == pair[1].at));
    assert!(record.shields_all_it_runs_after(0));
}

#[test]
fn nomad_leaves_home_and_sows_from_under_shields() {
    let record = Record::alone("nomad", 400);
    let threads = record.threads();
    assert!(threads.len() == 2 && threads.iter().all(|&at| !in_plot(HOME, at)));
    assert!(are_copies_of(&R_PENTOMINO, &record.seeds()));
    assert!(record.shields_all_it_runs_after(20));
}

#[test]
fn orchard_plants_on_a_grid() {
    let seeds = Record::alone("orchard", 400).seeds();
    assert!(are_copies_of(&["ooo", ".o."], &seeds));
    assert!(seeds.iter().step_by(4).all(|at| at.x % 10 == 0 && at.y % 10 == 0));
}

#[test]
fn paper_runs_in_many_copies() {
    let record = Record::alone("paper", 150);
    let program = built_in("paper");
    let copier = program.cell(Point::new(0, 1)).mnemonic();
    assert!(record.bombs().iter().filter(|write| write.cell.mnemonic() == copier).count() > 100);
    assert!(record.threads().iter().filter(|&&at| !in_plot(HOME, at)).count() > 30);
}

#[test]
fn reaper_mows_a_whole_lawn_and_bombs_beyond_it() {
    let record = Record::alone("reaper", 400);
    let mown = record.places(|event| if let Event::Reaped { at, .. } = event { Some(at) } else { None });
    let mown: BTreeSet<Point> = mown.into_iter().collect();
    assert!((16..=35).all(|x| (12..=31).all(|y| mown.contains(&Point::new(x, y)))));
    assert!(record.area() > 2000);
}

#[test]
fn reaper_cuts_down_life_that_a_sitter_leaves() {
    // Sows a block, which never changes, just west of the first warrior's plot.
    let sower = ".const X -46\n.const Y -37\n\
        sow &(X,Y) -> E | sow &(X+1,Y) -> E | sow &(X,Y+1) -> E | sow &(X+1,Y+1) -> E | jmp ^(0,0)";
    let population = |first| Record::of(&[first, assemble(sower)], 100).battle.field().population();
    assert_eq!((population(assemble(SITTER)), population(built_in("reaper"))), (4, 0));
}

#[test]
fn saboteur_wins_by_changing_flows_only() {
    let tall_sitter = ".repeat 12\nnop -> NS\n.end";
    let record = Record::against("saboteur", tall_sitter, 20_000);
    let abroad: Vec<_> = record.writes_by(0).into_iter().filter(|write| !in_plot(HOME, write.at)).collect();
    assert!(abroad.iter().all(|write| write.kind == WriteKind::Flow));
    assert!(
        abroad.iter().any(|write| write.by == Mnemonic::RstW && write.cell.is_code() && write.cell.flow().is_empty())
    );
    assert!(abroad.iter().any(|write| write.by == Mnemonic::SetE) && record.area() > 1000);
    assert!(Record::against("saboteur", SITTER, 200_000).knocked_out_opponent());
}

#[test]
fn scanner_bombs_nothing_but_code_even_under_shields() {
    let record = Record::against("scanner", SHIELDED_SITTER, 4000);
    assert!(record.knocked_out_opponent());
    assert!(record.bombs().iter().all(|bomb| bomb.at.y == AWAY.y && (AWAY.x..AWAY.x + 2).contains(&bomb.at.x)));
}

#[test]
fn swarm_runs_every_cell_and_takes_the_field() {
    let record = Record::alone("swarm", 1000);
    assert_eq!(record.threads().len(), 42);
    let last_tick = record.writes_by(0).into_iter().filter(|write| write.tick == 1000 && write.kind == WriteKind::Cell);
    assert_eq!(last_tick.count(), 39);
    assert!(record.area() > 9000);
}

#[test]
fn vampire_makes_a_caught_thread_bomb_its_own_home() {
    // A ring of 24 cells is soon bitten, and only the pit can make it write.
    let ring = "11 * nop -> E | nop -> S\nnop -> N | 11 * nop -> W";
    let record = Record::against("vampire", ring, 20_000);
    assert!(
        record.bombs().iter().filter(|bomb| bomb.outcome.succeeded()).all(|bomb| bomb.cell.mnemonic() == Mnemonic::Jmp)
    );
    let own_goals: Vec<_> = record.writes_by(1).into_iter().filter(|write| write.kind == WriteKind::Cell).collect();
    assert!(!own_goals.is_empty() && own_goals.iter().all(|bomb| in_plot(AWAY, bomb.at)));
    assert!(record.knocked_out_opponent());
}
