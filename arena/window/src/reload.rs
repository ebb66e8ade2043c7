//! Follows the warriors' files, and restarts the battle with the same seed when one is saved.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use corelife_assembler::MAX_SOURCE_BYTES;
use corelife_studio::battle::bout::Bout;
use corelife_studio::host::files::Files;
use corelife_warriors::{Origin, Source};
use egui::Context;

use crate::problem::Problem;
use crate::theme;

#[derive(Default)]
pub(crate) struct Reloader {
    paths: Vec<PathBuf>,
    /// The files that have changed since they were last read.
    changed: BTreeSet<PathBuf>,
    problems: BTreeMap<PathBuf, Problem>,
}

impl Reloader {
    /// The files to watch.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    pub fn file_changed(&mut self, path: PathBuf) {
        if self.paths.contains(&path) {
            self.changed.insert(path);
        }
    }

    /// Returns the battle to fight instead of `bout`, if any of its files has a new program.
    pub fn follow(&mut self, files: &dyn Files, bout: &Bout) -> Option<Bout> {
        let paths = bout.entrants.iter().filter_map(|entrant| match &entrant.origin {
            Origin::File(path) => Some(path),
            _ => None,
        });
        if !paths.clone().eq(&self.paths) {
            // A file may have been saved between being read and being watched. A pipe cannot be read again.
            let changed = paths.clone().filter(|path| files.read_existing(path, MAX_SOURCE_BYTES).is_ok());
            *self = Self { changed: changed.cloned().collect(), paths: paths.cloned().collect(), ..Self::default() };
        }
        let mut reloaded = None;
        for path in std::mem::take(&mut self.changed) {
            match with_saved(files, reloaded.as_ref().unwrap_or(bout), &path) {
                Ok(changed) => {
                    self.problems.remove(&path);
                    reloaded = changed.or(reloaded);
                }
                Err(problem) => _ = self.problems.insert(path, problem),
            }
        }
        reloaded
    }

    /// Shows what is wrong with any file, until it is mended or dismissed.
    pub fn show(&mut self, ctx: &Context) {
        if self.problems.is_empty() {
            return;
        }
        let corner = ctx.available_rect().min + egui::vec2(24.0, 24.0);
        egui::Area::new("reload".into()).fixed_pos(corner).show(ctx, |ui| {
            theme::card().stroke((1.0, theme::DANGER)).show(ui, |ui| {
                ui.set_width((ctx.screen_rect().width() * 0.45).min(560.0));
                let height = ctx.screen_rect().height() * 0.45 / self.problems.len() as f32;
                self.problems.values().for_each(|problem| problem.show(ui, height));
                ui.separator();
                egui::Sides::new().height(28.0).show(
                    ui,
                    |ui| ui.label(theme::note("The last good program is still fighting.")),
                    |ui| ui.button("Dismiss").clicked().then(|| self.problems.clear()),
                );
            });
        });
    }
}

/// The battle with a file's new text in it, or `None` if it has that text already.
fn with_saved(files: &dyn Files, bout: &Bout, path: &Path) -> Result<Option<Bout>, Problem> {
    let saved = Source::decode(path, &files.read_existing(path, MAX_SOURCE_BYTES)?);
    let mut bout = bout.clone();
    let mut changed = false;
    for entrant in bout.entrants.iter_mut().filter(|old| old.origin == saved.origin && old.source != saved.text) {
        *entrant = saved.clone().into_entrant_for(&bout.settings, &entrant.defines)?;
        changed = true;
    }
    Ok(changed.then_some(bout))
}

#[cfg(test)]
mod tests {
    use crate::memory_files::MemoryFiles;
    use corelife_warriors::Entrant;

    use super::*;

    const EAST: &str = "move ^(0,0) ^(1,0) -> E\n";
    const SOUTH: &str = "move ^(0,0) ^(0,1) -> S\n";

    #[test]
    fn an_error_keeps_the_battle_and_a_good_save_replays_its_seed() {
        let path = PathBuf::from("imp.cl");
        let imp = Source::decode(&path, EAST.as_bytes()).into_entrant().unwrap();
        let entrants = vec![imp.clone(), Entrant::built_in("dwarf").unwrap(), imp];
        let bout = Bout { entrants, settings: Default::default(), seed: 77 };
        let mut reloader = Reloader::default();
        let files = MemoryFiles::default();
        let mut save = |text: &str| {
            files.put(&path, text);
            reloader.file_changed(path.clone());
            (reloader.follow(&files, &bout), reloader.problems.get(&path).cloned())
        };
        let (None, Some(problem)) = save("\nmvoe ^(0,0) ^(1,0) -> E") else { panic!("the error was not kept out") };
        assert!(problem.details[0].message.starts_with("Line 2, column 1"), "{problem:?}");
        assert!(matches!(save(EAST), (None, None)));
        let (Some(Bout { entrants, seed: 77, .. }), None) = save(SOUTH) else { panic!("the save was not replayed") };
        assert_eq!([0, 1, 2].map(|index| &*entrants[index].source), [SOUTH, &bout.entrants[1].source, SOUTH]);
    }
}
