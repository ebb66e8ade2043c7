use std::path::Path;

use corelife_vm::{Settings, Size, Target};

use super::*;
use corelife_warriors::{Entrant, Source};

const IMP: &str = "move ^(0,0) ^(1,0) -> E";
const SITTER: &str = "jmp ^(0,0)";

fn showcase(tick_limit: u32) -> Arena {
    let mut settings = Settings::default();
    settings.tick_limit = tick_limit;
    Arena::new(Bout { entrants: corelife_warriors::showcase(), settings, seed: 7 }).unwrap()
}

/// Warriors A and B, at (0,0) and (50,50), with no wild Life.
fn duel(sources: [&str; 2]) -> Arena {
    let entrant = |(name, text): (&str, &str)| Source::decode(Path::new(name), text.as_bytes()).into_entrant().unwrap();
    let mut settings = Settings::default();
    (settings.origins, settings.wild_patterns) = (vec![Point::new(0, 0), Point::new(50, 50)], 0);
    Arena::new(Bout { entrants: ["A", "B"].into_iter().zip(sources).map(entrant).collect(), settings, seed: 1 })
        .unwrap()
}

fn wait(arena: &mut Arena, seconds: u64) {
    arena.advance(Duration::from_secs(seconds), || false);
}

fn settle(arena: &mut Arena, action: impl FnOnce(&mut Arena)) {
    action(arena);
    arena.travel(|| false);
}

fn play_until_stopped(arena: &mut Arena) {
    arena.pacer.set_running(true);
    wait(arena, 1000);
}

#[test]
fn it_runs_at_the_speed_shown_until_paused() {
    let mut arena = showcase(4000);
    wait(&mut arena, 1);
    assert_eq!((arena.pacer.speed().label, arena.battle().ticks()), ("60 ticks/s", 60));
    let before = arena.battle().instructions();
    arena.pacer.set_notch(0);
    wait(&mut arena, 3);
    assert_eq!(arena.battle().instructions(), before + 3);
    arena.toggle();
    wait(&mut arena, 3);
    assert_eq!(arena.battle().instructions(), before + 3);
    assert!(!arena.is_moving(), "the marks have faded");
}

#[test]
fn watching_at_any_speeds_gives_the_result_of_fighting_unwatched() {
    let mut arena = showcase(4000);
    for notch in 0..SPEEDS.len() {
        arena.pacer.set_notch(notch);
        wait(&mut arena, 1);
    }
    assert_eq!(arena.battle().outcome(), Some(arena.bout().start().unwrap().run()));
    settle(&mut arena, Arena::toggle);
    assert!(arena.is_playing() && arena.battle().ticks() == 0, "play after the end starts again");
}

#[test]
fn steps_land_on_boundaries_in_both_directions() {
    let mut arena = duel([IMP, IMP]);
    let mut go = |action: fn(&mut Arena, Stride), stride| {
        settle(&mut arena, |arena| action(arena, stride));
        assert!(!arena.is_playing());
        arena.battle().instructions()
    };
    let (forwards, back) = (Arena::step, Arena::step_back);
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
        (settings.life_period, settings.tick_limit) = (random.u16(1..12), 700);
        let entrants: Vec<Entrant> =
            (0..random.usize(1..6)).map(|_| random.choice(&built_ins).unwrap().clone()).collect();
        let bout = Bout { entrants, settings, seed: random.u64(..) };
        let mut arena = Arena::new(bout.clone()).unwrap();
        let mut visited = Vec::new();
        for _ in 0..12 {
            let stride = random.choice([Stride::Instruction, Stride::Tick, Stride::Generation]).unwrap();
            settle(&mut arena, |arena| match random.u8(..4) {
                0 => arena.step(stride),
                1 => arena.step_back(stride),
                2 => arena.select_next_thread(),
                _ => arena.seek(Goal::Tick(random.u32(..720))),
            });
            visited.push(arena.moment().clone());
        }
        visited.sort_by_key(|moment| moment.battle().instructions());
        let mut straight = Moment::new(bout.start().unwrap());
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
    (bout.settings.tick_limit, bout.settings.life_period) = (u32::MAX, 1);
    let mut arena = Arena::new(bout).unwrap();
    settle(&mut arena, |arena| arena.seek(Goal::Tick(30_000)));
    assert_eq!(arena.timeline.checkpoints(), 64);
    arena.step_back(Stride::Tick);
    assert!(arena.battle().ticks() > 29_800, "the replay starts at tick {}", arena.battle().ticks());
}

#[test]
fn a_far_seek_is_spread_over_frames() {
    let mut arena = showcase(4000);
    arena.seek(Goal::Tick(500));
    arena.advance(Duration::ZERO, || true);
    assert!(arena.is_moving() && arena.battle().ticks() < 500);
    wait(&mut arena, 0);
    assert_eq!(arena.battle().ticks(), 500);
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
        let mut arena = duel([source, SITTER]);
        arena.toggle_breakpoint(breakpoint);
        play_until_stopped(&mut arena);
        assert_eq!((arena.battle().ticks(), arena.is_playing()), (ticks, false), "{breakpoint:?}");
        assert!(arena.notice.is_some());
        let position = arena.battle().instructions();
        play_until_stopped(&mut arena);
        assert!(arena.battle().instructions() > position + 50, "{breakpoint:?} lets play go on");
    }
}

#[test]
fn a_selected_thread_is_followed_forwards_and_traced_back() {
    let mut arena = duel(["nop -> E | jmp ^(3,2)\n.\n. | . | . | . | nop -> S\n. | . | . | . | nop", SITTER]);
    arena.select(Point::new(0, 0));
    for (forwards, square) in [(true, (1, 0)), (true, (4, 2)), (true, (4, 3)), (false, (4, 2)), (false, (1, 0))] {
        settle(&mut arena, |arena| if forwards { arena.step(Stride::Tick) } else { arena.step_back(Stride::Tick) });
        assert_eq!(arena.thread().map(|thread| (thread.at.x, thread.at.y)), Some(square));
    }
    play_until_stopped(&mut arena);
    assert_eq!((arena.thread(), arena.square), (None, Some(Point::new(4, 3))));
}

#[test]
fn a_forecast_resolves_through_the_pointer_and_changes_nothing() {
    let mut arena = duel([SITTER, "move (0,0) @(^>p,p) -> E | p: nop (4,7) -> W"]);
    arena.select(Point::new(50, 50));
    let before = arena.moment().clone();
    let resolved = arena.forecast().unwrap().events.into_iter().find_map(|event| match event {
        Event::Resolved { operand: 1, pointer, target, .. } => Some((pointer, target)),
        _ => None,
    });
    assert_eq!(resolved, Some((Some(Point::new(51, 50)), Target::Square(Point::new(56, 57)))));
    assert!(*arena.moment() == before);
}

#[test]
fn a_copy_knows_its_source_and_its_writer() {
    let mut arena = duel([IMP, SITTER]);
    settle(&mut arena, |arena| arena.seek(Goal::Tick(40)));
    let past = arena.moment().past(Point::new(30, 0));
    assert_eq!(past.lineage, Some(Lineage { warrior: 0, place: Point::new(0, 0) }));
    let change = past.last_change.unwrap();
    assert_eq!((change.author, change.tick), (Author::Thread { warrior: 0, from: Point::new(29, 0) }, 30));
}

fn autopsy(sources: [&str; 2]) -> Arena {
    let mut arena = duel(sources);
    play_until_stopped(&mut arena);
    settle(&mut arena, |arena| arena.explain_exit(1));
    arena
}

#[test]
fn an_autopsy_goes_to_the_first_bomb_that_spoiled_the_fatal_square() {
    let runner = format!("{} jmp &(0,0)", "nop -> E | ".repeat(11));
    let arena = autopsy(["move (1,1) &(61,50) -> E | jmp &(0,0)", &runner]);
    let (notice, square) = (arena.notice.as_deref().unwrap(), Point::new(61, 50));
    assert!(
        notice.starts_with("B's last thread ran data on (61,50)") && notice.contains("A's thread on (0,0)"),
        "{notice}"
    );
    assert_eq!((arena.square, arena.battle().field().is_code(square)), (Some(square), false));
    let mut arena = arena;
    settle(&mut arena, |arena| arena.step_back(Stride::Instruction));
    assert!(arena.battle().field().is_code(square));
}

#[test]
fn an_autopsy_finds_a_birth_a_stray_thread_and_a_lack_of_land() {
    let arena = autopsy(["sow &(49,49) -> E | sow &(50,49) -> E | sow &(51,49) -> E | jmp ^(0,0)", SITTER]);
    assert!(arena.notice.unwrap().ends_with("a birth in A's colour, at tick 8."));

    let arena = autopsy([SITTER, "nop -> E | jmp ^(20,0)"]);
    assert_eq!(arena.thread().map(|thread| thread.at), Some(Point::new(71, 50)));
    assert!(arena.notice.unwrap().contains("never had a way on"));

    let mut bout = duel([SITTER, SITTER]).bout().clone();
    let swarm = ".repeat 12\n12 * split ^(0,0) -> NESW\n.end";
    bout.entrants[1] = Source::decode(Path::new("B"), swarm.as_bytes()).into_entrant().unwrap();
    bout.settings.thread_limit = 1000;
    let mut arena = Arena::new(bout).unwrap();
    play_until_stopped(&mut arena);
    settle(&mut arena, |arena| arena.explain_exit(1));
    assert!(arena.notice.unwrap().starts_with("B's net area ran out"));
}

#[test]
fn loading_keeps_the_breakpoints_that_still_fit_and_never_reuses_a_version() {
    let mut arena = duel([IMP, IMP]);
    arena.breakpoints =
        vec![Breakpoint::Run(Point::new(90, 0)), Breakpoint::Tick(5), Breakpoint::Death { warrior: Some(1) }];
    let (mut bout, version) = (arena.bout().clone(), arena.version());
    bout.entrants.pop();
    assert!(arena.load(bout.clone()).is_err() && arena.version() == version);
    (bout.settings.origins, bout.settings.size) = (Vec::new(), Size::new(32, 32));
    arena.load(bout).unwrap();
    assert!(arena.breakpoints == [Breakpoint::Tick(5)] && arena.version() != version);
}

#[test]
fn a_breakpoint_on_the_very_first_instruction_stops_a_reload_and_a_restart_once_each() {
    let mut arena = duel([IMP, SITTER]);
    let (_, start) = arena.battle().next_thread().unwrap();
    arena.toggle_breakpoint(Breakpoint::Run(start));
    arena.load(arena.bout().clone()).unwrap();
    for _ in 0..2 {
        wait(&mut arena, 1);
        assert_eq!((arena.battle().instructions(), arena.is_playing()), (0, false));
        arena.toggle();
        wait(&mut arena, 1);
        assert!(arena.battle().instructions() > 0, "playing on leaves the breakpoint");
        arena.pacer.set_running(true);
        settle(&mut arena, Arena::restart);
    }
}
