//! The warriors that come with the program.

use corelife_assembler::Warrior;
use corelife_vm::Settings;

use crate::source::{Entrant, Origin, Source};

macro_rules! built_ins {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("../", $name, ".cl")))),+]
    };
}

/// Each built-in's name and source.
const BUILT_INS: &[(&str, &str)] = built_ins![
    "bastion", "bramble", "champion", "dwarf", "ember", "fortress", "gardener", "glider", "harrow", "imp", "knight",
    "nomad", "orchard", "paper", "reaper", "saboteur", "scanner", "settler", "swarm", "vampire"
];

/// The built-ins that fight when the arena opens with none chosen.
const SHOWCASE: [&str; 4] = ["gardener", "glider", "fortress", "dwarf"];

impl Source {
    /// The source of the built-in with this name, in any letter case.
    pub fn built_in(name: &str) -> Option<Self> {
        let &(name, text) = BUILT_INS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(Self { origin: Origin::BuiltIn(name), text: corelife_assembler::decode(text.as_bytes()) })
    }
}

impl Entrant {
    /// The built-in with this name, in any letter case.
    pub fn built_in(name: &str) -> Option<Self> {
        Some(Source::built_in(name)?.into_entrant().expect("a test assembles every built-in"))
    }
}

/// The built-in warrior with this name, in any letter case.
pub fn built_in(name: &str) -> Option<Warrior> {
    Entrant::built_in(name).map(|entrant| entrant.warrior)
}

/// The names of the built-in warriors, in alphabetical order. A later release may have more.
///
/// ```
/// let field: Vec<_> = corelife_warriors::built_in_names().filter_map(corelife_warriors::built_in).collect();
/// assert!(field.iter().any(|warrior| warrior.name == "Gardener"));
/// ```
pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    BUILT_INS.iter().map(|&(name, _)| name)
}

/// Every built-in, in alphabetical order, assembled for the default settings.
pub fn built_ins() -> Vec<Entrant> {
    built_ins_for(&Settings::default())
}

/// As [`built_ins`], for these settings, which must be [allowed](Settings::check).
pub fn built_ins_for(settings: &Settings) -> Vec<Entrant> {
    let assemble =
        |source: Source| source.into_entrant_for(settings, &[]).expect("built-ins suit any allowed settings");
    built_in_names().filter_map(Source::built_in).map(assemble).collect()
}

/// A few built-ins that are good to watch together.
pub fn showcase() -> Vec<Entrant> {
    SHOWCASE.into_iter().filter_map(Entrant::built_in).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_in_the_warriors_folder_is_built_in() {
        let folder = std::fs::read_dir(env!("CARGO_MANIFEST_DIR")).unwrap();
        let sources = folder
            .map(|entry| entry.unwrap().path())
            .filter(|path| path.extension().is_some_and(|ending| ending == "cl"));
        let mut names: Vec<_> = sources.map(|path| path.file_stem().unwrap().to_owned()).collect();
        names.sort();
        assert_eq!(names, built_in_names().collect::<Vec<_>>());
        assert_eq!(showcase().len(), SHOWCASE.len());
    }

    #[test]
    fn built_ins_assemble_for_the_least_and_the_greatest_settings() {
        use corelife_vm::{Setting, SettingValue, Size};
        for choice in 0..1 << Setting::ALL.len() {
            let mut settings = Settings::default();
            for (place, setting) in Setting::ALL.iter().enumerate() {
                let end = *[setting.range.start(), setting.range.end()][choice >> place & 1];
                match setting.default_value() {
                    SettingValue::Size(_) => settings.size = Size::new(end as u16, end as u16),
                    SettingValue::Number(_) => setting.set(&mut settings, SettingValue::Number(end)).unwrap(),
                    SettingValue::Switch(_) => {}
                }
            }
            assert_eq!(built_ins_for(&settings).len(), BUILT_INS.len());
        }
    }

    #[test]
    fn built_ins_assemble_without_a_warning_and_say_what_they_do() {
        for name in built_in_names() {
            let assembly = Source::built_in(name).unwrap().assemble();
            assert!(assembly.diagnostics.is_empty(), "{name}: {:?}", assembly.diagnostics);
            assert!(!assembly.warrior.unwrap().strategy.is_empty(), "{name} has no strategy");
        }
    }
}
