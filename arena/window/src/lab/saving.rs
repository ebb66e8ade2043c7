//! Keeping things: a pattern in the user's library or in a file, and the source of a warrior that sows it.

use std::path::Path;

use corelife_life::Pattern;
use corelife_life::format::{self, Format};
use corelife_studio::host::files::warrior_path;
use corelife_studio::lab::Lab;
use corelife_studio::patterns::{self, PatternLibrary};
use corelife_studio::workspace::{Kept, Workspace};
use corelife_text::shown;
use egui::{Context, Label, RichText, Ui};

use super::prompt::Prompt;
use crate::problem::{Problem, Result};
use crate::{clipboard, dialog, theme};

/// What takes the place of the scene, and so must wait if that cannot be stored.
#[derive(Clone)]
pub(super) enum NextScene {
    Open(Box<Pattern>),
    /// A link's pattern, which opens running.
    Play(Box<Pattern>),
    Resume(Box<Kept>),
    Quit,
}

/// How a dialog that saves has ended.
pub(super) struct Ending {
    /// What was saved and where, in words.
    pub saved: Option<String>,
    /// What no longer has to wait.
    pub next: Option<NextScene>,
}

/// Asks where to write, and once more before replacing what is there.
struct Destination {
    prompt: Prompt,
    /// The name that was found to be taken.
    taken: Option<String>,
}

impl Destination {
    fn new(name: &str) -> Self {
        Self { prompt: Prompt::with(name.into()), taken: None }
    }

    fn is_taken(&self) -> bool {
        self.taken.as_deref() == Some(self.prompt.text.trim())
    }

    /// Shows the field and the buttons. Returns whether to write, and whether to give up.
    fn show(&mut self, ui: &mut Ui, hint: &str, left: impl FnOnce(&mut Ui)) -> (bool, bool) {
        let entered = self.prompt.field(ui, hint);
        if self.is_taken() {
            ui.colored_label(theme::DANGER, "That exists already. Choose another name, or replace it.");
        }
        let (agreed, cancelled) = dialog::buttons(ui, if self.is_taken() { "Replace" } else { "Save" }, true, left);
        // A stray Enter must not destroy a file.
        (agreed || (entered && !self.is_taken()), cancelled)
    }

    /// Calls `write` with the name and with leave to replace. It answers with what it did, or nothing if taken.
    fn write(&mut self, write: impl FnOnce(&str, bool) -> Result<Option<String>>) -> Option<String> {
        let name = self.prompt.text.trim().to_owned();
        let result =
            if name.is_empty() { Err(Problem::new("type a name first")) } else { write(&name, self.is_taken()) };
        let done = self.prompt.accept(result)?;
        self.taken = done.is_none().then_some(name);
        done
    }
}

/// The format that a name asks for, or none if it is a name for the library.
fn file_format(name: &str) -> Result<Option<Format>> {
    let format = Path::new(name).extension().and_then(|ending| Format::from_ending(ending.to_str()?));
    let is_path = name.starts_with(['.', '~']) || Path::new(name).has_root();
    if format.is_none() && is_path {
        return Err(Problem::new(format!("a file's name must end in one of {}", patterns::usual_endings())));
    }
    Ok(format)
}

fn write_file(workspace: &Workspace, path: &Path, replaces: bool, bytes: &[u8]) -> Result<Option<String>> {
    if workspace.files().exists(path) && !replaces {
        return Ok(None);
    }
    // A full or missing history must not keep the user from saving.
    let _ = workspace.remember_file(path);
    workspace.files().write(path, bytes)?;
    Ok(Some(format!("Saved {}", shown(path))))
}

fn save(workspace: &Workspace, mut pattern: Pattern, name: &str, replaces: bool) -> Result<Option<String>> {
    if pattern.cells.is_empty() {
        return Err(Problem::new("there are no live cells to save"));
    }
    let Some(format) = file_format(name)? else {
        let library = PatternLibrary::of(workspace.files())?;
        match library.file(name)? {
            Some(_) if !replaces => return Ok(None),
            Some(old) => _ = workspace.remember_file(&old),
            None => {}
        }
        pattern.name = Some(name.into());
        return Ok(Some(format!("Saved in your library, as {}", shown(&library.save(name, &pattern, replaces)?))));
    };
    let mut bytes = Vec::new();
    format::write(&pattern, format, &mut bytes)?;
    let omissions = patterns::omissions(format, &pattern);
    let caveat = if omissions.is_empty() { String::new() } else { format!(", without its {}", omissions.join(" or ")) };
    let warning = patterns::golly_warning(format, &pattern).map_or(String::new(), |warning| format!(". {warning}"));
    let path = workspace.files().typed_path(name);
    Ok(write_file(workspace, &path, replaces, &bytes)?.map(|done| done + &caveat + &warning))
}

pub(super) struct Saving {
    destination: Destination,
    /// Whether to save the start of the run rather than the generation that is shown.
    saves_start: bool,
    /// What waits for the answer.
    then: Option<NextScene>,
}

impl Saving {
    pub fn new(saves_start: bool, then: Option<NextScene>) -> Self {
        Self { destination: Destination::new(""), saves_start, then }
    }

    /// Returns how it ended, once it has.
    pub fn show(&mut self, ctx: &Context, lab: &mut Lab, workspace: &Workspace) -> Option<Ending> {
        let run = &lab.run;
        let mut saves = false;
        let mut discards = false;
        let title = if self.then.is_some() { "Save your changes first?" } else { "Save" };
        let cancelled = dialog::show(ctx, title, 460.0, |ui| {
            let detail = format!("A name puts it in your library. A path writes a file: {}", patterns::usual_endings());
            ui.label(RichText::new(detail).color(theme::MUTED));
            if run.now.generation != run.origin.generation {
                ui.radio_value(
                    &mut self.saves_start,
                    true,
                    format!("As it began, at generation {}", run.origin.generation),
                );
                ui.radio_value(
                    &mut self.saves_start,
                    false,
                    format!("As it is now, at generation {}", run.now.generation),
                );
            }
            let cancelled;
            (saves, cancelled) = self.destination.show(ui, "Name or path", |ui| {
                discards = self.then.is_some() && ui.button("Discard").clicked();
            });
            cancelled
        });
        let pattern = if self.saves_start { run.origin.clone() } else { run.pattern() };
        let holds_start = pattern.generation == run.origin.generation;
        let saved =
            saves.then(|| self.destination.write(|name, replaces| save(workspace, pattern, name, replaces))).flatten();
        let is_settled = saved.is_some() || discards;
        // A later generation cannot be run backwards, so it does not keep the drawing.
        if saved.is_some() && holds_start {
            lab.mark_saved(workspace);
        }
        (cancelled || is_settled).then(|| Ending { saved, next: self.then.take_if(|_| is_settled) })
    }
}

/// The source of a warrior that sows the pattern.
pub(super) struct Sower {
    source: String,
    destination: Destination,
    is_copied: bool,
}

impl Sower {
    pub fn new(source: String) -> Self {
        Self { source, destination: Destination::new("sower.cl"), is_copied: false }
    }

    /// Returns how it ended, once it has.
    pub fn show(&mut self, ctx: &Context, workspace: &Workspace) -> Option<Ending> {
        let Self { source, destination, is_copied } = self;
        let mut saves = false;
        let cancelled = dialog::show(ctx, "A warrior that sows this pattern", 720.0, |ui| {
            dialog::well().show(ui, |ui| {
                let area = egui::ScrollArea::both().auto_shrink([false, true]);
                area.max_height(dialog::room(ctx, 130.0)).show(ui, |ui| {
                    ui.add(Label::new(RichText::new(source.as_str()).monospace()).extend());
                });
            });
            let cancelled;
            (saves, cancelled) = destination.show(ui, "Path", |ui| {
                if ui
                    .button(if *is_copied && clipboard::is_copied(ctx) { "Copied" } else { "Copy the source" })
                    .clicked()
                {
                    clipboard::copy(ctx, source.clone());
                    *is_copied = true;
                }
            });
            cancelled
        });
        let saved = saves
            .then(|| {
                destination.write(|name, replaces| {
                    write_file(workspace, &warrior_path(workspace.files(), name), replaces, source.as_bytes())
                })
            })
            .flatten();
        (cancelled || saved.is_some()).then_some(Ending { saved, next: None })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_only_at_the_second_asking() {
        let files = std::rc::Rc::new(crate::memory_files::MemoryFiles::default());
        let workspace = Workspace::new(files.clone(), || 1);
        let path = Path::new("pair.rle");
        files.put(path, "precious");
        let pattern = Pattern::new([(0, 0), (2, 1)].into_iter().collect());
        let mut destination = Destination::new(path.to_str().unwrap());
        let mut write =
            || destination.write(|name, replaces| save(&workspace, pattern.clone(), name, replaces)).is_some();
        assert_eq!((write(), files.text(path).unwrap().as_str()), (false, "precious"));
        assert!(write());
        assert_eq!(format::read(files.text(path).unwrap().as_bytes()).unwrap().cells, pattern.cells);
        assert_eq!(workspace.history()[0].item.text, "precious");
    }
}
