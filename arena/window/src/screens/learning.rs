//! The ways into and out of a lesson.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use corelife_studio::editor::Editor;
use corelife_studio::lesson::{Answer, Lesson, LessonError, MAX_LESSON_BYTES};
use corelife_studio::link::{Link, SharedLesson};
use corelife_studio::workspace::{Kept, OpenLesson, Opponents, Seating};
use corelife_text::shown;
use egui::Context;

use super::{DraftChoice, Message, Screens};
use crate::lessons::{LessonScreen, Request};
use crate::top_bar::Tab;

impl Screens {
    /// It starts with the session's lesson, or else the first.
    pub(super) fn lessons(&mut self) -> &mut LessonScreen {
        self.lessons.get_or_insert_with(|| {
            let reopen = |open: &OpenLesson| {
                let Link::Lesson(shared) = Link::parse(&open.link).ok()? else { return None };
                Answer::of_shared(&self.workspace, &shared, open.item.as_deref()).ok()
            };
            let answer = self.keeper.session.lesson.as_ref().and_then(reopen);
            let answer = answer.unwrap_or_else(|| Answer::open(&self.workspace, Lesson::first(), None));
            LessonScreen::new(self.host.clone(), self.workspace.clone(), answer)
        })
    }

    pub(super) fn lesson_as_open(&self) -> Option<OpenLesson> {
        let Some(answer) = self.lessons.as_ref().map(LessonScreen::answer) else {
            return self.keeper.session.lesson.clone();
        };
        let mut shared = answer.shared();
        shared.answer.take_if(|_| !answer.is_linked());
        let item = answer.kept().map(|kept| kept.id.clone());
        Some(OpenLesson { link: Link::Lesson(shared).to_url("").ok()?, item, draft_opening: self.lesson_draft })
    }

    pub(super) fn unkept_answer(&self) -> Option<&Answer> {
        self.lessons.as_ref().map(LessonScreen::answer).filter(|answer| !answer.is_kept())
    }

    /// The answer that was open stays in the workspace. If it cannot be stored, it stays open until the user has
    /// dismissed the strip that offers it.
    fn show_answer(&mut self, open: impl FnOnce(&Self) -> Result<Answer, LessonError>) -> Result<(), LessonError> {
        self.take_back_draft();
        self.keep_work();
        let answer = open(self)?;
        if self.unkept_answer().is_none() || self.keeper.failure().is_none() {
            self.lessons = Some(LessonScreen::new(self.host.clone(), self.workspace.clone(), answer));
        }
        self.tab = Tab::Lessons;
        self.shows_welcome = false;
        Ok(())
    }

    pub(super) fn open_lesson(&mut self, shared: &SharedLesson, item: Option<&str>) -> Result<(), LessonError> {
        self.show_answer(|screens| Answer::of_shared(&screens.workspace, shared, item))
    }

    pub(super) fn open_kept_answer(&mut self, kept: &Kept) {
        let Some(work) = &kept.item.answers else { return };
        if let Err(error) =
            self.open_lesson(&SharedLesson { lesson: work.lesson.clone(), answer: None }, Some(&kept.id))
        {
            self.warn(format!("Cannot open this answer: {error}."));
        }
    }

    pub(super) fn open_lesson_file(&mut self, path: &Path) {
        // In UTF-16 it has twice the bytes.
        let text = match self.host.read_existing(path, 2 * MAX_LESSON_BYTES) {
            Ok(bytes) => corelife_assembler::decode(&bytes),
            Err(error) => return self.warn(error.to_string()),
        };
        let open = |screens: &Self| Ok(Answer::open(&screens.workspace, Lesson::parse(&text)?.into(), None));
        if let Err(error) = self.show_answer(open) {
            self.warn(format!("{} is not a lesson: {error}.", shown(path.file_name().unwrap_or_default().as_ref())));
        }
    }

    /// The editor's draft, if it is the answer that was taken there.
    pub(super) fn answer_in_editor(&self) -> Option<&Editor> {
        let editor = self.editor.as_ref()?.state();
        (Some(editor.opening()) == self.lesson_draft).then_some(editor)
    }

    /// While the draft is an answer, it is scored and tuned against the lesson's opponents.
    pub(super) fn aim_editor_at_lesson(&mut self) {
        if self.answer_in_editor().is_some() {
            let lesson = Arc::clone(&self.lessons().answer().lesson);
            self.editor.iter_mut().for_each(|editor| editor.aim_at(&lesson.opponents));
        }
    }

    fn take_back_draft(&mut self) {
        if let Some(text) = self.answer_in_editor().map(|editor| editor.draft.text().to_owned()) {
            self.lessons().set_text(&text);
        }
        self.lesson_draft = None;
    }

    pub(super) fn lessons_frame(&mut self, ctx: &Context, elapsed: Duration) {
        self.shows_welcome = false;
        self.take_back_draft();
        self.lessons().frame(ctx, elapsed);
        let Some(request) = self.lessons().take_request() else { return };
        ctx.request_repaint();
        match request {
            Request::Open(lesson) => _ = self.show_answer(|screens| Ok(Answer::open(&screens.workspace, lesson, None))),
            Request::OpenFile(path) => self.open_lesson_file(&path),
            Request::Watch(bout, tick) => {
                self.show_battle(*bout, tick.unwrap_or(0)).expect("the lesson has started this battle");
                self.arena.set_playing(tick.is_none());
                self.seating = Seating::without_draft(Opponents::Linked);
            }
            Request::Download(source) => match self.host.download("mine.cl", source.as_bytes()) {
                Ok(Some(path)) => self.message = Some(Message::News(format!("It is in {}.", shown(&path)))),
                Ok(None) => {}
                Err(error) => self.warn(error.to_string()),
            },
            Request::Edit(bout, seat) => {
                self.arena.load(*bout).expect("the lesson has started this battle");
                self.seating = Seating::with_draft_in(seat);
                self.edit(DraftChoice::Answer);
            }
        }
    }
}
