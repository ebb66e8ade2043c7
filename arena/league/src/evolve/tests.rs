use corelife_vm::{Battle, Outcome, Point, Program, Settings, Size};

use super::archive::{Archive, Elite};
use super::breeder::Breeder;
use super::changes::changes;
use super::genome::{Genome, Place};
use super::idle::IdleTest;
use super::listing::Listing;
use super::solo_run::SoloRun;
use super::source::{folded_source, labelled_source};
use crate::Workers;
use crate::search::{Chance, Evidence, Marks};

fn program(source: &str) -> Program {
    corelife_assembler::assemble(source, "test").warrior.unwrap_or_else(|| panic!("{source}")).program
}

fn pruned(program: &Program, settings: &Settings) -> Program {
    let mut genome = Genome::of(program);
    SoloRun::of(program, settings).prune(&mut genome);
    genome.program().unwrap()
}

fn outcome(pair: [&str; 2], tick_limit: u32) -> Outcome {
    let mut settings = Settings::default();
    settings.tick_limit = tick_limit;
    settings.life = false;
    Battle::new(&pair.map(program), &settings, 1).unwrap().run()
}

const IDLE: &str = "jmp ^(0,0)";

#[test]
fn operands_follow_the_cells_that_they_name() {
    let mut genome = Genome::of(&program("a: move ^(0,0) @(^>p,p) -> E | add (2,0) &(p) -> E | jmp ^(a) | p: data"));
    genome.rearrange(|at| if at.x == 3 { Place::new(0, 0) } else { at + Place::new(1, 1) });
    let moved = "p: data\n. | a: move ^(0,0) @(^>p,p) -> E | add (2,0) &(p) -> E | jmp ^(a)";
    assert_eq!(genome.program(), Some(program(moved)));
}

#[test]
fn children_are_mostly_legal_and_their_source_assembles_to_them() {
    let mut pool: Vec<_> = corelife_warriors::built_ins().into_iter().map(|entrant| entrant.warrior.program).collect();
    pool.push(program("move (9223372036854775807,0) ^(^9223372036854775807,1) -> E | jmp ^(-1,0)"));
    let founders = pool.len();
    let chance = &mut Chance::keyed(&[1]);
    for round in 0..600 {
        let [parent, mate] = [(); 2].map(|()| &pool[chance.below(pool.len())]);
        let mut breeder = Breeder { genome: Genome::of(parent), chance, settings: &Settings::default() };
        assert_eq!(breeder.genome.program().as_ref(), Some(parent));
        match round % 6 {
            0 => {
                breeder.genome = Genome::default();
                breeder.invent();
            }
            1 => breeder.cross(&Genome::of(mate)),
            _ => breeder.mutate(),
        }
        breeder.genome.settle();
        pool.extend(breeder.genome.program());
    }
    assert!(pool.len() - founders > 450, "only {} are legal", pool.len() - founders);
    for child in pool[..founders].iter().chain(pool[founders..].iter().step_by(5)) {
        for source in [labelled_source("child", "None.", child), folded_source("child", "None.", &[], child)] {
            assert!(source.contains(".strategy None."), "this is only the load form:\n{source}");
            assert_eq!(&program(&source), child);
        }
        assert_eq!(&Listing::try_from(String::from(Listing::new(child.clone()))).unwrap().program, child);
    }
}

#[test]
fn a_family_is_the_cells_that_differ_only_in_their_values() {
    let genome = Genome::of(&program("2 * move (COL,20) &(^>0,0) -> E | move (0,30) &(^0,>0) -> W | 2 * data (1,1)"));
    let families = [0, 2, 3].map(|x| Vec::from_iter(genome.family(Place::new(x, 0)).iter().map(|at| at.x)));
    assert_eq!(families, [vec![0, 1], vec![2], vec![3]]);
}

#[test]
fn sweepers_are_spaced_evenly_across_their_way_and_clear_of_the_plot() {
    for (aim, is_going_across) in [("&(^>0,0)", true), ("&(^0,<0)", false)] {
        for seed in 0..20 {
            let genome = Genome::of(&program(&format!("8 * move (0,0) {aim} -> *")));
            let mut breeder = Breeder { genome, chance: &mut Chance::keyed(&[seed]), settings: &Settings::default() };
            breeder.space_out(Place::default());
            let values = breeder.genome.genes.values().map(|gene| gene.action.links[0].operand);
            let mut lanes: Vec<_> = values.map(|value| if is_going_across { value.y } else { value.x }).collect();
            lanes.sort_unstable();
            assert!(lanes[0] >= 12 && lanes[7] < 100, "{lanes:?}");
            assert!(lanes.windows(2).all(|pair| (9..=11).contains(&(pair[1] - pair[0]))), "{lanes:?}");
        }
    }
}

#[test]
fn a_family_turns_as_one() {
    let genome = Genome::of(&program("3 * move (^>20,30+COL) @(^>p,p) -> * | p: data"));
    let mut breeder = Breeder { genome, chance: &mut Chance::keyed(&[1]), settings: &Settings::default() };
    breeder.turn_family();
    assert_eq!(breeder.genome.program(), Some(program("3 * move (^30+COL,>20) @(^p,>p) -> * | p: data")));
}

#[test]
fn pruning_removes_dead_cells_and_dead_ends_only() {
    let cluttered = "a: add (3,1) ^(p) -> ES | move ^(b) @(^p) -> W | sow ^(q) -> E\n. | p: data (0,20) | q: data (1,1) | b: data (7,7)";
    let tidy = "a: add (3,1) ^(p) -> E | move ^(b) @(^p) -> W\n. | p: data (0,20) | . | b: data (7,7)";
    assert_eq!(pruned(&program(cluttered), &Settings::default()), program(tidy));
}

#[test]
fn pruning_keeps_what_only_a_copy_or_a_victim_runs() {
    let imp = "move ^(0,0) ^(1,0) -> E";
    let trap = "move ^(fang) ^(30,0) -> E | jmp ^(-1,0) | fang: jmp ^(-27,0) | split ^(0,0)";
    for source in [imp, trap] {
        assert_eq!(pruned(&program(source), &Settings::default()), program(source));
    }
}

#[test]
fn the_whole_plot_counts_as_home_on_the_narrowest_field() {
    let mut settings = Settings::default();
    settings.size = Size::new(16, 16);
    let far = Program::new(program(IDLE).cells().map(|(_, cell)| (Point::new(11, 11), cell)), Point::new(11, 11));
    assert_eq!(SoloRun::of(&far.unwrap(), &settings).style.name(), "lone");
}

#[test]
fn styles_describe_behaviour() {
    let style = |source| SoloRun::of(&program(source), &Settings::default()).style.name();
    assert_eq!(style("move ^(0,0) ^(1,0) -> E"), "lone-bombs-roams");
    assert_eq!(style("prot ^(1,0) -> E | sow ^(40,40) -> W"), "lone-sows-shields");
    assert_eq!(style("split ^(0,0) -> E | nop -> E | nop -> E | nop"), "squad");
    assert!(!SoloRun::of(&program("nop -> E | nop"), &Settings::default()).survived);
}

#[test]
fn fitness_rises_from_a_quick_loss_to_a_win() {
    let slow_death = "a: jmpxn ^(a) (^<p,p) | p: data (90,0)";
    let fitness = [["nop", IDLE], [slow_death, IDLE], [IDLE, IDLE], [IDLE, "nop"]].map(|pair| {
        let mut marks = Marks::default();
        marks.count(&outcome(pair, 100), [0, 1], 100);
        marks.fitness()
    });
    assert!(fitness.is_sorted_by(|a, b| a < b), "{fitness:?}");
}

#[test]
fn the_archive_keeps_a_weak_style_and_distrusts_a_short_streak() {
    let win = outcome([IDLE, "nop"], 100);
    let loss = outcome(["nop", IDLE], 100);
    let elite = |source: &str, wins, losses| {
        let mut marks = Marks::default();
        for outcome in std::iter::repeat_n(&win, wins).chain(std::iter::repeat_n(&loss, losses)) {
            marks.count(outcome, [0, 1], 100);
        }
        let style = SoloRun::of(&program(source), &Settings::default()).style;
        Elite { style, listing: Listing::new(program(source)), evidence: Evidence(vec![marks]), birth: None }
    };
    let idler = |mark: u32, wins, losses| elite(&format!("{IDLE} | data ({mark},0)"), wins, losses);
    let proven = idler(1, 90, 10);
    let lucky = idler(2, 4, 0);
    let fair = idler(3, 50, 50);
    let poor = idler(4, 40, 60);
    let imp = elite("move ^(0,0) ^(1,0) -> E", 0, 10);
    let mut archive = Archive::default();
    archive.admit([&imp, &poor, &lucky, &fair, &proven, &proven].map(Elite::clone));
    assert_eq!(archive.0, [proven, lucky, fair, imp]);
}

#[test]
fn only_a_warrior_whose_copies_make_copies_and_multiply_replicates() {
    let replicates = |entrant: &corelife_warriors::Entrant| {
        SoloRun::of(&entrant.warrior.program, &Settings::default()).style.name().ends_with("-replicates")
    };
    let built_ins = corelife_warriors::built_ins();
    assert_eq!(Vec::from_iter(built_ins.iter().filter(|it| replicates(it)).map(|it| it.name())), ["Paper"]);
}

/// The lines of a folded source from its first named cell on, with single spaces.
fn folded(source: &str) -> Vec<String> {
    let source = folded_source("test", "None.", &[], &program(source));
    let lines = source.lines().skip(3).filter(|line| !line.is_empty());
    lines.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn a_block_folds_into_a_named_cell_and_repeats() {
    let block = ".start go\n.repeat 3\n6 * move (20+3*COL,40-ROW) &(^>0,0) -> *\n.end\ngo: split ^(0,0) -> *";
    let expected = [
        ".cell sweep move (20+3*COL,40-ROW) &(^>0,0)",
        ".start start",
        ".repeat 2",
        "6 * sweep -> *",
        ".end",
        "sweep -> *S | 5 * sweep -> *",
        "start: split ^(0,0) -> N",
    ];
    assert_eq!(folded(block), expected);
}

#[test]
fn what_follows_no_formula_is_a_parameter_and_a_shared_pointer_keeps_its_label() {
    let source = "nop -> E | 2 * (sow @(^p) -> E | prot ^(-1,0) -> E) | sow @(^p)\n\
                  move (1,7) @(^p) | move (9,7) @(^p) | move (4,7) @(^p) | p: data";
    let expected = [
        ".cell seed sow @(^p1)",
        ".cell bomb(x) move (x,7) @(^p1)",
        ".start start",
        "start: nop (0,0) -> E | 2 * (seed -> E | prot ^(-1,0) -> E) | seed",
        "bomb(1) | bomb(9) | bomb(4) | p1: data (0,0)",
    ];
    assert_eq!(folded(source), expected);
}

#[test]
fn changes_are_told_by_family_and_a_new_row_moves_nothing_else() {
    let parent =
        "a: rand (0,0) ^(p) -> E | 5 * sow @(^p) -> E | jmp ^(a)\nprot ^(a) | reap ^(p) | not ^(p) | p: data (1,1)";
    let told = |from: &str, to: &str| changes(&program(parent), &program(&parent.replace(from, to)));
    assert_eq!(told("(1,1)", "(1,2)"), ["`data (1,1)` became `data (1,2)` on (3,1)."]);
    assert_eq!(told("5 * sow", "5 * prot"), ["`sow` became `prot` on (1,0), (2,0), (3,0) and 2 more."]);
    assert_eq!(told("prot ^(a)", "."), ["`prot ^(0,-1)` is gone from (0,1)."]);
    assert_eq!(told("jmp ^(a)", "jmp ^(a) -> S"), ["The flow changed on (6,0)."]);
    assert_eq!(told("\n", "\nnop (3,3)\n"), ["Row 1 was put in.", "`nop (3,3)` is new on (0,1)."]);
    assert_eq!(told("\n", "\n.start b\nb: "), ["It starts on (0,1)."]);
}

#[test]
fn idle_cells_go_and_those_that_win_land_stay() {
    let cluttered = "a: add (3,1) ^(p) -> E | add (1,1) ^(q) -> ES | move (0,0) @(^p) -> E | jmp ^(a) | p: data (0,20)\n\
                     q: data (5,5) | not ^(q)";
    let tidy = "a: add (3,1) ^(p) -> E | nop -> E | move (0,0) @(^p) -> E | jmp ^(a) | p: data (0,20)";
    let mut settings = Settings::default();
    settings.tick_limit = 300;
    let opponent = program("a: rand (0,0) ^(p) -> E | move (0,0) @(^p) -> W | p: data");
    let workers = Workers::default();
    let test = IdleTest::new(vec![&opponent], 2, &settings, Chance::keyed(&[1]), &workers);
    assert_eq!(test.tidy(&program(cluttered)).unwrap(), program(tidy));
}

#[test]
fn lanes_that_wrap_round_are_one_formula() {
    let block = ".repeat 3\n5 * move (^7+(COL*29+ROW*3)%50<,>(COL+5*ROW)*47%64) &(^0,>0) -> *\n.end";
    assert_eq!(folded(block)[0], ".cell sweep move (^7+(29*COL+3*ROW)%50<,>(47*COL+43*ROW)%64) &(^0,>0)");
}
