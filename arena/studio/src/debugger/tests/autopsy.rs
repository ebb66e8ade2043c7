//! In each of these, A at (0,0) does something to B at (50,50).

use corelife_vm::WriteOutcome;

use super::*;

/// Plays a duel on the first seed on which all of A's writes win the dice, and B goes out within 200 ticks.
fn examined(attacker: &str, victim: &str) -> Debugger {
    let mut bout = duel([attacker, victim]).bout().clone();
    bout.settings.tick_limit = 200;
    let goes_to_plan = |seed: &u64| {
        let mut has_lost_dice = false;
        let outcome = Bout { seed: *seed, ..bout.clone() }.start().unwrap().run_observed(&mut |event| {
            has_lost_dice |= matches!(event, Event::Write { warrior: 0, outcome: WriteOutcome::LostDice(_), .. });
        });
        !has_lost_dice && outcome.warriors[1].exit.is_some()
    };
    let seed = (0..200).find(goes_to_plan).expect("B goes out");
    let mut debugger = Debugger::new(Bout { seed, ..bout }).unwrap();
    play_until_stopped(&mut debugger);
    settle(&mut debugger, |debugger| debugger.explain_exit(1));
    debugger
}

/// A waits for two ticks, runs these cells once each, and sits.
fn once(cells: &[&str]) -> String {
    format!("nop -> E | nop -> E | {} -> E | jmp ^(0,0)", cells.join(" -> E | "))
}

#[track_caller]
fn assert_chain(debugger: &Debugger, cause: Cause, sentences: &[&str]) {
    let autopsy = debugger.autopsy.as_ref().unwrap();
    let told: Vec<_> = autopsy.chain.iter().map(|clue| clue.sentence.as_str()).collect();
    assert_eq!((autopsy.cause, &told[..]), (cause, sentences));
}

const LOOP: &str = "left: nop -> E | right: nop -> W";

#[test]
fn it_names_who_broke_the_shield_and_each_clue_goes_to_its_moment() {
    let victim = "prot ^(2,0) -> E | left: nop -> E | right: nop -> W";
    let mut debugger = examined(&once(&["add (1,1) &(52,50)", "move (0,0) &(52,50)"]), victim);
    assert_chain(
        &debugger,
        Cause::Bombed,
        &[
            "B's last thread ran data on (52,50), which had been `right` on line 1, at tick 5.",
            "That was the work of A's thread on (3,0), at tick 4.",
            "The shield on (52,50) had been broken by A's thread on (2,0), at tick 3.",
        ],
    );
    let square = Point::new(52, 50);
    settle(&mut debugger, |debugger| debugger.visit_clue(2));
    assert!(debugger.battle().field().is_code(square) && !debugger.battle().field().is_shielded(square));
    settle(&mut debugger, |debugger| debugger.step_back(Stride::Instruction));
    assert!(debugger.battle().field().is_shielded(square));
    settle(&mut debugger, |debugger| debugger.visit_clue(0));
    assert_eq!(debugger.thread(), Some(Thread { warrior: 1, at: square, tick: 5 }));
}

#[test]
fn a_birth_that_broke_the_shield_is_named() {
    let blinker = "sow &(51,49) -> E | sow &(50,49) -> E | sow &(52,49) -> E | jmp ^(0,0)";
    let autopsy = examined(blinker, "prot ^(1,0) -> E | jmp ^(0,0)").autopsy.unwrap();
    assert_eq!(autopsy.cause, Cause::Birth);
    assert_eq!(autopsy.chain[2].sentence, "The shield on (51,50) had been broken by a birth in A's colour, at tick 8.");
}

#[test]
fn a_turned_flow_and_a_planted_jump_are_the_enemys_doing() {
    let attacker = format!("{}\nturn: nop -> S | trap: jmp ^(30,30)", once(&["move &(turn) &(50,50)"]));
    assert_chain(
        &examined(&attacker, LOOP),
        Cause::Redirected,
        &[
            "B's last thread ran data on (50,51) at tick 4.",
            "B's thread had been led astray: it ran the wrong code, on (50,50) at tick 3.",
            "At tick 3, A's thread on (2,0) changed the flow of (50,50) from E to S.",
        ],
    );
    let debugger = examined(&attacker.replace("&(turn)", "&(trap)"), LOOP);
    assert!(debugger.notice.as_ref().unwrap().ends_with("wrote `jmp` over the `nop` on (50,50)."));
    assert_eq!((debugger.autopsy.unwrap().cause, debugger.square), (Cause::Redirected, Some(Point::new(50, 50))));
}

#[test]
fn a_captured_thread_is_traced_to_the_trap_however_long_it_is_held() {
    let pit = "pit: nop -> E | sub (1,0) ^(n) -> E | jmpxn ^(pit) ^(n) -> S | n: data (20,0)";
    let attacker = format!("{}\ntrap: jmp ^(-50,-48)\n{pit}", once(&["move &(trap) &(50,50)"]));
    let debugger = examined(&attacker, LOOP);
    assert_eq!(debugger.autopsy.as_ref().unwrap().cause, Cause::Redirected);
    assert!(debugger.timeline().last_tick().unwrap() > 60);
}

#[test]
fn a_bomb_of_its_own_through_a_changed_pointer_is_the_enemys_doing() {
    let victim = "move (0,0) @(^p) -> E | back: nop -> W | p: data (30,30)";
    let attacker = once(&["move (-1,0) &(52,50)"]);
    assert_chain(
        &examined(&attacker, victim),
        Cause::ChangedValue,
        &[
            "B's last thread ran data on (51,50), which had been `back` on line 1, at tick 4.",
            "That was the work of B's thread on (50,50), at tick 3.",
            "The thread that wrote it used a changed pointer, on (50,50) at tick 3.",
            "At tick 3, A's thread on (2,0) changed the value of (52,50) from (30,30) to (-1,0).",
        ],
    );
}

#[test]
fn damage_that_was_mended_or_did_no_harm_leaves_it_its_own_doing() {
    let attacker = once(&["move (7,7) &(50,51)"]);
    let mended = "5 * nop -> E | move (5,0) &(p) -> E | move (0,0) &(&p) -> W\np: data";
    let unused = "5 * nop -> E | jmp ^(30,30)\np: data";
    for victim in [mended, unused] {
        assert_eq!(examined(&attacker, victim).autopsy.unwrap().cause, Cause::OwnDoing, "{victim}");
    }
    let long_after = "top: nop -> E | nop -> E | nop -> E | nop -> E | loop: sub (1,0) ^(n) -> E \
        | jmpxn ^(loop) ^(n) -> S | n: data (20,0)";
    let harmless = "move &(0,1) &(52,50) -> E | jmp ^(0,0)\nreap ^(0,0) -> E";
    assert_eq!(examined(harmless, long_after).autopsy.unwrap().cause, Cause::OwnDoing);
}

#[test]
fn a_copy_of_a_bombed_cell_counts_as_bombed() {
    let victim = "4 * nop -> E | move ^(body) ^(20,20) -> E | jmp ^(19,20)\nbody: jmp ^(0,0)";
    assert_chain(
        &examined(&once(&["move (0,0) &(50,51)"]), victim),
        Cause::Bombed,
        &[
            "B's last thread ran data on (74,70) at tick 7.",
            "That was a faulty copy, made by B's thread on (54,50), at tick 5.",
            "At tick 3, A's thread on (2,0) wrote `data` over the `jmp` on (50,51).",
        ],
    );
}

#[test]
fn an_imp_that_is_stopped_by_a_shield_is_told_whose_it_was() {
    assert_chain(
        &examined(&once(&["prot &(70,50)"]), IMP),
        Cause::BlockedWrite,
        &[
            "B's last thread ran data on (70,50) at tick 21.",
            "At tick 20, B's thread on (69,50) failed to write code on (70,50): A's shield stopped it.",
        ],
    );
    let own_shield = format!("prot ^(2,0) -> E | {IMP}");
    assert_eq!(examined(SITTER, &own_shield).autopsy.unwrap().cause, Cause::OwnDoing);
}

#[test]
fn a_conditional_jump_with_no_flow_can_be_bombed() {
    let autopsy = examined(&once(&["move (0,0) &(50,50)"]), "jmpxz ^(0,0) (0,0)").autopsy.unwrap();
    assert_eq!(autopsy.cause, Cause::Bombed);
}

#[test]
fn threads_that_are_meant_to_end_do_not_hide_the_bomb_on_the_loop_that_made_them() {
    let victim = "maker: split ^(0,0) -> E | 6 * nop -> E | nop";
    let autopsy = examined(&once(&["move (0,0) &(50,50)"]), victim).autopsy.unwrap();
    assert_eq!((autopsy.cause, autopsy.cell.unwrap().label.unwrap().as_str()), (Cause::Bombed, "maker"));
}

#[test]
fn every_clue_of_every_built_in_leads_to_its_square_and_thread() {
    let built_ins = corelife_warriors::built_ins();
    let mut clues = 0;
    let mut random = fastrand::Rng::with_seed(13);
    for seed in 0..40 {
        let mut settings = Settings::default();
        settings.size = Size::new(48, 48);
        settings.tick_limit = 400;
        let entrants = (0..2).map(|_| random.choice(&built_ins).unwrap().clone()).collect();
        let mut debugger = Debugger::new(Bout { entrants, settings, seed }).unwrap();
        play_until_stopped(&mut debugger);
        let Some(loser) = crate::battle::bout::last_out(debugger.battle().warriors()) else { continue };
        debugger.explain_exit(loser);
        for (index, clue) in debugger.autopsy.clone().unwrap().chain.into_iter().enumerate() {
            settle(&mut debugger, |debugger| debugger.visit_clue(index));
            assert_eq!((debugger.square, debugger.thread()), (Some(clue.square), clue.thread), "{clue:?}");
            clues += 1;
        }
    }
    assert!(clues > 20, "{clues}");
}

#[test]
fn a_harm_is_blamed_however_long_the_warrior_takes_to_die_of_it() {
    // Each thread that `maker` sends runs along four rows, and ends.
    let victim = "maker: split ^(0,0) -> E | 10 * nop -> E | nop -> S\nnop -> S | 11 * nop -> W\n11 * nop -> E | nop -> S\nnop | 11 * nop -> W";
    for (blow, cause) in [("move (0,0) &(50,50)", Cause::Bombed), ("move &(0,0) &(50,50)", Cause::Redirected)] {
        let debugger = examined(&once(&[blow]), victim);
        assert!(debugger.timeline().last_tick().unwrap() > 45);
        assert_eq!(debugger.autopsy.unwrap().cause, cause, "{blow}");
    }
}

#[test]
fn the_loss_of_a_thread_that_was_meant_to_end_is_not_blamed() {
    let victim = "split ^(loop) -> E | 4 * nop -> E | nop\nloop: sub (1,0) ^(n) -> E | jmpxn ^(loop) ^(n) -> E | nop | n: data (9,0)";
    assert_eq!(examined(&once(&["move (0,0) &(54,50)"]), victim).autopsy.unwrap().cause, Cause::OwnDoing);
}
