//! An answer as it is being written, and as the workspace keeps it.
//!
//! Progress is part of the answer's record. So two windows, a backup and the history treat both as they do a draft.

use std::sync::Arc;

use corelife_warriors::Source;
use serde::{Deserialize, Serialize};

use super::{Figures, Lesson, LessonError, LessonId, answer_source};
use crate::editor::{Draft, with_plain_line_ends};
use crate::link::SharedLesson;
use crate::workspace::{Autosave, Item, Kept, Kind, Workspace, WorkspaceError};

/// What makes an item an answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LessonWork {
    pub lesson: LessonId,
    /// Of all the passes so far, whatever the text is now.
    pub best: Option<Figures>,
}

/// Each lesson that has been passed, with its best figures.
pub fn best_results(workspace: &Workspace) -> Vec<(LessonId, Figures)> {
    let mut results: Vec<(LessonId, Figures)> = Vec::new();
    for LessonWork { lesson, best } in workspace.items().into_iter().filter_map(|kept| kept.item.answers) {
        let Some(figures) = best else { continue };
        match results.iter_mut().find(|(other, _)| *other == lesson) {
            Some((_, best)) => *best = best.best_with(figures),
            None => results.push((lesson, figures)),
        }
    }
    results
}

pub struct Answer {
    pub lesson: Arc<Lesson>,
    pub draft: Draft,
    best: Option<Figures>,
    /// The text that came in a link. It is not the user's work until it is changed.
    linked: Option<String>,
    workspace: Workspace,
    autosave: Autosave,
}

impl Answer {
    fn new(workspace: &Workspace, lesson: Arc<Lesson>, text: String) -> Self {
        let mut draft = Draft::new(text);
        draft.set_settings(&lesson.settings);
        let best = best_results(workspace).into_iter().find(|(id, _)| *id == lesson.id).map(|(_, best)| best);
        Self { lesson, draft, best, linked: None, workspace: workspace.clone(), autosave: Autosave::default() }
    }

    /// The user's answer with this identity, or else their latest, or else the starter.
    pub fn open(workspace: &Workspace, lesson: Arc<Lesson>, item: Option<&str>) -> Self {
        let mut answers = workspace.items();
        answers.retain(|kept| kept.item.answers.as_ref().is_some_and(|work| work.lesson == lesson.id));
        match answers.iter().find(|kept| Some(&*kept.id) == item).or(answers.first()) {
            Some(kept) => {
                Self { autosave: Autosave::of(kept.clone()), ..Self::new(workspace, lesson, kept.item.text.clone()) }
            }
            None => Self::new(workspace, Arc::clone(&lesson), lesson.starter.source.clone()),
        }
    }

    /// The answer in a link, which replaces none of the user's. If it has none, this is [`open`](Self::open).
    pub fn of_shared(workspace: &Workspace, shared: &SharedLesson, item: Option<&str>) -> Result<Self, LessonError> {
        let lesson = Lesson::of(&shared.lesson)?;
        let own = Self::open(workspace, Arc::clone(&lesson), item);
        Ok(match shared.answer.as_deref().map(with_plain_line_ends) {
            Some(text) if text != own.draft.text() => {
                Self { linked: Some(text.clone()), ..Self::new(workspace, lesson, text) }
            }
            _ => own,
        })
    }

    /// Whether it is just as it came in a link.
    pub fn is_linked(&self) -> bool {
        self.linked.as_deref() == Some(self.draft.text())
    }

    pub fn is_starter(&self) -> bool {
        self.draft.text() == self.lesson.starter.source
    }

    pub fn source(&self) -> Source {
        answer_source(self.draft.text())
    }

    /// The lesson, with the answer unless that is only the starter.
    pub fn shared(&self) -> SharedLesson {
        SharedLesson { lesson: self.lesson.id.clone(), answer: (!self.is_starter()).then(|| self.draft.text().into()) }
    }

    pub fn best(&self) -> Option<Figures> {
        self.best
    }

    pub fn record_pass(&mut self, figures: Figures) {
        if !self.is_linked() {
            self.best = Some(self.best.map_or(figures, |best| best.best_with(figures)));
        }
    }

    pub fn kept(&self) -> Option<&Kept> {
        self.autosave.held()
    }

    /// As the workspace would hold it.
    pub fn item(&self) -> Item {
        let mut item =
            Item::new(Kind::Answer, self.lesson.title.clone(), self.draft.text().into(), self.workspace.date());
        item.answers = Some(LessonWork { lesson: self.lesson.id.clone(), best: self.best });
        item
    }

    /// Whether closing the window now would lose nothing.
    pub fn is_kept(&self) -> bool {
        match self.kept() {
            Some(kept) => kept.item.text == self.draft.text() && best_of(&kept.item) == self.best,
            None => self.is_linked() || self.is_starter(),
        }
    }

    /// Shows another window's changes, unless this one has made its own, and stores those.
    pub fn keep(&mut self) -> Result<(), WorkspaceError> {
        if self.is_kept()
            && let Some(item) = self.autosave.follow(&self.workspace)
        {
            self.best = best_of(&item).into_iter().chain(self.best).reduce(Figures::best_with);
            self.draft.set(item.text);
        }
        if self.is_kept() {
            return Ok(());
        }
        let item = self.item();
        self.autosave.keep(&self.workspace, item)
    }
}

fn best_of(item: &Item) -> Option<Figures> {
    item.answers.as_ref()?.best
}
