//! The flags that every command that fights has in common.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};
use corelife_assembler::Options;
use corelife_league::{Term, Workers};
use corelife_studio::battle::bout::Bout;
use corelife_studio::link::SharedBattle;
use corelife_vm::{MAX_WARRIORS, Point, Preset, Setting, SettingValue, Settings, Size};
use corelife_warriors::{Entrant, Source};

use crate::defines::DefineArgs;
use crate::numbers::{dimensions, whole_number};
use crate::{roster, terminal};

pub(crate) const JOBS: RangeInclusive<u64> = 1..=1024;

/// `--preset`, and a flag for each [`Setting`].
#[derive(Clone, Default)]
pub(crate) struct SettingFlags {
    preset: Option<&'static Preset>,
    changes: Vec<(&'static Setting, SettingValue)>,
}

impl SettingFlags {
    /// The settings for the assembler, which takes a source's own preset unless `--preset` is given.
    pub fn options(&self) -> Options {
        match self.preset {
            Some(_) => Options::new(&self.settings_for(None)),
            None => Options::changing(self.changes.clone()),
        }
    }

    /// The settings for warriors that are meant for this preset.
    pub fn settings_for(&self, own: Option<&Preset>) -> Settings {
        Options::changing(self.changes.clone()).settings_for(self.preset.or(own))
    }
}

const PRESET: &str = "preset";
const MELEE: &str = "melee";
const NO_LIMIT: &str = "none";

fn preset_flag() -> Arg {
    let names = PossibleValuesParser::new(Preset::ALL.iter().map(|preset| preset.name));
    (Arg::new(PRESET).long(PRESET).value_name("NAME").ignore_case(true).hide_possible_values(true))
        .help("A set of the settings below, as `corelife presets` lists them; their flags override it [default: standard]")
        .value_parser(names.map(|name| Preset::named(&name).expect("it is a preset's name")))
}

/// The settings in the order of their flags: those that take a value, and then the switches.
fn in_flag_order() -> Vec<&'static Setting> {
    let mut settings = Vec::from_iter(Setting::ALL);
    settings.sort_by_key(|setting| matches!(setting.default_value(), SettingValue::Switch(_)));
    settings
}

/// A setting's flag, without its dashes.
fn long_name(setting: &Setting) -> String {
    let negation = if setting.default_value() == SettingValue::Switch(true) { "no-" } else { "" };
    format!("{negation}{}", setting.name.replace('_', "-"))
}

/// A value as it follows its flag.
pub(crate) fn typed(setting: &Setting, value: SettingValue) -> String {
    if setting.is_unlimited(value) { NO_LIMIT.into() } else { value.to_string() }
}

fn flag(setting: &'static Setting) -> Arg {
    let default = setting.default_value();
    let range = setting.range.clone();
    let flag = Arg::new(setting.name).long(long_name(setting));
    let help = format!("{} [default: {}]", setting.help, typed(setting, default));
    match default {
        SettingValue::Size(_) => flag.help(help).value_name("WxH").value_parser(move |text: &str| {
            dimensions(text, range.clone()).map(|(width, height)| SettingValue::Size(Size::new(width, height)))
        }),
        SettingValue::Number(_) => {
            (flag.help(help).value_name("N").allow_negative_numbers(true)).value_parser(move |text: &str| {
                let no_limit = setting.no_limit.filter(|_| text.eq_ignore_ascii_case(NO_LIMIT));
                no_limit.map_or_else(|| whole_number(range.clone())(text), Ok).map(SettingValue::Number)
            })
        }
        SettingValue::Switch(_) => flag.help(setting.help).action(ArgAction::SetTrue),
    }
}

impl clap::Args for SettingFlags {
    fn augment_args(command: Command) -> Command {
        command.arg(preset_flag()).args(in_flag_order().into_iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for SettingFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self::default();
        flags.update_from_arg_matches(matches).map(|()| flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.preset = matches.get_one(PRESET).copied();
        for setting in Setting::ALL {
            let given = match setting.default_value() {
                SettingValue::Switch(is_on) => matches.get_flag(setting.name).then_some(SettingValue::Switch(!is_on)),
                _ => matches.get_one(setting.name).copied(),
            };
            self.changes.extend(given.map(|value| (setting, value)));
        }
        Ok(())
    }
}

/// The fewest flags that ask for these settings.
pub(crate) fn changed(settings: &Settings) -> impl Iterator<Item = String> {
    let from_preset = |preset: &Preset| {
        let base = preset.settings();
        let values = in_flag_order().into_iter().map(|setting| (setting, setting.get(settings)));
        let changed = values.filter(|(setting, value)| *value != setting.get(&base));
        let name = (preset != Preset::STANDARD).then(|| format!("--{PRESET} {}", preset.name));
        Vec::from_iter(name.into_iter().chain(changed.map(|(setting, value)| spelt(&Term::Setting(setting, value)))))
    };
    Preset::ALL.iter().map(from_preset).min_by_key(Vec::len).into_iter().flatten()
}

/// A choice as the user would give it.
pub(crate) fn spelt(term: &Term) -> String {
    match *term {
        Term::Seed(seed) => format!("--seed {seed}"),
        Term::Rounds(rounds) => format!("--rounds {rounds}"),
        Term::Setting(setting, value @ SettingValue::Switch(_)) if value == setting.default_value() => {
            setting.title.into()
        }
        Term::Setting(setting, SettingValue::Switch(_)) => format!("--{}", long_name(setting)),
        Term::Setting(setting, value) => format!("--{} {}", long_name(setting), typed(setting, value)),
        Term::Melee(seats) => format!("--melee {seats}"),
        Term::Brood(count) => format!("--brood {count}"),
        Term::RedQueen(Some(period)) => format!("--red-queen {period}"),
        Term::RedQueen(None) => "no --red-queen".into(),
        Term::Ancestors => "other --from warriors".into(),
        _ => term.to_string(),
    }
}

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Battle settings")]
pub(crate) struct SettingsArgs {
    /// Decides every random draw [default: one is chosen and printed]
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>(0..=u64::MAX), allow_negative_numbers = true)]
    seed: Option<u64>,

    #[command(flatten)]
    settings: SettingFlags,

    #[command(flatten)]
    pub defines: DefineArgs,

    /// CPU cores to use; it never changes a result [default: all]
    #[arg(long, short, value_name = "N", value_parser = whole_number::<usize>(JOBS), allow_negative_numbers = true)]
    jobs: Option<usize>,
}

impl SettingsArgs {
    pub fn settings(&self) -> Settings {
        self.settings.settings_for(None)
    }

    /// The warriors that these arguments name, assembled for the settings and with `-D`.
    pub fn entrants(&self, arguments: &[PathBuf]) -> Result<Vec<Entrant>> {
        let entrants = roster::load_entrants(arguments, &self.settings(), &self.defines)?;
        self.note_unused_preset(&entrants);
        Ok(entrants)
    }

    /// As [`Self::entrants`], for the preset that they all name unless `--preset` is given. It gives those settings too.
    pub fn entrants_in_own_preset(&self, arguments: &[PathBuf]) -> Result<(Vec<Entrant>, Settings)> {
        let sources = roster::find_all(arguments)?;
        let mut presets = sources.iter().flatten().map(Source::preset);
        let shared = presets.next().flatten().filter(|&first| presets.all(|preset| preset == Some(first)));
        let settings = self.settings.settings_for(shared);
        let entrants = roster::assemble(sources.into_iter(), &settings, &self.defines)?;
        if shared.is_none() {
            self.note_unused_preset(&entrants);
        }
        Ok((entrants, settings))
    }

    pub fn note_unused_preset(&self, entrants: &[Entrant]) {
        let mut meant = entrants.iter().filter_map(|entrant| Some((&entrant.origin, entrant.warrior.preset?)));
        if let (None, Some((origin, preset))) = (self.settings.preset, meant.find(|(_, it)| *it != Preset::STANDARD)) {
            terminal::note(format_args!(
                "note: {origin} is meant for {0}; give --preset {0} to play that",
                preset.name
            ));
        }
    }

    /// Puts a hill's settings in place of the defaults and of any `.preset`. The flags still override them.
    pub fn start_from(&mut self, base: &Settings) {
        if self.settings.preset.is_none() {
            self.settings.preset = Some(Preset::STANDARD);
            self.settings.changes.splice(..0, Setting::ALL.iter().map(|setting| (setting, setting.get(base))));
        }
    }

    pub fn has_preset(&self) -> bool {
        self.settings.preset.is_some()
    }

    pub fn has_seed(&self) -> bool {
        self.seed.is_some()
    }

    /// The given seed, or a new one.
    pub fn choose_seed(&self) -> u64 {
        self.seed.unwrap_or_else(new_seed)
    }

    pub fn workers(&self) -> Workers<'static> {
        Workers::new(self.jobs.and_then(NonZeroUsize::new))
    }
}

/// The settings of a command whose warriors are fixed.
#[derive(clap::Args, Clone, Default)]
pub(crate) struct BoutArgs {
    #[command(flatten)]
    pub settings: SettingsArgs,

    /// A warrior's origin; give it once for each warrior [default: random]
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    at: Vec<Point>,
}

impl BoutArgs {
    pub fn bout(&self, entrants: Vec<Entrant>) -> Result<Bout> {
        let settings = self.settings_with_origins();
        settings.check(entrants.len())?;
        Ok(Bout { entrants, settings, seed: self.settings.choose_seed() })
    }

    /// The battle for when no warrior is named.
    pub fn showcase(&self) -> Result<Bout> {
        let bout = Bout::showcase(self.settings_with_origins(), self.settings.choose_seed());
        bout.settings.check(bout.entrants.len())?;
        Ok(bout)
    }

    fn settings_with_origins(&self) -> Settings {
        let mut settings = self.settings.settings();
        settings.origins.clone_from(&self.at);
        settings
    }

    /// A link's battle, with whatever these flags change.
    pub fn linked(&self, shared: &SharedBattle) -> Result<Bout> {
        let SettingsArgs { seed, settings: flags, defines, .. } = &self.settings;
        let mut settings = flags.preset.map_or_else(|| shared.settings.clone(), Preset::settings);
        flags.changes.iter().try_for_each(|&(setting, value)| setting.set(&mut settings, value))?;
        settings.origins.clone_from(if self.at.is_empty() { &shared.settings.origins } else { &self.at });
        settings.check(shared.warriors.len())?;
        let entrants =
            roster::assemble(shared.warriors.iter().map(|warrior| Ok(warrior.to_source())), &settings, defines)?;
        Ok(Bout { entrants, settings, seed: seed.unwrap_or(shared.seed) })
    }
}

/// A seed for a command that was given none, short enough to type.
pub(crate) fn new_seed() -> u64 {
    fastrand::u32(..).into()
}

pub(crate) fn point(text: &str) -> Result<Point, String> {
    let number = whole_number(0..=u16::MAX.into());
    let point = text.split_once(',').and_then(|(x, y)| Some(Point::new(number(x).ok()?, number(y).ok()?)));
    point.ok_or_else(|| "write it as X,Y, each from 0 to one less than the field's side".into())
}

/// `--against`, for the commands that measure a warrior.
#[derive(clap::Args)]
pub(crate) struct OpponentArgs {
    /// The opponents: files, folders, built-ins' names, or a hill's file or address, which brings its settings too. -D leaves them as they are [default: the built-ins of the preset]
    #[arg(long, short, value_name = "PATH", num_args = 1..)]
    pub against: Vec<PathBuf>,
}

impl OpponentArgs {
    pub fn load(&self, settings: &Settings) -> Result<Vec<Entrant>> {
        let named = roster::load_entrants_in_folders(&self.against, settings, &DefineArgs::default())?;
        Ok(roster::with_built_ins(self.against.is_empty(), named, settings))
    }
}

/// `--melee`, for the commands that score.
#[derive(Clone, Copy)]
pub(crate) struct MeleeFlag {
    pub seats: usize,
    is_given: bool,
}

impl MeleeFlag {
    /// Takes a hill's number, unless the flag was given.
    pub fn start_from(&mut self, seats: u32) {
        if !self.is_given {
            self.seats = seats as usize;
        }
    }
}

impl clap::Args for MeleeFlag {
    fn augment_args(command: Command) -> Command {
        let flag = (Arg::new(MELEE).long(MELEE).value_name("N").default_value("2").allow_negative_numbers(true))
            .help("Warriors in each battle, from 2 to 8; a battle counts as one result for each pair in it")
            .value_parser(whole_number::<usize>(2..=MAX_WARRIORS as u64));
        command.arg(flag)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for MeleeFlag {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let seats = *matches.get_one(MELEE).expect("it has a default");
        Ok(Self { seats, is_given: matches.value_source(MELEE) == Some(ValueSource::CommandLine) })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flag| *self = flag)
    }
}
