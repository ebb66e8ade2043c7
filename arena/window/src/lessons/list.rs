//! The dialog that lists the course, with what has been passed.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use corelife_studio::lesson::{Answer, Figures, LESSON_ENDING, Lesson, best_results, course};
use corelife_studio::workspace::Workspace;
use egui::{Align2, Context, FontId, RichText, Ui, vec2};

use super::drawing::GOAL;
use super::task::PASS;
use crate::file_picker::{FilePicker, Picked};
use crate::host::Host;
use crate::{dialog, focus, theme};

pub(super) enum Choice {
    Lesson(Arc<Lesson>),
    File(PathBuf),
    Close,
}

pub(super) struct LessonList {
    host: Rc<dyn Host>,
    /// For each lesson of the course.
    best: Vec<Option<Figures>>,
    current: Option<usize>,
    has_scrolled: bool,
    picker: Option<FilePicker>,
}

impl LessonList {
    /// `open` may have a pass that is not stored yet.
    pub fn new(host: Rc<dyn Host>, workspace: &Workspace, open: &Answer) -> Self {
        let results = best_results(workspace);
        let best = |lesson: Arc<Lesson>| {
            let stored = results.iter().find(|(id, _)| *id == lesson.id).map(|(_, best)| *best);
            open.best().filter(|_| open.lesson.id == lesson.id).or(stored)
        };
        let best = course().map(best).collect();
        Self { host, best, current: open.lesson.number(), has_scrolled: false, picker: None }
    }

    pub fn show(&mut self, ctx: &Context) -> Option<Choice> {
        if let Some(picker) = &mut self.picker {
            return Some(if let Picked::File(path) = picker.show(ctx)? { Choice::File(path) } else { Choice::Close });
        }
        let mut choice = None;
        let closes = dialog::show(ctx, "All lessons", 520.0, |ui| {
            let passed = self.best.iter().flatten().count();
            ui.label(theme::note(format!("You have passed {passed} of {}. Take them in any order.", course().len())));
            choice = dialog::list(ui, "lessons", 84.0, |ui| self.rows(ui)).map(Choice::Lesson);
            let open_file = |ui: &mut Ui| {
                if ui.button("Open a lesson file…").clicked() {
                    self.picker.insert(FilePicker::new(Rc::clone(&self.host), "Open a lesson", &[LESSON_ENDING])).ask();
                }
            };
            egui::Sides::new().height(30.0).show(ui, open_file, |ui| ui.button("Close").clicked()).1
        });
        if closes { Some(Choice::Close) } else { choice }
    }

    fn rows(&mut self, ui: &mut Ui) -> Option<Arc<Lesson>> {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut chosen = None;
        for (number, (lesson, best)) in course().zip(&self.best).enumerate() {
            if lesson.previous().is_none_or(|previous| previous.course != lesson.course) {
                theme::section(ui, &lesson.course);
            }
            let is_current = self.current == Some(number);
            let title = RichText::new(format!("{}. {}", number + 1, lesson.title));
            let row = dialog::row(ui, 28.0, if is_current { title.color(GOAL) } else { title });
            let state = match best {
                Some(best) if lesson.par.is_some_and(|par| best.meets(par)) => format!("{best} ★"),
                Some(best) => best.to_string(),
                None => String::new(),
            };
            let right = row.rect.right_center() - vec2(8.0, 0.0);
            ui.painter().text(right, Align2::RIGHT_CENTER, &state, FontId::proportional(12.0), PASS);
            if is_current && !self.has_scrolled && !ui.is_sizing_pass() {
                row.scroll_to_me_animation(Some(egui::Align::Center), egui::style::ScrollAnimation::none());
                self.has_scrolled = true;
            }
            let help = lesson.par.map(|par| format!("Par, for a star: {par}")).unwrap_or_default();
            if focus::named(row, &format!("{} {state}", lesson.title)).on_hover_text(help).clicked() {
                chosen = Some(lesson);
            }
        }
        chosen
    }
}
