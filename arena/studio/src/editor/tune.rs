//! Tuning a draft's constants on every core, as `corelife tune --battles` does.

use std::sync::{Arc, OnceLock};

use corelife_assembler::analysis::Edit;
use corelife_assembler::{Define, with_constants};
use corelife_league::FightError;
pub use corelife_league::tune::Tuned;
use corelife_league::tune::{TuneError, Tuner};

use super::contest::Contest;
use super::{Editor, Notice};
use crate::host::pool::{Dispatcher, StopHandle};
use crate::host::task::{Background, Task};

/// How far the work has come, in battles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// Whether the search is over, and its best values are being tested on fresh seeds.
    pub is_testing: bool,
    pub fought: u64,
    pub total: u64,
}

/// What the job shares with the screen. Each stage has its own dispatcher, so that the first can be stopped alone.
struct Shared {
    contest: Contest,
    most_battles: u64,
    search: Dispatcher,
    test: Dispatcher,
    battles_of_test: OnceLock<u64>,
}

/// Dropping it stops the battles.
pub struct Tuning {
    shared: Arc<Shared>,
    task: Task<Result<Tuned, FightError>>,
    search: Option<StopHandle>,
    _test: StopHandle,
    /// It is `None` until the work has ended.
    pub ending: Option<Result<Tuned, String>>,
}

fn tuner(contest: &Contest) -> Result<Tuner<'_>, TuneError> {
    let Contest { draft, opponents, terms, .. } = contest;
    Tuner::new(draft, opponents, &terms.settings, terms.seed)?.with_melee(terms.melee)
}

impl Tuning {
    pub fn start(background: &dyn Background, contest: Contest, most_battles: u64) -> Result<Self, TuneError> {
        tuner(&contest)?;
        let (search, stops_search) = Dispatcher::new(background.pool());
        let (test, stops_test) = Dispatcher::new(background.pool());
        let shared = Arc::new(Shared { contest, most_battles, search, test, battles_of_test: OnceLock::new() });
        let task = Task::start(background, tune(Arc::clone(&shared)));
        Ok(Self { shared, task, search: Some(stops_search), _test: stops_test, ending: None })
    }

    /// Ends the search early. The best values so far are still tested.
    pub fn stop_searching(&mut self) {
        self.search = None;
    }

    /// Takes in the job's end. Returns whether it is still at work.
    pub fn poll(&mut self) -> bool {
        if let Some(result) = self.task.take() {
            let last = if self.shared.search.has_failed() { &self.shared.search } else { &self.shared.test };
            self.ending = Some(last.in_words(result));
        }
        self.task.is_busy()
    }

    pub fn contest(&self) -> &Contest {
        &self.shared.contest
    }

    pub fn progress(&self) -> Progress {
        match self.shared.battles_of_test.get() {
            Some(&total) => Progress { is_testing: true, fought: self.shared.test.battles(), total },
            None => {
                Progress { is_testing: false, fought: self.shared.search.battles(), total: self.shared.most_battles }
            }
        }
    }

    /// Each constant that was given a better value: its old value, and its new one.
    pub fn changes(&self) -> Vec<(i64, Define)> {
        let Some(Ok(tuned)) = &self.ending else { return Vec::new() };
        let change = |new: &Define| {
            let old = self.contest().draft.constants.iter().find(|constant| constant.is_named(&new.name))?.value?;
            (old != new.value).then_some((old.number()?, new.clone()))
        };
        tuned.constants.iter().filter_map(change).collect()
    }

    /// `text` with the new values. Whatever has been typed since the search began stays.
    pub fn applied_to(&self, text: &str) -> String {
        match &self.ending {
            Some(Ok(tuned)) if text == self.contest().draft.source => tuned.source.clone(),
            _ => with_constants(text, &Vec::from_iter(self.changes().into_iter().map(|(_, new)| new))),
        }
    }
}

async fn tune(shared: Arc<Shared>) -> Result<Tuned, FightError> {
    let mut tuner = tuner(&shared.contest).expect("it was checked at the start");
    tuner.search_with(shared.most_battles, &shared.search).await?;
    if shared.search.has_failed() {
        return Err(FightError::Stopped);
    }
    let rounds = tuner.usual_rounds();
    shared.battles_of_test.get_or_init(|| tuner.concluding_battles(rounds));
    tuner.conclude_with(rounds, &shared.test).await
}

impl Editor {
    /// Writes the new values into the draft, as one step of history.
    pub fn apply_tuned(&mut self, tuning: &Tuning) {
        if self.finish_typing() {
            let text = tuning.applied_to(self.draft.text());
            self.apply_edits(&[Edit { span: 0..self.draft.text().len(), text }]);
            self.notice = Some(Notice::Done("The draft has the new values. Undo takes them back.".into()));
        }
    }
}

#[test]
fn the_result_is_the_commands() {
    let text = ".preset nano\n.const STEP 0 in 0..31\nadd (1,STEP) ^(p) -> E | move (0,0) @(^p) -> W | p: data\n";
    let terms = corelife_league::Match::new(corelife_assembler::preset_of(text).unwrap().settings(), 5, 1);
    let contest = Contest::of(text, &["flea", "imp"], terms);
    let mut tuning = Tuning::start(&crate::host::task::AtOnce, contest, 1500).unwrap();
    assert!(!tuning.poll());

    let workers = corelife_league::Workers::default();
    let mut direct = tuner(tuning.contest()).unwrap();
    direct.search(1500, &workers).unwrap();
    let expected = direct.conclude(direct.usual_rounds(), &workers).unwrap();
    assert_eq!(serde_json::json!(tuning.ending), serde_json::json!({ "Ok": expected }));
    assert_ne!(expected.source, text);
    assert_eq!(tuning.applied_to(text), expected.source);
    assert_eq!(tuning.applied_to(&format!("; later\n{text}")), format!("; later\n{}", expected.source));
}
