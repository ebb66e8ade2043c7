//! The warriors that come with the program.

use corelife_assembler::Warrior;
use corelife_vm::{Preset, Settings};

use crate::source::{Entrant, Origin, Source};

/// The name and the source of each of these files, in the folder of a preset.
macro_rules! built_ins {
    ($folder:literal: $($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../", $folder, $name, ".cl")))),*]
    };
}

/// For each preset, its built-ins. No two have one name.
const BUILT_INS: &[(&str, &[(&str, &str)])] = &[
    (
        "standard",
        built_ins!["":
            "bastion", "bramble", "champion", "cuckoo", "dwarf", "ember", "fortress", "gardener", "glider", "harrow", "imp",
            "knight", "lamprey", "nomad", "orchard", "paper", "plough", "reaper", "saboteur", "scanner", "settler", "swarm",
            "vampire",
        ],
    ),
    ("tiny", built_ins!["tiny/": "ferret", "hedge", "rake", "spark", "sprout"]),
    ("nano", built_ins!["nano/": "clover", "flea", "hornet", "nettle", "thistle"]),
    ("near", built_ins!["near/": "archer", "crofter", "pilgrim", "stampede", "tinder"]),
];

/// The standard built-ins that are far ahead of the rest.
const STRONG: &[&str] = &["bastion", "champion", "ember", "harrow", "lamprey", "plough", "settler"];

fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    BUILT_INS.iter().flat_map(|(_, built_ins)| built_ins.iter().copied())
}

/// The built-ins that fight when the arena opens with none chosen.
const SHOWCASE: [&str; 4] = ["gardener", "glider", "fortress", "dwarf"];

impl Source {
    /// The source of the built-in with this name, in any letter case.
    pub fn built_in(name: &str) -> Option<Self> {
        let (name, text) = all().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(Self { origin: Origin::BuiltIn(name), text: corelife_assembler::decode(text.as_bytes()) })
    }
}

impl Entrant {
    /// The built-in with this name, in any letter case.
    pub fn built_in(name: &str) -> Option<Self> {
        Some(Source::built_in(name)?.into_entrant().expect("a test assembles every built-in"))
    }

    /// Whether it is one of the standard built-ins that are far ahead of the rest.
    pub fn is_strong_built_in(&self) -> bool {
        matches!(self.origin, Origin::BuiltIn(name) if STRONG.contains(&name))
    }
}

/// The built-in warrior with this name, in any letter case.
pub fn built_in(name: &str) -> Option<Warrior> {
    Entrant::built_in(name).map(|entrant| entrant.warrior)
}

/// The names of the standard game's built-in warriors, in alphabetical order. A later release may have more.
///
/// ```
/// let field: Vec<_> = corelife_warriors::built_in_names().filter_map(corelife_warriors::built_in).collect();
/// assert!(field.iter().any(|warrior| warrior.name == "Gardener"));
/// ```
pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    built_in_names_of(Preset::STANDARD)
}

/// As [`built_in_names`], for any preset.
pub fn built_in_names_of(preset: &Preset) -> impl Iterator<Item = &'static str> + use<> {
    let own = BUILT_INS.iter().find(|(name, _)| *name == preset.name).map_or(&[][..], |(_, built_ins)| built_ins);
    own.iter().map(|&(name, _)| name)
}

/// The names of the built-ins of every preset.
pub fn all_built_in_names() -> impl Iterator<Item = &'static str> {
    all().map(|(name, _)| name)
}

/// Every built-in of the standard game, in alphabetical order, assembled for the default settings.
pub fn built_ins() -> Vec<Entrant> {
    built_ins_for(&Settings::default())
}

/// What decides which built-ins suit some settings: the cell limit, and whether there is a reach.
fn game(settings: &Settings) -> (u16, bool) {
    (settings.cell_limit, settings.limited_reach().is_some())
}

/// The default opponents for these settings, which must be [allowed](Settings::check).
///
/// They are the built-ins of the preset that has the same cell limit, and like these has a reach or has none. If there is
/// no such preset, they are all the built-ins that fit.
pub fn built_ins_for(settings: &Settings) -> Vec<Entrant> {
    let names: Vec<_> = match Preset::ALL.iter().find(|preset| game(&preset.settings()) == game(settings)) {
        Some(preset) => built_in_names_of(preset).collect(),
        None => all_built_in_names().collect(),
    };
    names.into_iter().filter_map(|name| Source::built_in(name)?.into_entrant_for(settings, &[]).ok()).collect()
}

/// A few built-ins that are good to watch together.
pub fn showcase() -> Vec<Entrant> {
    SHOWCASE.into_iter().filter_map(Entrant::built_in).collect()
}

/// As [`showcase`], for these settings. Another game has the first few of its own. The field may have no room for all.
pub fn showcase_for(settings: &Settings) -> Vec<Entrant> {
    if game(settings) == game(&Settings::default()) {
        showcase().into_iter().map(|entrant| entrant.reassembled(settings).unwrap_or(entrant)).collect()
    } else {
        built_ins_for(settings).into_iter().take(SHOWCASE.len()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_in_the_warriors_folder_is_built_in() {
        for preset in Preset::ALL {
            let folder = if preset == Preset::STANDARD { "" } else { preset.name };
            let files = std::fs::read_dir(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
            let sources =
                files.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "cl"));
            let mut names: Vec<_> = sources.map(|path| path.file_stem().unwrap().to_owned()).collect();
            names.sort();
            assert_eq!(names, built_in_names_of(preset).collect::<Vec<_>>());
            let built_ins = built_ins_for(&preset.settings());
            assert!(built_ins.len() == names.len() && names.len() >= 4, "{}", preset.name);
            assert!(built_ins.iter().all(|it| it.warrior.preset.unwrap_or(Preset::STANDARD) == preset));
        }
        assert_eq!(all_built_in_names().collect::<std::collections::BTreeSet<_>>().len(), all().count());
        assert_eq!(built_ins().iter().filter(|entrant| entrant.is_strong_built_in()).count(), STRONG.len());
        assert_eq!(showcase().len(), SHOWCASE.len());
    }

    #[test]
    fn built_ins_assemble_for_the_least_and_the_greatest_settings() {
        use corelife_vm::{Setting, SettingValue, Size};
        let others = Vec::from_iter(Setting::ALL.iter().filter(|it| !["max_cells", "reach"].contains(&it.name)));
        for choice in 0..1 << others.len() {
            let mut settings = Settings::default();
            for (place, setting) in others.iter().enumerate() {
                let end = *[setting.range.start(), setting.range.end()][choice >> place & 1];
                match setting.default_value() {
                    SettingValue::Size(_) => settings.size = Size::new(end as u16, end as u16),
                    SettingValue::Number(_) => setting.set(&mut settings, SettingValue::Number(end)).unwrap(),
                    SettingValue::Switch(_) => {}
                }
            }
            assert_eq!(built_ins_for(&settings).len(), built_in_names().count());
        }
    }

    #[test]
    fn a_limit_that_no_preset_has_gets_the_built_ins_that_fit() {
        let mut settings = Settings::default();
        settings.cell_limit = 1;
        assert!(built_ins_for(&settings).iter().any(|entrant| entrant.name() == "Imp"));
    }

    #[test]
    fn built_ins_assemble_without_a_warning_and_say_what_they_do() {
        for name in all_built_in_names() {
            let assembly = Source::built_in(name).unwrap().assemble();
            assert!(assembly.diagnostics.is_empty(), "{name}: {:?}", assembly.diagnostics);
            assert!(!assembly.warrior.unwrap().strategy.is_empty(), "{name} has no strategy");
        }
    }
}
