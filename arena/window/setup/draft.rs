//! A battle being set up, as it was typed. Plain state: it knows no window.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use corelife_studio::bout::Bout;
use corelife_vm::{MAX_WARRIORS, Point, Settings, Size};
use corelife_warriors::Entrant;

use crate::window::file_picker::ordinary_file;

/// A setting that is a whole number.
#[derive(Clone, PartialEq)]
pub(super) struct Number {
    pub label: &'static str,
    pub text: String,
    range: RangeInclusive<u64>,
}

impl Number {
    fn new(label: &'static str, value: impl ToString, range: RangeInclusive<u64>) -> Self {
        Self { label, text: value.to_string(), range }
    }

    /// Commas are allowed, since the scoreboard shows numbers with them.
    pub fn value<T: TryFrom<u64>>(&self) -> Result<T> {
        let Self { label, text, range } = self;
        let number = text.trim().replace(',', "").parse().ok().filter(|number| range.contains(number));
        (number.and_then(|number| T::try_from(number).ok()))
            .with_context(|| format!("{label} must be a whole number from {} to {}", range.start(), range.end()))
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct Form {
    pub seed: Number,
    pub width: Number,
    pub height: Number,
    pub ticks: Number,
    pub threads: Number,
    pub life: bool,
    pub life_period: Number,
    pub wild: Number,
}

impl Form {
    fn new(settings: &Settings, seed: impl ToString) -> Self {
        Self {
            seed: Number::new("Seed", seed, 0..=u64::MAX),
            width: Number::new("Width", settings.size.width, Settings::SIDES),
            height: Number::new("Height", settings.size.height, Settings::SIDES),
            ticks: Number::new("Tick limit", settings.tick_limit, Settings::TICK_LIMITS),
            threads: Number::new("Thread limit", settings.thread_limit, Settings::THREAD_LIMITS),
            life: settings.life,
            life_period: Number::new("Ticks a generation", settings.life_period, Settings::LIFE_PERIODS),
            wild: Number::new("Wild patterns", settings.wild_patterns, Settings::WILD_PATTERNS),
        }
    }

    /// Puts back the default of everything but the seed.
    pub fn reset(&mut self) {
        *self = Self::new(&Settings::default(), &self.seed.text);
    }

    fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::default();
        settings.size = Size::new(self.width.value()?, self.height.value()?);
        settings.tick_limit = self.ticks.value()?;
        settings.thread_limit = self.threads.value()?;
        settings.life = self.life;
        settings.life_period = self.life_period.value()?;
        settings.wild_patterns = self.wild.value()?;
        Ok(settings)
    }
}

pub(super) struct Seat {
    pub entrant: Entrant,
    /// `X,Y`, or nothing for a random origin.
    pub at: String,
}

impl Seat {
    fn origin(&self) -> Result<Point> {
        let pair = self.at.trim().trim_matches(['(', ')']).split_once(',');
        let point = pair.and_then(|(x, y)| Some(Point::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
        point.with_context(|| format!("Write the origin of {} as X,Y", self.entrant.name()))
    }
}

pub(super) struct Draft {
    pub seats: Vec<Seat>,
    pub form: Form,
}

impl Draft {
    pub fn new(bout: &Bout) -> Self {
        let seats = bout.entrants.iter().enumerate().map(|(index, entrant)| Seat {
            entrant: entrant.clone(),
            at: bout.settings.origins.get(index).map(|at| format!("{},{}", at.x, at.y)).unwrap_or_default(),
        });
        Self { seats: seats.collect(), form: Form::new(&bout.settings, bout.seed) }
    }

    pub fn is_full(&self) -> bool {
        self.seats.len() >= MAX_WARRIORS
    }

    pub fn add(&mut self, entrant: Entrant) -> Result<()> {
        ensure!(!self.is_full(), "No room for {}: a battle has at most {MAX_WARRIORS} warriors", entrant.name());
        self.seats.push(Seat { entrant, at: String::new() });
        Ok(())
    }

    pub fn add_file(&mut self, path: &Path) -> Result<()> {
        self.add(crate::roster::read(&ordinary_file(path)?)?.into_entrant()?)
    }

    /// The battle, or the first thing that is wrong with it. Only starting it tells whether the warriors find room.
    pub fn bout(&self) -> Result<Bout> {
        ensure!(!self.seats.is_empty(), "Add at least one warrior");
        let (seed, mut settings) = (self.form.seed.value()?, self.form.settings()?);
        let placed = self.seats.iter().filter(|seat| !seat.at.trim().is_empty());
        settings.origins = placed.map(Seat::origin).collect::<Result<_>>()?;
        settings.check(self.seats.len())?;
        Ok(Bout { entrants: self.seats.iter().map(|seat| seat.entrant.clone()).collect(), settings, seed })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draft() -> Draft {
        let entrants = ["imp", "dwarf"].map(|name| Entrant::built_in(name).unwrap()).into();
        Draft::new(&Bout { entrants, settings: Settings::default(), seed: 5 })
    }

    fn refusal(draft: &Draft) -> String {
        draft.bout().unwrap_err().to_string()
    }

    #[test]
    fn every_setting_reaches_the_battle_and_comes_back() {
        let mut draft = draft();
        let Form { seed, width, height, ticks, threads, life, life_period, wild } = &mut draft.form;
        let typed = [" 9", "40", "50", "10,000", "2", "3", "0"];
        for (number, text) in [seed, width, height, ticks, threads, life_period, wild].into_iter().zip(typed) {
            number.text = text.into();
        }
        (*life, draft.seats[0].at, draft.seats[1].at) = (false, "(1, 2)".into(), "20,30".into());
        let mut again = Draft::new(&draft.bout().unwrap());
        assert_eq!(
            crate::replay::battle(&again.bout().unwrap()),
            "corelife arena imp dwarf --seed 9 --size 40x50 --ticks 10000 --max-threads 2 --life-period 3 --wild 0 \
             --no-life --at 1,2 --at 20,30"
        );
        again.form.reset();
        assert_eq!(
            crate::replay::battle(&again.bout().unwrap()),
            "corelife arena imp dwarf --seed 9 --at 1,2 --at 20,30"
        );
    }

    #[test]
    fn each_mistake_is_named() {
        let mut draft = draft();
        draft.seats[0].at = "3,4".into();
        assert!(refusal(&draft).contains("for every warrior or for none"));
        draft.seats[1].at = "here".into();
        assert_eq!(refusal(&draft), "Write the origin of Dwarf as X,Y");
        draft.form.height.text = "15".into();
        assert_eq!(refusal(&draft), "Height must be a whole number from 16 to 1024");
        draft.seats.clear();
        assert_eq!(refusal(&draft), "Add at least one warrior");
    }

    #[test]
    fn broken_files_and_a_ninth_warrior_are_refused() {
        let (mut draft, file) = (draft(), tempfile::NamedTempFile::new().unwrap());
        assert!(draft.add_file(file.path()).unwrap_err().to_string().contains("does not assemble"));
        std::fs::write(file.path(), "move ^(0,0) ^(1,0) -> E").unwrap();
        (2..MAX_WARRIORS).for_each(|_| draft.add_file(file.path()).unwrap());
        assert!(draft.add_file(file.path()).unwrap_err().to_string().contains("at most 8"));
        assert_eq!(draft.bout().unwrap().entrants.len(), MAX_WARRIORS);
    }
}
