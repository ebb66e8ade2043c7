//! The flags that every command that fights has in common.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Arg, ArgAction, ArgMatches, Command};
use corelife_league::{Term, Workers};
use corelife_studio::battle::bout::Bout;
use corelife_studio::link::SharedBattle;
use corelife_vm::{Point, Setting, SettingValue, Settings, Size};
use corelife_warriors::Entrant;

use crate::defines::DefineArgs;
use crate::numbers::{dimensions, whole_number};
use crate::roster;

pub(crate) const JOBS: RangeInclusive<u64> = 1..=1024;

/// A flag for each [`Setting`]: the settings, and which of them were given.
#[derive(Clone, Default)]
pub(crate) struct SettingFlags(pub Settings, Vec<&'static Setting>);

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

fn flag(setting: &'static Setting) -> Arg {
    let default = setting.default_value();
    let range = setting.range.clone();
    let flag = Arg::new(setting.name).long(long_name(setting));
    let help = format!("{} [default: {default}]", setting.help);
    match default {
        SettingValue::Size(_) => flag.help(help).value_name("WxH").value_parser(move |text: &str| {
            dimensions(text, range.clone()).map(|(width, height)| SettingValue::Size(Size::new(width, height)))
        }),
        SettingValue::Number(_) => (flag.help(help).value_name("N").allow_negative_numbers(true))
            .value_parser(move |text: &str| whole_number(range.clone())(text).map(SettingValue::Number)),
        SettingValue::Switch(_) => flag.help(setting.help).action(ArgAction::SetTrue),
    }
}

impl clap::Args for SettingFlags {
    fn augment_args(command: Command) -> Command {
        command.args(in_flag_order().into_iter().map(flag))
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
        for setting in Setting::ALL {
            let given = match setting.default_value() {
                SettingValue::Switch(is_on) => matches.get_flag(setting.name).then_some(SettingValue::Switch(!is_on)),
                _ => matches.get_one(setting.name).copied(),
            };
            if let Some(value) = given {
                setting.set(&mut self.0, value).expect("the flag's parser knows the range");
                self.1.push(setting);
            }
        }
        Ok(())
    }
}

/// The flags that ask for these settings. None has its default.
pub(crate) fn changed(settings: &Settings) -> impl Iterator<Item = String> {
    let values = in_flag_order().into_iter().map(|setting| (setting, setting.get(settings)));
    let changed = values.filter(|(setting, value)| *value != setting.default_value());
    changed.map(|(setting, value)| spelt(&Term::Setting(setting, value)))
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
        Term::Setting(setting, value) => format!("--{} {value}", long_name(setting)),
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
        self.settings.0.clone()
    }

    /// The warriors that these arguments name, assembled for the settings and with `-D`.
    pub fn entrants(&self, arguments: &[PathBuf]) -> Result<Vec<Entrant>> {
        roster::load_entrants(arguments, &self.settings.0, &self.defines)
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
        let mut settings = self.settings.settings();
        settings.origins.clone_from(&self.at);
        settings.check(entrants.len())?;
        Ok(Bout { entrants, settings, seed: self.settings.choose_seed() })
    }

    /// A link's battle, with whatever these flags change.
    pub fn linked(&self, shared: &SharedBattle) -> Result<Bout> {
        let mut settings = shared.settings.clone();
        let SettingsArgs { seed, settings: flags, defines, .. } = &self.settings;
        flags.1.iter().try_for_each(|setting| setting.set(&mut settings, setting.get(&flags.0)))?;
        if !self.at.is_empty() {
            settings.origins.clone_from(&self.at);
        }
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
    /// The opponents: files, folders or built-ins' names. -D leaves them as they are [default: every built-in]
    #[arg(long, short, value_name = "PATH", num_args = 1..)]
    pub against: Vec<PathBuf>,
}

impl OpponentArgs {
    pub fn load(&self, settings: &Settings) -> Result<Vec<Entrant>> {
        let named = roster::load_entrants_in_folders(&self.against, settings, &DefineArgs::default())?;
        Ok(roster::with_built_ins(self.against.is_empty(), named, settings))
    }
}
