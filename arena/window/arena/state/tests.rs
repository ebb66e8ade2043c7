use corelife_vm::Settings;

use super::*;
use crate::roster::Entrant;

fn arena(tick_limit: u32) -> Arena {
    let mut settings = Settings::default();
    settings.tick_limit = tick_limit;
    let entrants = ["imp", "dwarf"].map(|name| Entrant::built_in(name).unwrap()).into();
    Arena::new(Bout { entrants, settings, seed: 7 }).unwrap()
}

fn wait(arena: &mut Arena, seconds: u64) {
    arena.advance(Duration::from_secs(seconds), || false);
}

#[test]
fn it_runs_at_the_speed_shown_until_paused() {
    let mut arena = arena(4000);
    wait(&mut arena, 1);
    assert_eq!((arena.pacer.speed().label, arena.battle().ticks()), ("60 ticks/s", 60));
    let before = arena.battle().instructions();
    arena.pacer.set_notch(0);
    wait(&mut arena, 3);
    assert_eq!(arena.battle().instructions(), before + 3);
    arena.toggle().unwrap();
    wait(&mut arena, 3);
    assert_eq!(arena.battle().instructions(), before + 3);
}

#[test]
fn a_step_pauses_and_a_tick_finishes_the_one_begun() {
    let mut arena = arena(4000);
    arena.step(Stride::Instruction);
    assert!(!arena.is_playing() && arena.battle().is_mid_tick());
    arena.step(Stride::Tick);
    assert_eq!((arena.battle().ticks(), arena.battle().is_mid_tick()), (1, false));
}

#[test]
fn watching_at_any_speeds_gives_the_result_of_fighting_unwatched() {
    let mut arena = arena(4000);
    for notch in 0..SPEEDS.len() {
        arena.pacer.set_notch(notch);
        wait(&mut arena, 1);
    }
    assert_eq!(arena.battle().outcome(), Some(arena.bout().start().unwrap().run()));
    assert!(!arena.is_playing());
}

#[test]
fn a_restart_keeps_the_pause_and_never_reuses_a_version() {
    let mut arena = arena(4000);
    let (start, version) = (arena.battle().clone(), arena.version());
    arena.step(Stride::Tick);
    arena.restart(7).unwrap();
    assert!(*arena.battle() == start && arena.version() != version && !arena.is_playing());
    arena.restart(8).unwrap();
    assert!(arena.bout().seed == 8 && arena.battle().field() != start.field());
}

#[test]
fn play_after_the_end_starts_again() {
    let mut arena = arena(10);
    wait(&mut arena, 1);
    assert!(arena.battle().is_over());
    arena.toggle().unwrap();
    assert!(arena.is_playing() && arena.battle().ticks() == 0);
}
