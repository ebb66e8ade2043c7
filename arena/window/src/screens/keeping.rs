//! Stores the draft, the drawing, the answer and the session as they change, and goes on from a session that was stored.

use std::time::Duration;

use corelife_studio::editor::Editor;
use corelife_studio::editor::contest::Against;
use corelife_studio::host::files::FileError;
use corelife_studio::lesson::Answer;
use corelife_studio::workspace::{Item, OpenBattle, OpenPattern, Opponents, Session, WorkspaceError};
use egui::Context;

use super::Screens;
use crate::editor::EditorScreen;
use crate::lab::LabScreen;
use crate::lessons::LessonScreen;
use crate::top_bar::{self, Tab};

/// The least time between two storings.
const INTERVAL: Duration = Duration::from_millis(500);
const MOST_WAITING_STEPS: usize = 4;

/// A change to make to the browser's history.
pub struct HistoryStep {
    /// Whether to add a step, rather than change the present one.
    pub is_new: bool,
    /// The address from its `#` on. It describes the screen that is shown.
    pub fragment: String,
    /// What [`App::go_to`](crate::App::go_to) needs when the user comes back to this step.
    pub session: Session,
}

/// What can change with no input. It is quick to work out, unlike a [`Session`].
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    tab: Tab,
    battle: (u64, u32),
    pattern: Option<u64>,
    is_draft_kept: bool,
    is_answer_kept: bool,
}

pub(super) struct Keeper {
    /// As it was when it was last worked out. For a screen that has not been shown yet, it says what to start with.
    pub session: Session,
    /// What this window last stored.
    stored: Option<Session>,
    stamp: Option<Stamp>,
    /// Whether anything may have changed since it was last stored.
    is_stale: bool,
    next_storing: Duration,
    /// Why the draft or the drawing is not kept.
    failure: Option<String>,
    is_failure_dismissed: bool,
    /// The screen that the present step of the history stands for.
    step_tab: Option<Tab>,
    steps: Vec<HistoryStep>,
}

impl Keeper {
    pub fn new(session: Session) -> Self {
        Self {
            session,
            stored: None,
            stamp: None,
            is_stale: true,
            next_storing: Duration::ZERO,
            failure: None,
            is_failure_dismissed: false,
            step_tab: None,
            steps: Vec::new(),
        }
    }

    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref().filter(|_| !self.is_failure_dismissed)
    }

    /// The browser has moved to another step, so nothing more can be said of the last.
    pub fn begin_step(&mut self) {
        self.steps.clear();
        self.step_tab = None;
        self.hurry();
    }

    fn hurry(&mut self) {
        self.is_stale = true;
        self.next_storing = Duration::ZERO;
    }

    fn record(&mut self, tab: Tab, session: &Session) {
        let is_new = self.step_tab.replace(tab).is_some_and(|last| last != tab);
        // A desktop never takes them, so they must not pile up.
        if self.steps.len() == MOST_WAITING_STEPS {
            self.steps.remove(0);
        }
        let session = Session { screen: tab.name().to_ascii_lowercase(), ..session.clone() };
        self.steps.push(HistoryStep { is_new, fragment: String::new(), session });
    }
}

impl Screens {
    /// Goes on from a session. After a reload the battle is at its tick, and on a later visit it plays from its start.
    pub(super) fn resume(&mut self, session: &Session, is_reload: bool) {
        self.shows_welcome = !session.is_welcomed;
        self.lesson_draft = session.lesson.as_ref().and_then(|lesson| lesson.draft_opening);
        if let Some(editor) = session.draft.as_ref().and_then(|draft| Editor::reopen(&self.workspace, draft)) {
            self.put_in_editor(editor);
        }
        if let Some(battle) = &session.battle
            && let Some((bout, tick)) = battle.bout(&*self.host)
            // A visit to a hill starts with that hill's settings.
            && (is_reload || !self.host.has_hill() || bout.settings == self.arena.bout().settings)
            && self.show_battle(bout, if is_reload { tick } else { 0 }).is_ok()
        {
            self.seating = battle.seating;
            self.seating.draft_seat.take_if(|_| self.editor.is_none());
        }
        if let Some(tab) = Tab::named(&session.screen) {
            self.show(tab);
        }
    }

    /// Takes up a session's draft and battle, for a window that opens on another screen.
    pub(super) fn resume_unseen(&mut self, session: Session) {
        self.resume(&Session { screen: String::new(), ..session }, false);
    }

    /// It is called at the end of every frame.
    pub(super) fn keep_when_due(&mut self, ctx: &Context, has_input: bool) {
        let stamp = Some(self.stamp());
        self.keeper.is_stale |= has_input || self.keeper.stamp != stamp;
        if self.keeper.step_tab != Some(self.tab) {
            self.keeper.hurry();
        }
        if !self.keeper.is_stale {
            return;
        }
        match self.keeper.next_storing.checked_sub((self.host.clock().now)()) {
            Some(wait) => ctx.request_repaint_after(wait),
            None => {
                self.keep_work();
                // The status of the draft or the drawing may have changed.
                ctx.request_repaint();
            }
        }
    }

    fn stamp(&self) -> Stamp {
        Stamp {
            tab: self.tab,
            battle: self.arena.stamp(),
            pattern: self.lab.as_ref().map(|lab| lab.state().version().0),
            is_draft_kept: self.editor.as_ref().is_none_or(|editor| editor.state().is_kept()),
            is_answer_kept: self.unkept_answer().is_none(),
        }
    }

    pub fn workspace_changed(&mut self) {
        self.keeper.hurry();
        self.work_list.iter_mut().for_each(|list| list.refresh());
    }

    /// Stores everything now. Returns whether the draft, the drawing and the answer are safe.
    pub fn keep_work(&mut self) -> bool {
        let draft = self.editor.as_mut().map_or(Ok(()), EditorScreen::keep).map_err(|error| unkept("draft", error));
        let drawing = self.lab.as_mut().map_or(Ok(()), LabScreen::keep).map_err(|error| unkept("drawing", error));
        let answer = self.lessons.as_mut().map_or(Ok(()), LessonScreen::keep).map_err(|error| unkept("answer", error));
        self.keeper.failure = draft.and(drawing).and(answer).err();
        self.keeper.is_failure_dismissed &= self.keeper.failure.is_some();
        self.keep_session();
        self.keeper.stamp = Some(self.stamp());
        self.keeper.is_stale = false;
        self.keeper.next_storing = (self.host.clock().now)() + INTERVAL;
        self.keeper.failure.is_none()
    }

    fn keep_session(&mut self) {
        let session = self.session();
        let has_changed = self.keeper.stored.replace(session.clone()).as_ref() != Some(&session);
        if has_changed {
            // It holds none of the user's text, and a failure to store that is reported.
            let _ = self.workspace.keep_session(&session);
        }
        // The step that is being left must have the last changes to its screen.
        let left = self.keeper.step_tab.filter(|&tab| tab != self.tab && tab != Tab::Arena);
        left.into_iter().for_each(|tab| self.keeper.record(tab, &session));
        // The address has a drawing's cells, though the session has only its identity.
        let has_drawn = self.keeper.stamp.is_some_and(|stamp| stamp.pattern != self.stamp().pattern);
        if has_changed || has_drawn || self.keeper.step_tab != Some(self.tab) {
            self.keeper.record(self.tab, &session);
        }
        self.keeper.session = session;
    }

    fn session(&self) -> Session {
        let last = &self.keeper.session;
        Session {
            screen: self.tab.name().to_ascii_lowercase(),
            is_welcomed: !self.shows_welcome,
            battle: OpenBattle::new(self.arena.bout(), self.arena.resting_tick(), self.seating),
            draft: self.editor.as_ref().map(|editor| editor.state().as_open()).or_else(|| last.draft.clone()),
            pattern: self.lab.as_ref().map_or_else(|| last.pattern.clone(), LabScreen::as_open),
            town: self.town.as_ref().and_then(|town| town.link().to_url("").ok()).or_else(|| last.town.clone()),
            lesson: self.lesson_as_open(),
            against: self.against(),
        }
    }

    /// The user's latest choice of opponents for Score and Tune, unless that is the default.
    pub(super) fn against(&self) -> Option<Against> {
        let latest = self.editor.as_ref().and_then(EditorScreen::against).or(self.keeper.session.against.as_ref());
        latest.filter(|&against| *against != Against::default()).cloned()
    }

    pub fn take_history_steps(&mut self) -> Vec<HistoryStep> {
        let mut steps = std::mem::take(&mut self.keeper.steps);
        steps.iter_mut().for_each(|step| step.fragment = self.fragment(&step.session));
        steps
    }

    fn fragment(&self, session: &Session) -> String {
        let link = match (Tab::named(&session.screen), &session.battle) {
            // The address of a first visit is the one to bookmark.
            (Some(Tab::Arena), Some(battle))
                if !session.is_welcomed && battle.seating.opponents == Opponents::Showcase =>
            {
                Some(String::new())
            }
            (Some(Tab::Arena), battle) => battle.as_ref().map(|battle| battle.link.clone()),
            (Some(Tab::Laboratory), _) => match &session.pattern {
                Some(OpenPattern::Link(link)) => Some(link.clone()),
                _ => self.lab.as_ref().and_then(|lab| lab.state().short_link()),
            },
            (Some(Tab::Town), _) => session.town.clone(),
            (Some(Tab::Lessons), _) => session.lesson.as_ref().map(|lesson| lesson.link.clone()),
            _ => None,
        };
        link.unwrap_or_else(|| format!("#{}", session.screen))
    }

    /// The draft, the drawing and the answer, if they could not be stored.
    pub(super) fn unkept_work(&self) -> Vec<Item> {
        let draft = self.editor.as_ref().map(EditorScreen::state).filter(|editor| !editor.is_kept());
        let drawing = self.lab.as_ref().map(LabScreen::state).filter(|lab| !lab.is_kept());
        let drawing = drawing.and_then(|lab| lab.item(self.host.date()).ok());
        [draft.map(Editor::item), drawing, self.unkept_answer().map(Answer::item)].into_iter().flatten().collect()
    }

    pub(super) fn offer_unkept_work(&mut self, ctx: &Context) {
        let Some(downloads) = self.keeper.failure().and_then(|failure| top_bar::unkept(ctx, failure)) else { return };
        self.keeper.is_failure_dismissed = !downloads;
        for item in self.unkept_work().into_iter().filter(|_| downloads) {
            let remark = match self.host.download(&item.file_name(), item.text.as_bytes()) {
                Ok(None) => continue,
                Ok(Some(path)) => format!("It is in {}, as it is now.", corelife_text::shown(&path)),
                Err(error) => error.to_string(),
            };
            // The strip makes way for that.
            self.keeper.is_failure_dismissed = true;
            self.warn(remark);
        }
    }
}

fn unkept(what: &str, error: WorkspaceError) -> String {
    let reason = match error {
        // The path of a record means nothing to the user.
        WorkspaceError::File(FileError::Failed { reason, .. }) => reason,
        other => other.to_string(),
    };
    format!("Your {what} is not kept: {reason}.")
}
