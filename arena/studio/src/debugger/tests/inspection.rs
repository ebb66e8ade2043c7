//! Histories, running backwards, the list of threads, and watches.

use corelife_vm::{BirthEffect, Cell, WriteKind};

use super::*;

fn at_tick(mut debugger: Debugger, tick: u32) -> Debugger {
    settle(&mut debugger, |debugger| debugger.seek(Goal::Tick(tick)));
    debugger
}

fn history(debugger: &Debugger, square: Point) -> History {
    let mut history = History::new(debugger, square);
    assert!(history.work(debugger, || false));
    history
}

#[test]
fn a_history_has_every_kind_of_action_with_its_author_and_the_cell_before() {
    let sower = "sow &(30,29) -> E | sow &(29,29) -> E | sow &(31,29) -> E | jmp ^(0,0)";
    let writer = "move (1,2) &(80,80) -> E | 2 * prot &(80,80) -> E | 2 * add (1,1) &(80,80) -> E | jmp ^(0,0)";
    let debugger = at_tick(duel([sower, writer]), 30);
    let history = history(&debugger, Point::new(30, 30));
    let told: Vec<_> = (history.entries())
        .map(|entry| (entry.ticks, entry.action.author.warrior(), entry.action.deed, entry.before))
        .collect();
    let first = Cell::data(1, 2);
    let second = Cell::data(2, 3);
    assert_eq!(
        told,
        [
            ([24, 24], Some(0), Deed::Birth(BirthEffect::OwnSquare), Cell::BLANK),
            ([8, 8], Some(0), Deed::Birth(BirthEffect::Cleared), second),
            ([5, 5], Some(1), Deed::Write(WriteKind::Value), first),
            ([4, 4], Some(1), Deed::HitShield, first),
            ([3, 3], Some(1), Deed::Shield, first),
            ([2, 2], Some(1), Deed::Shield, first),
            ([1, 1], Some(1), Deed::Write(WriteKind::Cell), Cell::BLANK),
        ]
    );
    assert!(history.is_whole());
}

#[test]
fn the_pages_of_a_long_history_come_in_slices_and_leave_nothing_out() {
    // One instruction writes the pointer three times, and B's threads make the battle span several checkpoints.
    let sources = ["add (^>p,p<) ^(p) -> E | nop -> W | p: data", "9 * split ^(0,0) -> E | nop"];
    let debugger = at_tick(duel(sources), 4000);
    assert!(debugger.timeline.checkpoints() > 2);
    let mut history = History::new(&debugger, Point::new(2, 0));
    assert!(!history.work(&debugger, || true));
    let mut ticks = Vec::new();
    for _ in 0..3 {
        while !history.work(&debugger, || true) {}
        assert!((90..=100).contains(&history.entries().len()) && !history.is_whole());
        ticks.extend(history.entries().flat_map(|entry| std::iter::repeat_n(entry.ticks[0], entry.times as usize)));
        history.turn_to_earlier_page();
    }
    let expected = (1..4000).rev().step_by(2).flat_map(|tick| [tick; 3]);
    assert_eq!(ticks, expected.take(ticks.len()).collect::<Vec<_>>());
}

#[test]
fn a_history_joins_repeats_across_checkpoints_and_keeps_up_with_the_debugger() {
    let mut debugger = at_tick(duel(["prot ^(5,0) -> E | nop -> W", "9 * split ^(0,0) -> E | nop"]), 3000);
    let mut history = history(&debugger, Point::new(5, 0));
    let summary = |history: &History| history.entries().map(|entry| (entry.times, entry.ticks)).collect::<Vec<_>>();
    assert_eq!(summary(&history), [(1500, [1, 2999])]);
    for (tick, expected) in [(3002, (1501, [1, 3001])), (10, (1501, [1, 3001])), (4000, (2000, [1, 3999]))] {
        debugger = at_tick(debugger, tick);
        assert!(history.work(&debugger, || false));
        assert_eq!(summary(&history), [expected]);
    }
}

#[test]
fn running_back_meets_the_stops_of_playing_forwards_in_reverse() {
    let entrants = ["paper", "dwarf", "gardener"].map(|name| Entrant::built_in(name).unwrap()).into();
    let mut debugger = Debugger::new(Bout { entrants, ..showcase(1500).bout().clone() }).unwrap();
    let (_, first) = debugger.battle().next_thread().unwrap();
    let area = Breakpoint::Threshold { warrior: None, measure: Measure::Area, above: true, level: 300 };
    let mut counts = std::collections::BTreeMap::<Point, u32>::new();
    debugger.bout().start().unwrap().run_observed(&mut |event| {
        if let Event::Write { at, .. } = event {
            *counts.entry(at).or_default() += 1;
        }
    });
    let written = *counts.iter().find(|(_, count)| (6..20).contains(*count)).unwrap().0;
    debugger.breakpoints = vec![Breakpoint::Write(written), Breakpoint::Tick(700), area];
    let stop = |debugger: &Debugger| (debugger.battle().instructions(), debugger.notice.clone());
    let mut stops = Vec::new();
    while !debugger.battle().is_over() {
        debugger.notice = None;
        play_until_stopped(&mut debugger);
        stops.extend(Some(stop(&debugger)).filter(|_| !debugger.battle().is_over()));
    }
    assert!(stops.len() > 7 && debugger.timeline.checkpoints() > 2);
    let run_back = |debugger: &mut Debugger| {
        debugger.run_back();
        while debugger.is_travelling() {
            debugger.advance(Duration::ZERO, || true);
        }
        stop(debugger)
    };
    for expected in stops.iter().rev() {
        assert_eq!(&run_back(&mut debugger), expected);
    }
    assert_eq!(run_back(&mut debugger), (stops[0].0, Some("No breakpoint is met before this moment.".into())));
    debugger = at_tick(debugger, 1);
    debugger.breakpoints = vec![Breakpoint::Run(first)];
    assert_eq!((run_back(&mut debugger).0, debugger.thread().map(|thread| thread.at)), (0, Some(first)));
}

#[test]
fn running_back_needs_a_breakpoint_and_can_be_stopped() {
    let mut debugger = at_tick(showcase(4000), 300);
    debugger.run_back();
    assert!(!debugger.is_travelling() && debugger.notice.as_ref().unwrap().starts_with("There is no breakpoint"));
    debugger.toggle_breakpoint(Breakpoint::Tick(2));
    debugger.run_back();
    debugger.advance(Duration::ZERO, || true);
    assert!(debugger.is_travelling());
    debugger.toggle();
    assert_eq!((debugger.is_travelling(), debugger.battle().ticks(), debugger.notice), (false, 300, None));
}

#[test]
fn a_write_breakpoint_says_who_tried_and_why_it_failed() {
    let mut debugger = duel(["nop -> E | move (1,1) &(55,50) -> E | jmp ^(-1,0)", "prot ^(5,0) -> E | jmp ^(0,0)"]);
    debugger.toggle_breakpoint(Breakpoint::Write(Point::new(55, 50)));
    let mut notices = std::collections::BTreeSet::new();
    for seed in 0..8 {
        debugger.load(Bout { seed, ..debugger.bout().clone() }).unwrap();
        for _ in 0..2 {
            play_until_stopped(&mut debugger);
            notices.insert(debugger.notice.clone().unwrap());
        }
    }
    let ends = [
        "tried to write (55,50), but its shield stopped that and went off",
        "tried to write (55,50), but lost the dice against B",
        "wrote a cell on (55,50)",
    ];
    assert_eq!(Vec::from_iter(notices), ends.map(|end| format!("Breakpoint: A's thread on (1,0) {end}.")));
}

#[test]
fn threads_are_listed_in_the_order_in_which_they_then_run() {
    let mut battle = showcase(4000).battle().clone();
    battle.run_ticks(60);
    for _ in 0..40 {
        (0..7).for_each(|_| battle.step_instruction(&mut ()));
        let listed = running_order(&battle);
        let mut future = battle.clone();
        let mut ran = Vec::new();
        for _ in 0..2 {
            future.step_tick(&mut |event| {
                if let Event::Run { warrior, at, tick, .. } = event {
                    ran.push(Thread { warrior, at, tick });
                }
            });
        }
        ran.retain(|thread| thread.tick == battle.ticks() + 1 || listed.contains(thread));
        assert_eq!(listed, ran);
        assert_eq!(listed.len() as u32, battle.warriors().map(|status| status.threads).sum::<u32>());
    }
}

#[test]
fn source_and_watches_follow_a_thread_into_a_copy_and_watches_outlast_an_edit() {
    let mover =
        "move ^(body) &(30,30) -> E | move ^(n) &(31,30) -> E | jmp &(30,30)\nbody: add (1,0) ^(n) -> E | n: nop -> W";
    let mut debugger = duel([mover, SITTER]);
    debugger.watches = debugger.labels().collect();
    assert_eq!(debugger.watches.iter().map(|watch| &watch.label).collect::<Vec<_>>(), ["body", "n"]);
    debugger.select(Point::new(0, 0));
    (0..6).for_each(|_| settle(&mut debugger, |debugger| debugger.step(Stride::Tick)));
    let read =
        |debugger: &Debugger| debugger.read(debugger.watches.last().unwrap()).map(|(at, cell)| format!("{at} {cell}"));
    assert_eq!(debugger.source_cell(), Some(Lineage { warrior: 0, place: Point::new(1, 1) }));
    assert_eq!(read(&debugger).unwrap(), "(31,30) nop (2,0) -> W");
    debugger.deselect();
    assert_eq!(read(&debugger).unwrap(), "(1,1) nop (0,0) -> W");
    debugger.load(duel(["jmp ^(0,0) | . | N: data (4,4)", SITTER]).bout().clone()).unwrap();
    assert_eq!((debugger.watches.len(), read(&debugger).unwrap().as_str()), (1, "(2,0) data (4,4)"));
}
