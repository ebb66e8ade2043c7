//! What must hold of any bytes that a parser is given. Each check panics if it does not.
//!
//! `tests/fuzz/` drives these under cargo-fuzz, and `main.rs` replays the inputs that once failed.

#[path = "../../arena/studio/tests/support/memory_files.rs"]
mod memory_files;

use std::rc::Rc;

use corelife_assembler::analysis::{Analysis, apply};
use corelife_assembler::edit::{Sheet, WrittenCell};
use corelife_assembler::{Define, Form, Severity, assemble, assemble_program, assemble_with, decode, with_constants};
use corelife_league::Workers;
use corelife_league::evolve::{Evolution, State, folded_source};
use corelife_league::tournament::{MergeError, Merger, Part};
use corelife_life::format::{self, Format};
use corelife_life::segregation::Layout;
use corelife_life::{Analyser, Options, Pattern, Rule, Space, Universe};
use corelife_studio::lesson::Lesson;
use corelife_studio::link::{self, Link};
use corelife_studio::workspace::{Session, Workspace};
use corelife_vm::{Battle, Settings, Size};

use self::memory_files::MemoryFiles;

/// The most characters in an error. One that is longer echoes its input.
const LONGEST_ERROR: usize = 600;
/// A larger pattern is only read, since writing it would take most of the fuzzer's time.
const LARGEST_POPULATION: u128 = 10_000;

/// Runs the check that a fuzz target is named after.
pub fn check(target: &str, bytes: &[u8]) {
    let headed = |header: &str| [header.as_bytes(), bytes].concat();
    match target {
        "rows" | "boxes" => source(bytes),
        "definitions" => definitions(bytes),
        // With no header, this one also covers gzip, encodings, and telling the formats apart.
        "rle" => pattern(bytes),
        "plaintext" => pattern(&headed("O.\n")),
        "life105" => pattern(&headed("#Life 1.05\n#P 0 0\n")),
        "life106" => pattern(&headed("#Life 1.06\n")),
        "macrocell" => pattern(&headed("[M2]\n")),
        "mcell" => pattern(&headed("#MCell\n")),
        "dblife" => pattern(&headed("1k2h@!\n")),
        "apgcode" => apgcode(bytes),
        "pasted" => pasted(bytes),
        "layout" => layout(bytes),
        "rule" => rule(bytes),
        "link" => link(bytes),
        "workspace" => workspace(bytes),
        "lesson" => lesson(bytes),
        "shard" => shard(bytes),
        "evolver" => evolver(bytes),
        _ => panic!("there is no fuzz target called {target}"),
    }
}

fn assert_short(error: impl std::fmt::Display) {
    let message = format!("{error:#}");
    assert!(message.chars().count() <= LONGEST_ERROR && !message.contains(char::is_control), "{message:?}");
}

fn source(bytes: &[u8]) {
    let text = decode(bytes);
    let assembly = assemble(&text, "x");
    assert_eq!(assembly.warrior.is_none(), assembly.diagnostics.iter().any(|found| found.severity == Severity::Error));
    // Drawing all hundred would take most of the fuzzer's time.
    for diagnostic in assembly.diagnostics.iter().take(2).chain(assembly.diagnostics.last()) {
        assert!(text.get(diagnostic.span.clone()).is_some());
        diagnostic.render("x.cl", &text, false).lines().for_each(assert_short);
    }
    let entry = WrittenCell::parse("nop (1,2) -> S").expect("it is a cell");
    let _ = Sheet::read(&text).with_cells(&[([bytes.len() % 12, bytes.len() / 12 % 12], entry)]);

    let Some(warrior) = assembly.warrior else { return };
    for form in [Form::Rows, Form::Boxes] {
        assert_eq!(assemble(&warrior.load_form(form), "x").warrior.as_ref(), Some(&warrior));
        match corelife_assembler::format(&text, Some(form)) {
            Ok(once) => assert_eq!(corelife_assembler::format(&once, None).as_ref(), Ok(&once)),
            Err(errors) => assert!(text.len() > 1000, "a short source cannot pass a limit: {errors:?}"),
        }
    }
    let mut settings = Settings::default();
    settings.size = Size::new(17, 19);
    settings.tick_limit = 20;
    let mut battle = Battle::new(&[&warrior.program], &settings, 1).expect("the settings are allowed");
    assert_eq!(battle.clone().run_plainly(), battle.run());
}

/// Named cells, constants and groups, through all that rewrites them or answers an editor's questions.
fn definitions(bytes: &[u8]) {
    let text = decode(bytes);
    let options = corelife_assembler::Options::default();
    let program = |text: &str| assemble_program(text, &options).ok();
    let analysis = Analysis::new(&text, &options);
    let original = analysis.assembly().warrior.as_ref().map(|warrior| warrior.program.clone());

    assert!(analysis.highlights().iter().all(|highlight| text.get(highlight.span.clone()).is_some()));
    let offset = bytes.iter().map(|&byte| usize::from(byte)).sum::<usize>() % (text.len() + 1);
    assert!(analysis.hover(offset).is_none_or(|hover| text.get(hover.span).is_some()));
    assert!(text.get(analysis.completions(offset).span).is_some());
    analysis.signature(offset);
    for change in analysis.diagnostics().iter().take(2).filter_map(|diagnostic| analysis.fix(diagnostic)) {
        apply(&text, &change.edits);
    }
    if original.is_none() {
        return;
    }

    assert_eq!(program(&text), original);
    if let Ok(edits) = analysis.rename(offset, "renamed") {
        assert_eq!(program(&apply(&text, &edits)), original, "a new name changes nothing");
    }
    for formatted in
        [Form::Rows, Form::Boxes].map(|form| corelife_assembler::format(&text, Some(form))).iter().flatten()
    {
        assert_eq!(program(formatted), original, "formatting changes nothing");
        assert_eq!(corelife_assembler::format(formatted, None).as_ref(), Ok(formatted));
    }
    if let Some(constant) = analysis.assembly().constants.iter().find(|constant| constant.range.is_some()) {
        let define = [Define::new(&constant.name, offset as i64 % 40 - 10)];
        if let Some(defined) = assemble_with(&text, "x", &options.clone().with_defines(define.clone())).warrior {
            assert_eq!(program(&with_constants(&text, &define)), Some(defined.program), "tuning saves what it fought");
        }
    }
}

fn pattern(bytes: &[u8]) {
    let Ok(pattern) = format::read(bytes).map_err(assert_short) else { return };
    if pattern.cells.population() > LARGEST_POPULATION {
        return;
    }
    let is_small = pattern.cells.bounds().is_none_or(|bounds| bounds.width().max(bounds.height()) < 200);
    for &form in Format::ALL.iter().filter(|&&form| is_small || form != Format::Cells) {
        let mut written = Vec::new();
        if format::write(&pattern, form, &mut written).map_err(assert_short).is_ok() {
            let back = format::read(&written).expect("what is written can be read");
            assert_eq!((back.rule, back.space), (pattern.rule, pattern.space));
            assert_eq!(back.cells.population(), pattern.cells.population());
            assert!(!form.keeps_generation() || back.generation == pattern.generation);
            assert!(!form.keeps_position() || back.cells == pattern.cells);
        }
    }
    let mut options = Options::default();
    options.memory_limit = 1 << 20;
    let _ = Universe::new(&pattern, &options).and_then(|mut universe| universe.advance(2)).map_err(assert_short);
}

/// A small object's own apgcode must open as that object.
fn apgcode(bytes: &[u8]) {
    let code = [b"xp2_", bytes].concat();
    pattern(&code);
    let options = Options::default();
    let census = |pattern: &Pattern| Analyser::new(pattern, &options).census_within(240).expect("it is small");
    let Some(start) = format::read(&code).ok().filter(|start| start.cells.population() < 100) else { return };
    if start.rule != Rule::CONWAY || start.space != Space::PLANE {
        return;
    }
    for object in census(&start).objects {
        let again = census(&format::read(object.apgcode.as_bytes()).expect("what is written can be read"));
        assert!(again.objects.iter().map(|it| (&it.apgcode, it.count)).eq([(&object.apgcode, 1)]), "{object:?}");
    }
}

/// Text with words round it, and its second pattern.
fn pasted(bytes: &[u8]) {
    pattern(bytes);
    pattern(&[b"Look at this:\n", bytes].concat());
    let mut second = format::ReadOptions::default();
    second.index = 1;
    let _ = format::read_with(bytes, &second).map_err(assert_short);
}

fn layout(bytes: &[u8]) {
    if let Ok(layout) = Layout::read(bytes).map_err(assert_short) {
        assert_eq!(layout.to_string().parse(), Ok(layout));
    }
}

fn rule(bytes: &[u8]) {
    if let Ok((rule, space)) = format::parse_rule(&String::from_utf8_lossy(bytes)).map_err(assert_short) {
        assert_eq!(format::parse_rule(&rule.to_string()).ok(), Some((rule, None)));
        let space = space.unwrap_or_default();
        let (_, again) = format::parse_rule(&format!("{rule}{}", space.suffix())).expect("what is written can be read");
        assert_eq!(again.unwrap_or_default(), space);
    }
}

/// The bytes are tried as a link, and as what one unpacks to, since the checksum would stop nearly every change.
fn link(bytes: &[u8]) {
    let packed = ["battle", "pattern", "town", "lesson"].map(|kind| format!("#{kind}.1.{}", link::pack(bytes)));
    for text in packed.into_iter().chain([String::from_utf8_lossy(bytes).into_owned()]) {
        let Ok(link) = Link::parse(&text).map_err(assert_short) else { continue };
        let battle = match &link {
            Link::Battle(battle) => battle,
            Link::Pattern(pattern) if pattern.cells.population() > LARGEST_POPULATION => continue,
            Link::Pattern(pattern) => {
                let Ok(again) = link.to_url("").map_err(assert_short) else { continue };
                let Ok(Link::Pattern(back)) = Link::parse(&again) else { panic!("what is written can be read") };
                assert_eq!((back.rule, back.space, &back.cells), (pattern.rule, pattern.space, &pattern.cells));
                continue;
            }
            Link::Town(_) | Link::Lesson(_) => {
                let Ok(again) = link.to_url("").map_err(assert_short) else { continue };
                assert_eq!(Link::parse(&again).ok().as_ref(), Some(&link));
                continue;
            }
        };
        let Ok(again) = link.to_url("").map_err(assert_short) else { continue };
        let Ok(Link::Battle(back)) = Link::parse(&again) else { panic!("what is written can be read") };
        assert_eq!((&back.settings, back.seed, back.tick), (&battle.settings, battle.seed, battle.tick));
        assert!(back.warriors.iter().map(|own| &own.source).eq(battle.warriors.iter().map(|own| &own.source)));
        let Ok(bout) = battle.bout().map_err(assert_short) else { continue };
        let _ = bout.start().map(|mut battle| battle.run_ticks(2)).map_err(assert_short);
    }
}

/// A teacher's file. If its battles are short, its answers are checked too.
fn lesson(bytes: &[u8]) {
    let Ok(lesson) = Lesson::parse(&decode(bytes)).map_err(assert_short) else { return };
    assert_eq!(Lesson::of(&lesson.id).expect("a link to it opens").title, lesson.title);
    assert!(!lesson.title.contains(char::is_control));
    lesson.goal_in_words(true);
    let program = |text: &str| assemble(text, "x").warrior.map(|warrior| warrior.program);
    assert_eq!(program(&lesson.with_task("nop -> E")), program("nop -> E"), "the task is only comments");
    lesson.marks(lesson.battles() - 1);
    if lesson.battles() * lesson.settings.tick_limit <= 400 {
        lesson.faults();
    }
}

/// A download of a workspace. What it restores must be in the next download, and be added only once.
fn workspace(bytes: &[u8]) {
    let empty = || Workspace::new(Rc::new(MemoryFiles::default()), || 1 << 41);
    let first = empty();
    let Ok((added, session)) = first.restore(bytes).map_err(assert_short) else { return };
    assert_eq!(first.unreadable_count(), 0);
    assert_eq!(first.restore(bytes).expect("it was restored before").0, 0);
    assert_eq!(Session::parse(&session.to_json()).as_ref(), Some(&session));
    if let Some((bout, _)) = session.battle.as_ref().and_then(|battle| battle.bout(first.files())) {
        let _ = bout.start().map_err(assert_short);
    }
    let download = first.backup(&session, Vec::new()).expect("what is stored can be read");
    assert_eq!(empty().restore(download.as_bytes()).expect("what is written can be read").0, added);
}

/// A zero byte parts one file from the next.
fn shard(bytes: &[u8]) {
    let _ = Part::parse(bytes).map_err(assert_short);
    let mut merger = Merger::default();
    for file in bytes.split(|&byte| byte == 0) {
        let Ok(part) = Part::parse(file).map_err(assert_short) else { return };
        let Ok(()) = merger.add("part".into(), part).map_err(assert_short) else { return };
    }
    match merger.finish() {
        Ok(results) => {
            let is_sound = |[low, high]: [f64; 2], score: f64| low <= score && score <= high && high <= 300.0;
            assert!(results.standings.iter().all(|standing| is_sound(standing.interval, standing.record.score())));
        }
        // The list of missing shards is long on purpose.
        Err(MergeError::Missing { .. }) => {}
        Err(error) => assert_short(error),
    }
}

/// All that `evolve` does with a stored state, with the brood and the battles cut short.
fn evolver(bytes: &[u8]) {
    let Ok(state) = State::parse(bytes).map_err(assert_short) else { return };
    let mut json = serde_json::to_value(state).expect("a state is JSON");
    json["recipe"]["brood"] = 1.into();
    json["recipe"]["settings"]["size"] = serde_json::json!([40, 40]);
    json["recipe"]["settings"]["ticks"] = 2.into();
    let state = State::parse(json.to_string().as_bytes()).expect("what is written can be read");
    let mut evolution = Evolution::resume(state);
    if evolution.generation() < u32::MAX {
        let _ = evolution.advance(&Workers::new(std::num::NonZeroUsize::new(1))).map_err(assert_short);
    }
    drop(evolution.champion().map(|champion| champion.notes()));
    for elite in evolution.leaders() {
        let source = folded_source("elite", "None.", &[], elite.program());
        let warrior = corelife_assembler::assemble(&source, "").warrior.expect("a bred warrior assembles");
        assert_eq!(&warrior.program, elite.program());
        assert!((0.0..=1.0).contains(&elite.fitness()), "{}", elite.fitness());
    }
}
