use std::path::Path;

use corelife_vm::{Settings, Size, Target};
use corelife_warriors::{Entrant, Source};

use super::*;

mod autopsy;
mod inspection;

const IMP: &str = "move ^(0,0) ^(1,0) -> E";
const SITTER: &str = "jmp ^(0,0)";

fn showcase(tick_limit: u32) -> Debugger {
    let mut settings = Settings::default();
    settings.tick_limit = tick_limit;
    Debugger::new(Bout { entrants: corelife_warriors::showcase(), settings, seed: 7 }).unwrap()
}

/// Warriors A and B, at (0,0) and (50,50), with no wild Life.
fn duel(sources: [&str; 2]) -> Debugger {
    let entrant = |(name, text): (&str, &str)| Source::decode(Path::new(name), text.as_bytes()).into_entrant().unwrap();
    let mut settings = Settings::default();
    settings.origins = vec![Point::new(0, 0), Point::new(50, 50)];
    settings.wild_patterns = 0;
    Debugger::new(Bout { entrants: ["A", "B"].into_iter().zip(sources).map(entrant).collect(), settings, seed: 1 })
        .unwrap()
}

fn wait(debugger: &mut Debugger, seconds: u64) {
    debugger.advance(Duration::from_secs(seconds), || false);
}

fn settle(debugger: &mut Debugger, action: impl FnOnce(&mut Debugger)) {
    action(debugger);
    debugger.continue_seek(|| false);
}

fn play_until_stopped(debugger: &mut Debugger) {
    debugger.pacer.set_running(true);
    wait(debugger, 1000);
}

#[test]
fn it_runs_at_the_speed_shown_until_paused() {
    let mut debugger = showcase(4000);
    wait(&mut debugger, 1);
    assert_eq!((debugger.pacer.speed().label, debugger.battle().ticks()), ("60 ticks/s", 60));
    let before = debugger.battle().instructions();
    debugger.pacer.set_notch(0);
    wait(&mut debugger, 3);
    assert_eq!(debugger.battle().instructions(), before + 3);
    debugger.toggle();
    wait(&mut debugger, 3);
    assert_eq!(debugger.battle().instructions(), before + 3);
    assert!(!debugger.is_moving(), "the marks have faded");
}

#[test]
fn watching_at_any_speeds_gives_the_result_of_fighting_unwatched() {
    let mut debugger = showcase(4000);
    for notch in 0..SPEEDS.len() {
        debugger.pacer.set_notch(notch);
        wait(&mut debugger, 1);
    }
    assert_eq!(debugger.battle().outcome(), Some(debugger.bout().start().unwrap().run()));
    settle(&mut debugger, Debugger::toggle);
    assert!(debugger.is_playing() && debugger.battle().ticks() == 0, "play after the end starts again");
}

#[test]
fn steps_land_on_boundaries_in_both_directions() {
    let mut debugger = duel([IMP, IMP]);
    let mut go = |action: fn(&mut Debugger, Stride), stride| {
        settle(&mut debugger, |debugger| action(debugger, stride));
        assert!(!debugger.is_playing());
        debugger.battle().instructions()
    };
    let forwards = Debugger::step;
    let back = Debugger::step_back;
    assert_eq!(go(back, Stride::Instruction), 0);
    assert_eq!(go(forwards, Stride::Instruction), 1);
    assert_eq!(go(forwards, Stride::Tick), 2);
    assert_eq!(go(forwards, Stride::Generation), 16);
    assert_eq!(go(forwards, Stride::Generation), 32);
    assert_eq!(go(back, Stride::Instruction), 31);
    assert_eq!(go(back, Stride::Tick), 30);
    assert_eq!(go(back, Stride::Tick), 28);
    assert_eq!(go(back, Stride::Generation), 16);
    assert_eq!(go(back, Stride::Generation), 0);
}

#[test]
fn any_wandering_through_random_battles_gives_the_state_of_never_having_stepped_back() {
    let mut random = fastrand::Rng::with_seed(1993);
    let built_ins = corelife_warriors::built_ins();
    for _ in 0..12 {
        let mut settings = Settings::default();
        settings.size = Size::new(random.u16(64..90), random.u16(64..90));
        settings.life_period = random.u16(1..12);
        settings.tick_limit = 700;
        let entrants: Vec<Entrant> =
            (0..random.usize(1..6)).map(|_| random.choice(&built_ins).unwrap().clone()).collect();
        let bout = Bout { entrants, settings, seed: random.u64(..) };
        let mut debugger = Debugger::new(bout.clone()).unwrap();
        let mut visited = Vec::new();
        for _ in 0..12 {
            let stride = random.choice([Stride::Instruction, Stride::Tick, Stride::Generation]).unwrap();
            settle(&mut debugger, |debugger| match random.u8(..4) {
                0 => debugger.step(stride),
                1 => debugger.step_back(stride),
                2 => debugger.select_next_thread(),
                _ => debugger.seek(Goal::Tick(random.u32(..720))),
            });
            visited.push(debugger.moment().clone());
        }
        visited.sort_by_key(|moment| moment.battle().instructions());
        let mut straight = Moment::new(bout.start().unwrap(), &Lifetimes::of_each(&bout));
        for moment in visited {
            while straight.battle().instructions() < moment.battle().instructions() {
                straight.step(|_| {});
            }
            assert!(moment == straight, "seed {} differs at {}", bout.seed, moment.battle().instructions());
        }
    }
}

#[test]
fn a_long_battle_keeps_few_checkpoints_and_one_is_always_near() {
    let mut bout = duel([SITTER, SITTER]).bout().clone();
    bout.settings.tick_limit = u32::MAX;
    bout.settings.life_period = 1;
    let mut debugger = Debugger::new(bout).unwrap();
    settle(&mut debugger, |debugger| debugger.seek(Goal::Tick(30_000)));
    assert_eq!(debugger.timeline.checkpoints(), 64);
    debugger.step_back(Stride::Tick);
    assert!(debugger.battle().ticks() > 29_800, "the replay starts at tick {}", debugger.battle().ticks());
}

#[test]
fn a_far_seek_is_spread_over_frames() {
    let mut debugger = showcase(4000);
    debugger.seek(Goal::Tick(500));
    debugger.advance(Duration::ZERO, || true);
    assert!(debugger.is_moving() && debugger.battle().ticks() < 500);
    wait(&mut debugger, 0);
    assert_eq!(debugger.battle().ticks(), 500);
}

#[test]
fn each_kind_of_breakpoint_stops_where_it_says() {
    let threshold = |measure, above, level| Breakpoint::Threshold { warrior: Some(0), measure, above, level };
    let forker = "nop -> E | nop -> E | nop -> ES | jmp ^(0,0)\n. | . | nop -> S";
    for (source, breakpoint, ticks) in [
        (IMP, Breakpoint::Run(Point::new(20, 0)), 20),
        (IMP, Breakpoint::Write(Point::new(21, 0)), 20),
        (IMP, Breakpoint::Tick(33), 33),
        (IMP, threshold(Measure::Area, true, 150), 18),
        (forker, threshold(Measure::Threads, true, 1), 3),
        (forker, threshold(Measure::Threads, false, 2), 5),
        (forker, Breakpoint::Death { warrior: None }, 4),
    ] {
        let mut debugger = duel([source, SITTER]);
        debugger.toggle_breakpoint(breakpoint);
        play_until_stopped(&mut debugger);
        assert_eq!((debugger.battle().ticks(), debugger.is_playing()), (ticks, false), "{breakpoint:?}");
        assert!(debugger.notice.is_some());
        let position = debugger.battle().instructions();
        play_until_stopped(&mut debugger);
        assert!(debugger.battle().instructions() > position + 50, "{breakpoint:?} lets play go on");
    }
}

#[test]
fn a_selected_thread_is_followed_forwards_and_traced_back() {
    let mut debugger = duel(["nop -> E | jmp ^(3,2)\n.\n. | . | . | . | nop -> S\n. | . | . | . | nop", SITTER]);
    debugger.select(Point::new(0, 0));
    for (forwards, square) in [(true, (1, 0)), (true, (4, 2)), (true, (4, 3)), (false, (4, 2)), (false, (1, 0))] {
        settle(
            &mut debugger,
            |debugger| if forwards { debugger.step(Stride::Tick) } else { debugger.step_back(Stride::Tick) },
        );
        assert_eq!(debugger.thread().map(|thread| (thread.at.x, thread.at.y)), Some(square));
    }
    play_until_stopped(&mut debugger);
    assert_eq!((debugger.thread(), debugger.square), (None, Some(Point::new(4, 3))));
}

#[test]
fn a_forecast_resolves_through_the_pointer_and_changes_nothing() {
    let mut debugger = duel([SITTER, "move (0,0) @(^>p,p) -> E | p: nop (4,7) -> W"]);
    debugger.select(Point::new(50, 50));
    let before = debugger.moment().clone();
    let resolved = debugger.forecast().unwrap().events.into_iter().find_map(|event| match event {
        Event::Resolved { operand: 1, pointer, target, .. } => Some((pointer, target)),
        _ => None,
    });
    assert_eq!(resolved, Some((Some(Point::new(51, 50)), Target::Square(Point::new(56, 57)))));
    assert!(*debugger.moment() == before);
}

#[test]
fn a_copy_knows_its_source_and_its_writer() {
    let mut debugger = duel([IMP, SITTER]);
    settle(&mut debugger, |debugger| debugger.seek(Goal::Tick(40)));
    let past = debugger.moment().past(Point::new(30, 0));
    assert_eq!(past.lineage, Some(Lineage { warrior: 0, place: Point::new(0, 0) }));
    let change = past.last_change.unwrap();
    assert_eq!((change.author, change.tick), (Author::Thread { warrior: 0, from: Point::new(29, 0) }, 30));
}

fn autopsy(sources: [&str; 2]) -> Debugger {
    let mut debugger = duel(sources);
    play_until_stopped(&mut debugger);
    settle(&mut debugger, |debugger| debugger.explain_exit(1));
    debugger
}

#[test]
fn an_autopsy_goes_to_the_first_bomb_that_spoiled_the_fatal_square() {
    let runner = format!("{} jmp &(0,0)", "nop -> E | ".repeat(11));
    let debugger = autopsy(["move (1,1) &(61,50) -> E | jmp &(0,0)", &runner]);
    let notice = debugger.notice.as_deref().unwrap();
    let square = Point::new(61, 50);
    assert!(
        notice.starts_with("B's last thread ran data on (61,50)") && notice.contains("A's thread on (0,0)"),
        "{notice}"
    );
    assert_eq!((debugger.square, debugger.battle().field().is_code(square)), (Some(square), false));
    let mut debugger = debugger;
    settle(&mut debugger, |debugger| debugger.step_back(Stride::Instruction));
    assert!(debugger.battle().field().is_code(square));
}

#[test]
fn an_autopsy_finds_a_birth_a_stray_thread_and_a_lack_of_land() {
    let debugger = autopsy(["sow &(49,49) -> E | sow &(50,49) -> E | sow &(51,49) -> E | jmp ^(0,0)", SITTER]);
    assert!(debugger.notice.unwrap().ends_with("a birth in A's colour, at tick 8."));

    let debugger = autopsy([SITTER, "nop -> E | jmp ^(20,0)"]);
    assert_eq!(debugger.thread().map(|thread| thread.at), Some(Point::new(71, 50)));
    assert!(debugger.notice.unwrap().contains("never had a way on"));

    let mut bout = duel([SITTER, SITTER]).bout().clone();
    let swarm = ".repeat 12\n12 * split ^(0,0) -> NESW\n.end";
    bout.entrants[1] = Source::decode(Path::new("B"), swarm.as_bytes()).into_entrant().unwrap();
    bout.settings.thread_limit = 1000;
    let mut debugger = Debugger::new(bout).unwrap();
    play_until_stopped(&mut debugger);
    settle(&mut debugger, |debugger| debugger.explain_exit(1));
    assert!(debugger.notice.unwrap().starts_with("B's net area ran out"));
}

#[test]
fn loading_keeps_the_breakpoints_that_still_fit_and_never_reuses_a_version() {
    let mut debugger = duel([IMP, IMP]);
    debugger.breakpoints =
        vec![Breakpoint::Run(Point::new(90, 0)), Breakpoint::Tick(5), Breakpoint::Death { warrior: Some(1) }];
    let mut bout = debugger.bout().clone();
    let version = debugger.version();
    bout.entrants.pop();
    assert!(debugger.load(bout.clone()).is_err() && debugger.version() == version);
    bout.settings.origins = Vec::new();
    bout.settings.size = Size::new(32, 32);
    debugger.load(bout).unwrap();
    assert!(debugger.breakpoints == [Breakpoint::Tick(5)] && debugger.version() != version);
}

#[test]
fn a_breakpoint_on_the_very_first_instruction_stops_a_reload_and_a_restart_once_each() {
    let mut debugger = duel([IMP, SITTER]);
    let (_, start) = debugger.battle().next_thread().unwrap();
    debugger.toggle_breakpoint(Breakpoint::Run(start));
    debugger.load(debugger.bout().clone()).unwrap();
    for _ in 0..2 {
        wait(&mut debugger, 1);
        assert_eq!((debugger.battle().instructions(), debugger.is_playing()), (0, false));
        debugger.toggle();
        wait(&mut debugger, 1);
        assert!(debugger.battle().instructions() > 0, "playing on leaves the breakpoint");
        debugger.pacer.set_running(true);
        settle(&mut debugger, Debugger::restart);
    }
}

#[test]
fn flat_out_runs_ahead_and_the_past_is_worked_out_when_it_is_needed() {
    let sources = ["move (1,1) &(61,50) -> E | jmp &(0,0)", &format!("{} jmp &(0,0)", "nop -> E | ".repeat(11))];
    let watched = autopsy(sources);
    let mut debugger = duel(sources);
    debugger.pacer.set_notch(SPEEDS.len());
    wait(&mut debugger, 1);
    assert!(debugger.battle().is_over() && debugger.past(Point::new(0, 0)).is_none() && debugger.is_moving());
    debugger.explain_exit(1);
    (0..2).for_each(|_| wait(&mut debugger, 0));
    assert!(debugger.moment() == watched.moment() && debugger.notice == watched.notice);
}

#[test]
fn a_battle_that_ran_ahead_is_stepped_both_ways_and_heeds_breakpoints() {
    let mut debugger = showcase(4000);
    debugger.pacer.set_notch(SPEEDS.len());
    let mut runs = 0..100;
    debugger.advance(Duration::from_secs(1), || runs.next().is_none());
    debugger.toggle_breakpoint(Breakpoint::Tick(200));
    wait(&mut debugger, 1);
    settle(&mut debugger, |debugger| debugger.step(Stride::Tick));
    assert_eq!((debugger.battle().ticks(), debugger.past(Point::new(0, 0))), (201, None));
    settle(&mut debugger, |debugger| debugger.step_back(Stride::Tick));
    let mut watched = showcase(4000);
    settle(&mut watched, |debugger| debugger.seek(Goal::Tick(200)));
    assert!(debugger.battle() == watched.battle() && debugger.moment() == watched.moment());
}
