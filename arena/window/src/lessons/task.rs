//! The words of a lesson: its task, its goal, its hints, and the verdict on an answer.

use corelife_studio::lesson::{Figures, Lesson, Paragraph};
use egui::{Align, Button, Color32, Frame, Label, RichText, ScrollArea, TopBottomPanel, Ui};

use super::drawing::GOAL;
use super::layout::pressed_once;
use super::{LessonScreen, Pane, Request, Reveal};
use crate::narrow::is_narrow;
use crate::{dialog, focus, theme};

pub(super) const PASS: Color32 = Color32::from_rgb(120, 220, 160);

fn prose(ui: &mut Ui, text: &str) {
    ui.add(Label::new(theme::with_code(&theme::readable(text), 14.0, theme::TEXT, theme::CODE)).wrap());
}

fn code(ui: &mut Ui, text: &str) {
    dialog::well().corner_radius(4).show(ui, |ui| {
        let label = Label::new(RichText::new(theme::readable(text.trim_end())).monospace().size(12.0)).extend();
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        ScrollArea::horizontal().id_salt(text).auto_shrink([false, true]).show(ui, |ui| ui.add(label));
    });
}

fn paragraphs(ui: &mut Ui, paragraphs: &[Paragraph]) {
    for paragraph in paragraphs {
        match paragraph {
            Paragraph::Prose(text) => prose(ui, text),
            Paragraph::Code(text) => code(ui, text),
        }
    }
}

fn card(ui: &mut Ui, tint: Color32, title: &str, contents: impl FnOnce(&mut Ui)) -> egui::Response {
    let card = Frame::new().stroke((1.0, tint)).corner_radius(6).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.label(RichText::new(title).color(tint));
        contents(ui);
    });
    card.response
}

fn scrolled(ui: &mut Ui, name: &str, to_top: bool, contents: impl FnOnce(&mut Ui)) {
    ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
    let area = ScrollArea::vertical().id_salt(name).auto_shrink([false, true]).animated(false);
    if to_top { area.vertical_scroll_offset(0.0) } else { area }.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 8.0;
        contents(ui);
        focus::reveal(ui);
    });
}

fn beside_par(lesson: &Lesson, figures: Figures) -> String {
    match lesson.par {
        Some(par) if par == figures => format!("{figures}. That is par."),
        Some(par) if figures.meets(par) => format!("{figures}. That beats par, which is {par}."),
        Some(par) => format!("{figures}. Par is {par}."),
        None => format!("{figures}."),
    }
}

impl LessonScreen {
    /// For a wide window. The verdict stays in view, above the buttons.
    pub(super) fn task_above_verdict(&mut self, ui: &mut Ui) {
        let reveal = self.reveal.take();
        if self.verdict.is_some() || self.checking.is_some() {
            let room = ui.available_height() * 0.55;
            let panel = TopBottomPanel::bottom("verdict").frame(Frame::new().inner_margin(egui::vec2(0.0, 4.0)));
            panel.show_separator_line(false).show_inside(ui, |ui| {
                ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
                let area = ScrollArea::vertical().min_scrolled_height(room).max_height(room);
                area.auto_shrink([false, true]).show(ui, |ui| self.verdict(ui));
            });
        }
        let is_new_lesson = reveal == Some(Reveal::Top) && self.verdict.is_none();
        scrolled(ui, "task", is_new_lesson, |ui| self.task(ui, reveal));
    }

    /// For a small screen.
    pub(super) fn verdict_above_task(&mut self, ui: &mut Ui) {
        let reveal = self.reveal.take();
        scrolled(ui, "task", reveal == Some(Reveal::Top), |ui| {
            self.verdict(ui);
            self.task(ui, reveal);
        });
    }

    fn task(&mut self, ui: &mut Ui, reveal: Option<Reveal>) {
        let lesson = self.lesson();
        if self.answer.is_linked() {
            ui.label(theme::note("This answer came in a link. It replaces none of yours."));
            if pressed_once(ui, Button::new("Show mine"), "Go to your own answer") {
                self.request = Some(Request::Open(self.lesson()));
            }
        }
        paragraphs(ui, &lesson.task);
        card(ui, GOAL, "Goal", |ui| {
            prose(ui, &lesson.goal_in_words(false));
            let par = lesson.par.map(|par| format!("Par, from the solution: {par}."));
            let best = self.answer.best().map(|best| format!("Your best: {best}."));
            let figures = Vec::from_iter(par.into_iter().chain(best));
            if !figures.is_empty() {
                ui.label(theme::note(figures.join(" ")));
            }
        });
        if is_narrow(ui.ctx()) && pressed_once(ui, Button::new("Edit the code"), "The same as Code") {
            self.pane = Pane::Code;
        }
        let mut last = None;
        for (number, hint) in (1..).zip(&lesson.hints).take(self.hints_shown) {
            let title = format!("Hint {number} of {}", lesson.hints.len());
            last = Some(card(ui, theme::MUTED, &title, |ui| paragraphs(ui, hint)));
        }
        if self.hints_shown > lesson.hints.len() {
            last = Some(card(ui, theme::MUTED, "A solution", |ui| {
                code(ui, &lesson.solution);
                if ui.button("Use it").on_hover_text("Replace your code. Undo brings that back").clicked() {
                    self.set_text(&lesson.solution);
                    self.pane = Pane::Code;
                }
            }));
        }
        if let Some(last) = last.filter(|_| reveal == Some(Reveal::LastHint)) {
            ui.scroll_to_rect_animation(last.rect, Some(Align::TOP), egui::style::ScrollAnimation::none());
        }
    }

    pub(super) fn hint_button(&mut self, ui: &mut Ui) {
        let hints = self.answer.lesson.hints.len();
        let (label, help) =
            if self.hints_shown < hints { ("Hint", "Show one more hint") } else { ("Solution", "Show an answer") };
        if pressed_once(ui, Button::new(label), help) {
            self.hints_shown = (self.hints_shown + 1).min(hints + 1);
            self.pane = Pane::Task;
            self.reveal = Some(Reveal::LastHint);
        }
    }

    fn verdict(&mut self, ui: &mut Ui) {
        let lesson = self.lesson();
        if let Some(checking) = &self.checking {
            let fought = checking.battles_fought();
            card(ui, theme::MUTED, &format!("Checking: {fought} of {} battles", lesson.battles()), |ui| {
                theme::bar(ui, 3.0, [(fought as f32 / lesson.battles() as f32, theme::ACCENT)]);
            });
        }
        let Some((verdict, text)) = self.verdict.clone() else { return };
        let is_current = text == self.shown_text;
        let tint = |tint| if is_current { tint } else { theme::MUTED };
        let title = |title| if is_current { title } else { "Before your last change" };
        match verdict {
            Ok(figures) => card(ui, tint(PASS), title("Passed"), |ui| {
                prose(ui, &beside_par(&lesson, figures));
                paragraphs(ui, &lesson.after);
                if lesson.wanted_score().is_some() {
                    ui.horizontal_wrapped(|ui| self.ways_on(ui, &text));
                }
            }),
            Err(failure) => card(ui, tint(theme::DANGER), title("Not yet"), |ui| prose(ui, &failure.reason)),
        };
    }

    /// For a warrior that has passed, and is worth keeping.
    fn ways_on(&mut self, ui: &mut Ui, source: &str) {
        if self.host.has_hill() && pressed_once(ui, Button::new("Challenge the hill"), "Send this warrior to the hill")
        {
            self.host.challenge(&self.answer.lesson.title, source);
        }
        if pressed_once(ui, Button::new("To the arena"), "Fight there, and choose other opponents with Set up")
            && let Some(battle) = self.field.battle()
        {
            self.request = Some(Request::Watch(battle.bout.clone().into(), None));
        }
        if pressed_once(ui, Button::new("Download"), "Save this warrior as a file, for any hill") {
            self.request = Some(Request::Download(source.into()));
        }
    }

    /// For the line under a page: the lesson, and the verdict or else the goal.
    pub fn result_in_words(&self) -> String {
        let lesson = &self.answer.lesson;
        let state = match self.verdict.as_ref().filter(|(_, text)| *text == self.shown_text) {
            Some((Ok(figures), _)) => format!("Passed: {}", beside_par(lesson, *figures)),
            Some((Err(failure), _)) => format!("Not yet. {}", failure.reason),
            None if self.checking.is_some() => "Checking.".into(),
            None => lesson.goal_in_words(false),
        };
        format!("{}. {}", lesson.title, state.replace('`', ""))
    }

    /// For a screen reader: a mistake in the source, or else the latest hint, or else the task.
    pub fn state_in_words(&self) -> String {
        let lesson = &self.answer.lesson;
        let said = |paragraphs: &[Paragraph]| Paragraph::lines_of(paragraphs).join(" ");
        match (self.field.unfit(), self.hints_shown.checked_sub(1)) {
            (Some(problem), _) => problem.into(),
            _ if self.has_passed() => said(&lesson.after),
            (None, None) => format!("{} {}", said(&lesson.task), lesson.goal_in_words(true)),
            (None, Some(last)) => match lesson.hints.get(last) {
                Some(hint) => format!("Hint {}: {}", last + 1, said(hint)),
                None => format!("A solution: {}", lesson.solution),
            },
        }
    }
}
