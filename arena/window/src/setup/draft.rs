//! A battle being set up, as it was typed. Plain state: it knows no window.

use std::path::Path;

use corelife_assembler::MAX_SOURCE_BYTES;
use corelife_studio::battle::bout::Bout;
use corelife_studio::host::files::Files;
use corelife_vm::{MAX_WARRIORS, Point, Preset};
use corelife_warriors::{Entrant, Origin, Source};

use super::form::Form;
use crate::file_picker::as_written;
use crate::problem::{Problem, Result};

#[derive(Clone)]
pub(super) struct Seat {
    pub entrant: Entrant,
    /// `X,Y`, or nothing for a random origin.
    pub at: String,
    /// Whether it is the draft that the editor has open.
    pub is_in_editor: bool,
}

impl PartialEq for Seat {
    fn eq(&self, other: &Self) -> bool {
        (&self.entrant.origin, &self.entrant.source, &self.at)
            == (&other.entrant.origin, &other.entrant.source, &other.at)
    }
}

impl Seat {
    fn anywhere(entrant: Entrant) -> Self {
        Self { entrant, at: String::new(), is_in_editor: false }
    }

    fn origin(&self) -> Result<Point> {
        let pair = self.at.trim().trim_matches(['(', ')']).split_once(',');
        let point = pair.and_then(|(x, y)| Some(Point::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
        point.ok_or_else(|| Problem::new(format!("Write the origin of {} as X,Y", self.entrant.name())))
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct Draft {
    pub seats: Vec<Seat>,
    pub form: Form,
}

impl Draft {
    pub fn new(bout: &Bout) -> Self {
        let seats = bout.entrants.iter().enumerate().map(|(index, entrant)| Seat {
            entrant: entrant.clone(),
            at: bout.settings.origins.get(index).map(|at| format!("{},{}", at.x, at.y)).unwrap_or_default(),
            is_in_editor: false,
        });
        Self { seats: seats.collect(), form: Form::new(&bout.settings, bout.seed) }
    }

    /// Takes a preset's settings. Built-ins that are meant for another game give way to its own.
    pub fn choose(&mut self, preset: &Preset) {
        let settings = preset.settings();
        self.form = Form::new(&settings, &self.form.seed.text);
        let count = self.seats.len();
        self.seats.retain(|Seat { entrant, .. }| {
            !matches!(entrant.origin, Origin::BuiltIn(_))
                || entrant.warrior.preset.unwrap_or(Preset::STANDARD) == preset
        });
        let own = Bout::showcase(settings, self.form.seed.value().unwrap_or_default()).entrants;
        let wanted = count.min(own.len()).saturating_sub(self.seats.len());
        self.seats.extend(own.into_iter().take(wanted).map(Seat::anywhere));
    }

    pub fn is_full(&self) -> bool {
        self.seats.len() >= MAX_WARRIORS
    }

    pub fn add(&mut self, entrant: Entrant) -> Result<()> {
        if self.is_full() {
            return Err(Problem::new(format!(
                "No room for {}: a battle has at most {MAX_WARRIORS} warriors",
                entrant.name()
            )));
        }
        self.seats.push(Seat::anywhere(entrant));
        Ok(())
    }

    pub fn add_file(&mut self, files: &dyn Files, path: &Path) -> Result<()> {
        let path = as_written(files, path);
        let source = Source::decode(&path, &files.read_existing(&path, MAX_SOURCE_BYTES)?);
        self.add_source(source, false)
    }

    pub fn add_source(&mut self, source: Source, is_in_editor: bool) -> Result<()> {
        self.add(source.into_entrant_for(&self.form.settings().unwrap_or_default(), &[])?)?;
        self.seats.last_mut().into_iter().for_each(|seat| seat.is_in_editor = is_in_editor);
        Ok(())
    }

    /// The battle, or the first thing that is wrong with it. Only starting it tells whether the warriors find room.
    pub fn bout(&self) -> Result<Bout> {
        if self.seats.is_empty() {
            return Err(Problem::new("Add at least one warrior"));
        }
        let seed = self.form.seed.value()?;
        let mut settings = self.form.settings()?;
        let placed = self.seats.iter().filter(|seat| !seat.at.trim().is_empty());
        settings.origins = placed.map(Seat::origin).collect::<Result<_>>()?;
        settings.check(self.seats.len())?;
        let entrants = self.seats.iter().map(|seat| seat.entrant.reassembled(&settings)).collect::<Result<_, _>>()?;
        Ok(Bout { entrants, settings, seed })
    }
}

#[cfg(test)]
mod tests {
    use crate::memory_files::MemoryFiles;
    use corelife_vm::{Settings, Size};

    use super::super::form::Field;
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
        let mut typed = ["40", "50", "10,000", "2", "3", "0", "20", "7"].into_iter();
        for field in &mut draft.form.fields {
            field.numbers().iter_mut().for_each(|number| number.text = typed.next().unwrap().into());
            if let Field::Switch(is_on) = field {
                *is_on = false;
            }
        }
        draft.form.seed.text = " 9".into();
        draft.seats[0].at = "(1, 2)".into();
        draft.seats[1].at = "20,30".into();
        let mut usual = Settings::default();
        usual.origins = vec![Point::new(1, 2), Point::new(20, 30)];
        let mut changed = usual.clone();
        changed.size = Size::new(40, 50);
        changed.tick_limit = 10_000;
        changed.thread_limit = 2;
        changed.life = false;
        changed.life_period = 3;
        changed.wild_patterns = 0;
        changed.cell_limit = 20;
        changed.reach = 7;
        let mut again = Draft::new(&draft.bout().unwrap());
        assert_eq!(again.bout().map(|bout| (bout.seed, bout.settings)).unwrap(), (9, changed));
        again.choose(Preset::STANDARD);
        assert_eq!(again.bout().map(|bout| (bout.seed, bout.settings)).unwrap(), (9, usual));
    }

    #[test]
    fn each_mistake_is_named() {
        let mut draft = draft();
        draft.seats[0].at = "3,4".into();
        assert!(refusal(&draft).contains("for every warrior or for none"));
        draft.seats[1].at = "here".into();
        assert_eq!(refusal(&draft), "Write the origin of Dwarf as X,Y");
        let Field::Size([_, height]) = &mut draft.form.fields[0] else { panic!("the size comes first") };
        height.text = "15".into();
        assert_eq!(refusal(&draft), "Height must be a whole number from 16 to 1024");
        draft.seats.clear();
        assert_eq!(refusal(&draft), "Add at least one warrior");
    }

    #[test]
    fn warriors_are_assembled_for_the_settings() {
        let mut draft = draft();
        let files = MemoryFiles::default();
        files.put("wide.cl", ".assert WIDTH >= 50\njmp ^(WIDTH/4,0)");
        draft.add_file(&files, Path::new("wide.cl")).unwrap();
        let mut with_width = |width: &str| {
            draft.form.fields[0].numbers()[0].text = width.into();
            draft.bout().map(|bout| bout.entrants[2].warrior.program.cells().next().unwrap().1.to_string())
        };
        assert_eq!(with_width("60").unwrap(), "jmp ^(15,0)");
        assert_eq!(with_width("40").unwrap_err().headline, "wide.cl does not assemble: 1 error");
    }

    #[test]
    fn broken_files_and_a_ninth_warrior_are_refused() {
        let mut draft = draft();
        let files = MemoryFiles::default();
        let path = Path::new("a.cl");
        files.put(path, "");
        assert!(draft.add_file(&files, path).unwrap_err().to_string().contains("does not assemble"));
        files.put(path, "move ^(0,0) ^(1,0) -> E");
        (2..MAX_WARRIORS).for_each(|_| draft.add_file(&files, path).unwrap());
        assert!(draft.add_file(&files, path).unwrap_err().to_string().contains("at most 8"));
        assert_eq!(draft.bout().unwrap().entrants.len(), MAX_WARRIORS);
    }
}
