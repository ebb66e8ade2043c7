//! The command line that fights a battle again.

use std::path::Path;

use corelife_studio::host::start::Start;
use corelife_vm::Settings;
use corelife_warriors::{Entrant, Origin, Source};

use crate::roster::BUILT_IN_PREFIX;
use crate::{files, flags};

/// The `corelife arena` command for a battle, quoted for a shell, with no flag that has its default.
#[cfg(any(test, feature = "window"))]
pub(crate) fn battle(bout: &corelife_studio::battle::bout::Bout) -> String {
    command("arena", &Vec::from_iter(&bout.entrants), &bout.settings, bout.seed)
}

/// The command that repeats a run of Schelling's model.
#[cfg(any(test, feature = "window"))]
pub(crate) fn town(settings: &corelife_life::segregation::Settings, seed: u64) -> String {
    use corelife_studio::link::{Link, SharedTown};
    use corelife_studio::town::listed;

    if settings.layout.is_some() {
        // No flag holds a layout.
        let link = Link::Town(SharedTown { settings: settings.clone(), seed }).to_url("");
        return format!(
            "corelife segregate {}",
            link.map_or_else(|_| format!("TOWN --seed {seed}"), |link| quoted(&link))
        );
    }
    let mut words = vec![
        format!("--size {}x{}", settings.width, settings.height),
        format!("--empty {}", settings.empty),
        format!("--shares {}", listed(&settings.shares)),
        format!("--threshold {}", listed(settings.thresholds())),
        format!("--relocate {}", settings.relocation.name()),
        format!("--seed {seed}"),
    ];
    words.extend(settings.is_torus.then(|| "--torus".into()));
    words.extend(settings.move_limit.map(|limit| format!("--max-moves {limit}")));
    format!("corelife segregate {}", words.join(" "))
}

/// The command to suggest when no window can open.
pub(crate) fn without_window(start: &Start) -> &'static str {
    match start {
        Start::Welcome(_) | Start::Showcase(_) | Start::Arena(_) | Start::AtTick(..) => "corelife battle",
        Start::Editor(..) => "corelife asm",
        Start::Laboratory(..) => "corelife life",
        Start::Town(..) => "corelife segregate --gif FILE",
        Start::Lesson(_) => "corelife lesson",
    }
}

/// A command with these warriors, in this order, and every setting that differs from the default.
pub(crate) fn command(name: &str, warriors: &[&Entrant], settings: &Settings, seed: u64) -> String {
    let mut words = Vec::from_iter(warriors.iter().map(|warrior| argument(&warrior.origin)));
    for (number, warrior) in (1..).zip(warriors) {
        words.extend(warrior.defines.iter().map(|define| format!("-D {}", quoted(&format!("{number}:{define}")))));
    }
    with_terms(name, words, settings, seed)
}

/// The command that a hill's pages give for the battle of these files.
pub(crate) fn of_files(paths: &[&str], settings: &Settings, seed: u64) -> String {
    with_terms("arena", paths.iter().map(|path| quoted(path)).collect(), settings, seed)
}

fn with_terms(name: &str, mut words: Vec<String>, settings: &Settings, seed: u64) -> String {
    words.push(format!("--seed {seed}"));
    words.extend(flags::changed(settings));
    words.extend(settings.origins.iter().map(|at| format!("--at {},{}", at.x, at.y)));
    format!("corelife {name} {}", words.join(" "))
}

fn argument(origin: &Origin) -> String {
    match origin {
        Origin::BuiltIn(name) if Path::new(name).exists() => format!("{BUILT_IN_PREFIX}{name}"),
        Origin::BuiltIn(name) => (*name).into(),
        Origin::Stdin | Origin::Draft(_) => "-".into(),
        Origin::File(path) => {
            let path = files::shown(path);
            let could_be_misread =
                path.starts_with('-') || Source::built_in(path.trim_start_matches(BUILT_IN_PREFIX)).is_some();
            quoted(&if could_be_misread { format!("./{path}") } else { path })
        }
    }
}

fn quoted(word: &str) -> String {
    shlex::try_quote(word).expect("what is shown has no control characters").into_owned()
}

#[test]
fn a_town_is_repeated_with_its_shares() {
    let mut settings = corelife_life::segregation::Settings::default();
    settings.shares = corelife_studio::town::shares_led_by(20, 3);
    let command =
        "corelife segregate --size 40x40 --empty 0.1 --shares 0.2,0.4,0.4 --threshold 0.3 --relocate happy --seed 2";
    assert_eq!(town(&settings, 2), command);
}
