//! The screens' side of `app/page.rs`.

use corelife_studio::link::Link;
use corelife_studio::workspace::Session;
use egui::Context;

use super::{Message, Screens};
use crate::clipboard;
use crate::editor::EditorScreen;
use crate::lab::LabScreen;
use crate::lessons::LessonScreen;
use crate::top_bar::Tab;
use crate::town::TownScreen;

impl Screens {
    pub fn go_to(&mut self, fragment: &str, step: Option<&Session>) {
        self.keep_work();
        self.work_list = None;
        self.message = None;
        if let Some((_, was_playing)) = self.setup.take() {
            self.arena.set_playing(was_playing);
        }
        let name = fragment.trim_start_matches('#');
        if let Some(step) = step {
            self.return_to(step);
        } else if let Some(tab) = Tab::named(name) {
            self.show(tab);
        } else if !name.is_empty() {
            let opened = Link::parse(fragment).map_err(|error| error.to_string());
            if let Err(reason) = opened.and_then(|link| self.open_link(link).map_err(|error| error.to_string())) {
                self.message = Some(Message::BadLink(sentence(&reason)));
            }
        }
        self.keeper.begin_step();
    }

    /// Puts back what one screen showed at an earlier step. The other screens stay as they are.
    fn return_to(&mut self, step: &Session) {
        let Some(tab) = Tab::named(&step.screen) else { return };
        let now = self.keeper.session.clone();
        match tab {
            Tab::Arena if step.battle != now.battle => {
                if let Some(battle) = &step.battle
                    && let Some((bout, tick)) = battle.bout(&*self.host)
                    && self.show_battle(bout, tick).is_ok()
                {
                    let opening = |session: &Session| session.draft.as_ref().map(|draft| draft.opening);
                    self.seating = battle.seating;
                    self.seating.draft_seat.take_if(|_| opening(step) != opening(&now));
                }
            }
            Tab::Laboratory if step.pattern != now.pattern => self.lab().reopen(step.pattern.as_ref()),
            Tab::Town if step.town != now.town => {
                self.keeper.session.town.clone_from(&step.town);
                self.town = None;
            }
            Tab::Lessons if self.unkept_answer().is_none() => {
                let link = |session: &Session| session.lesson.as_ref().map(|lesson| lesson.link.clone());
                if link(step) != link(&now) {
                    self.keeper.session.lesson.clone_from(&step.lesson);
                    self.lessons = None;
                    self.lesson_draft = None;
                }
            }
            _ => {}
        }
        self.show(tab);
    }

    pub fn result_in_words(&self) -> String {
        if let Some(Message::BadLink(problem)) = &self.message {
            return problem.clone();
        }
        match self.tab {
            Tab::Arena => self.arena.state_in_words(),
            Tab::Editor => {
                let in_words = |editor: &EditorScreen| editor.opponents_in_words(self.arena.bout(), self.seating);
                self.editor.as_ref().map(in_words).unwrap_or_default()
            }
            Tab::Laboratory => self.lab.as_ref().map(LabScreen::pattern_in_words).unwrap_or_default(),
            Tab::Town => self.town.as_ref().map(TownScreen::state_in_words).unwrap_or_default(),
            Tab::Lessons => self.lessons.as_ref().map(LessonScreen::result_in_words).unwrap_or_default(),
        }
    }

    pub fn screen_in_words(&self, ctx: &Context) -> String {
        let message = match &self.message {
            _ if self.keeper.failure().is_some() => self.keeper.failure().map(String::from),
            Some(Message::Warning(text) | Message::News(text)) => Some(text.clone()),
            Some(Message::Copied(_, text)) if clipboard::is_copied(ctx) => Some(text.clone()),
            _ => None,
        };
        let own = match (&self.work_list, self.tab) {
            (Some(list), _) => Some(list.in_words()),
            (_, Tab::Arena) => self.arena.notice_in_words(),
            (_, Tab::Editor) => self.editor.as_ref().map(EditorScreen::state_in_words),
            (_, Tab::Laboratory) => self.lab.as_ref().map(|lab| lab.state_in_words(ctx)),
            (_, Tab::Town) => None,
            (_, Tab::Lessons) => self.lessons.as_ref().map(LessonScreen::state_in_words),
        };
        [message, own].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

fn sentence(message: &str) -> String {
    let mut characters = message.chars();
    let first: String = characters.next().into_iter().flat_map(char::to_uppercase).collect();
    format!("{first}{}.", characters.as_str().trim_end_matches('.'))
}
