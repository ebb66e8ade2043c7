//! Selecting squares and threads, and going to the moments at which they matter.

use corelife_vm::Point;

use super::thread::{self, Forecast, Thread};
use super::timeline::Goal;
use super::{Debugger, autopsy};

impl Debugger {
    /// Selects a square, and the thread on it if there is one.
    pub fn select(&mut self, at: Point) {
        self.square = Some(at);
        let battle = self.battle();
        let stands_there = |warrior: &usize| battle.threads(*warrior).any(|square| square == at);
        let running = battle.next_thread().map(|(warrior, _)| warrior);
        let standing = running.into_iter().chain(0..battle.warriors().len()).find(stands_there);
        self.thread = standing.and_then(|warrior| self.find_thread(warrior, at));
    }

    /// Selects one of the [`running_order`](super::running_order).
    pub fn select_thread(&mut self, thread: Thread) {
        self.follow(Some(thread));
    }

    /// Selects the thread after the selected one, through all the warriors and round.
    pub fn select_next_thread(&mut self) {
        let battle = self.battle();
        let mut threads: Vec<_> = (0..battle.warriors().len())
            .flat_map(|warrior| battle.threads(warrior).map(move |at| (warrior, at)))
            .collect();
        threads.sort_unstable();
        let selected = self.thread.map(|thread| (thread.warrior, thread.at));
        if let Some(&(warrior, at)) = threads.iter().find(|&&thread| Some(thread) > selected).or(threads.first()) {
            self.thread = self.find_thread(warrior, at);
            self.square = Some(at);
        }
    }

    pub fn deselect(&mut self) {
        self.square = None;
        self.thread = None;
    }

    /// What the selected thread will do, or with none selected, the thread that runs next.
    pub fn forecast(&self) -> Option<Forecast> {
        thread::forecast(self.battle(), |thread| self.thread.is_none_or(|selected| selected == thread))
    }

    /// Pauses, and goes to any moment with this square selected, and no thread.
    pub fn visit(&mut self, goal: Goal, square: Point) {
        self.square = Some(square);
        self.thread = None;
        self.seeking = None;
        self.seek(goal);
    }

    /// Goes to what ended a warrior that is out, and says what that was.
    pub fn explain_exit(&mut self, warrior: usize) {
        if self.ahead.is_some() {
            self.pause();
            self.awaits_autopsy = Some(warrior);
            self.notice = Some("Replaying the battle, to see why…".into());
            return;
        }
        let entrant = &self.bout.entrants[warrior];
        let names = self.bout.names();
        let Some(autopsy) = autopsy::examine(self.moment(), warrior, entrant, &names) else { return };
        let culprit = autopsy.culprit;
        let explanation = autopsy.explanation();
        self.autopsy = Some(autopsy);
        self.visit_clue(culprit);
        self.notice = Some(explanation);
    }

    /// Goes to the event at this place in the autopsy's chain.
    pub fn visit_clue(&mut self, index: usize) {
        let Some(clue) = self.autopsy.as_ref().and_then(|autopsy| autopsy.chain.get(index)).cloned() else { return };
        self.visit(clue.goal, clue.square);
        if let Some(seek) = &mut self.seeking {
            seek.thread_to_find = clue.thread.map(|thread| (thread, 0));
        }
    }

    fn find_thread(&self, warrior: usize, at: Point) -> Option<Thread> {
        thread::forecast(self.battle(), |thread| (thread.warrior, thread.at) == (warrior, at))
            .map(|forecast| forecast.thread)
    }
}
