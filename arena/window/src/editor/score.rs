//! The side panel's Results tab: how the draft does against each opponent, why it loses, and the battles that it lost.

use std::time::Duration;

use corelife_studio::battle::bout::Bout;
use corelife_studio::battle::losses::{CauseCount, LossSummary};
use corelife_studio::editor::Editor;
use corelife_studio::editor::contest::{Against, ROUNDS};
use corelife_studio::editor::score::{Loss, Progress, Record, Scorecard, Scoring};
use corelife_studio::host::task::Background;
use egui::{Align2, Color32, Context, FontId, Rect, RichText, Sense, Ui, pos2, vec2};

use super::colours::WARNING;
use crate::{dialog, double_click, theme};

const SHOWN_LOSSES: usize = 4;
const SHOWN_CELLS: usize = 4;
const WIN: Color32 = Color32::from_rgb(46, 164, 255);
/// How often results are drawn while they come in.
pub(super) const REFRESH: Duration = Duration::from_millis(200);

/// What the user asked for in the tab.
pub(super) enum Wish {
    Score,
    /// Show this battle, which has the draft in this seat.
    Watch(Box<Bout>, usize),
}

#[derive(Default)]
pub(super) struct ScorePanel {
    scoring: Option<Scoring>,
    /// The last whole score before this one, on the same seeds and against the same opponents.
    earlier: Option<f64>,
    /// The opponent whose losses are listed, if it is not the worst.
    chosen: Option<usize>,
    shows_causes: bool,
}

impl ScorePanel {
    /// Starts again. Every version of the draft gets the `seed` that the first had, so that they can be compared.
    pub fn start(
        &mut self,
        background: &dyn Background,
        editor: &Editor,
        against: &Against,
        seed: u64,
    ) -> Result<(), String> {
        let seed = self.scoring.as_ref().map_or(seed, |old| old.contest().terms.seed);
        let contest = editor.contest(against, seed).map_err(|reason| format!("cannot score: {reason}"))?;
        let old = self.scoring.take().filter(|old| old.contest().is_against(against, editor.draft.settings()));
        self.earlier = old.and_then(|old| {
            old.progress().filter(|progress| progress.is_whole).map(|progress| progress.card.score).or(self.earlier)
        });
        self.scoring = Some(Scoring::start(background, contest));
        self.chosen = None;
        Ok(())
    }

    pub fn poll(&mut self, ctx: &Context) {
        if self.scoring.as_mut().is_some_and(Scoring::poll) {
            ctx.request_repaint_after(REFRESH);
        }
    }

    pub fn in_words(&self) -> Option<String> {
        let scoring = self.scoring.as_ref()?;
        let score = scoring.progress().filter(|progress| progress.is_whole).map(|progress| progress.card.score);
        Some(match (score, &scoring.ending) {
            (_, Some(Err(reason))) => format!("Cannot score: {reason}."),
            (None, _) => "Scoring.".into(),
            (Some(score), None) => format!("It scores {score:.1}. Finding why it lost."),
            (Some(score), Some(Ok(losses))) => {
                let cause = |count: &CauseCount| format!("{} {}", count.cause.in_words(), count.losses);
                let causes = Vec::from_iter(losses.causes.iter().map(cause)).join(", ");
                format!("It scores {score:.1}. Losses: {}.", if causes.is_empty() { "none" } else { &causes })
            }
        })
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &Editor, against: &Against) -> Option<Wish> {
        let Some(scoring) = &self.scoring else {
            ui.label(theme::note(format!("Score fights each opponent {ROUNDS} times.")));
            return score_button(ui, "Score now");
        };
        if let Some(Err(reason)) = &scoring.ending {
            ui.colored_label(theme::DANGER, format!("Cannot score: {reason}."));
            return score_button(ui, "Score again");
        }
        let mut wish = None;
        if !scoring.contest().is_current(editor, against) {
            ui.label(theme::note("The draft, opponents or settings have changed since.").color(WARNING));
            wish = score_button(ui, "Score again");
        }
        let Some(Progress { card, is_whole }) = scoring.progress() else { return wish };
        let meetings = scoring.contest().terms.melee as u64 - 1;
        summary(ui, &card, meetings, !is_whole, self.earlier);
        ui.spacing_mut().item_spacing.y = 1.0;
        if is_whole {
            causes(ui, scoring.ending.as_ref().and_then(|ending| ending.as_ref().ok()), &mut self.shows_causes);
        }
        let mut matchups = Vec::from_iter(card.opponents.iter().enumerate());
        matchups.sort_by(|(_, a), (_, b)| a.versus.record.score().total_cmp(&b.versus.record.score()));
        let open = self.chosen.or(is_whole.then_some(matchups[0].0));
        for (opponent, matchup) in matchups {
            if row(ui, &matchup.versus.name, matchup.versus.record, ROUNDS * meetings, open == Some(opponent)) {
                self.chosen = Some(opponent);
            }
            if open == Some(opponent)
                && let Some((bout, seat)) = losses(ui, &matchup.lost).map(|loss| scoring.replay(loss))
            {
                wish = Some(Wish::Watch(bout.into(), seat));
            }
        }
        wish
    }
}

fn score_button(ui: &mut Ui, name: &str) -> Option<Wish> {
    ui.button(name).clicked().then(|| {
        double_click::ignore_second_click(ui.ctx());
        Wish::Score
    })
}

/// One line with the commonest cause, which opens on all of them. `losses` is `None` until they are found.
fn causes(ui: &mut Ui, losses: Option<&LossSummary>, is_open: &mut bool) {
    let arrow = if *is_open { '⏷' } else { '⏵' };
    let heading = match losses.map(|losses| losses.causes.first()) {
        None => "Finding why it lost…".into(),
        Some(None) => "It never lost".into(),
        Some(Some(commonest)) => format!("{arrow}  Why it lost: most often {}", commonest.cause.in_words()),
    };
    *is_open ^= dialog::row(ui, 22.0, RichText::new(heading).size(13.0)).clicked();
    let Some(losses) = losses.filter(|_| *is_open) else { return };
    let mut line = |count: usize, words: String| {
        ui.horizontal(|ui| {
            ui.label(RichText::new(format!("{count:6}")).monospace().size(12.0));
            ui.add(egui::Label::new(theme::note(words)).truncate());
        });
    };
    for CauseCount { cause, losses, ticks: [_, median, _] } in &losses.causes {
        line(*losses, format!("{}, around tick {}", cause.in_words(), theme::count(*median)));
    }
    if losses.unexamined > 0 {
        line(losses.unexamined, "out, not examined".into());
    }
    losses.cells.iter().take(SHOWN_CELLS).for_each(|count| line(count.losses, format!("ended on {}", count.cell)));
    ui.add_space(4.0);
}

/// `meetings` is the results that a battle gives.
fn summary(ui: &mut Ui, card: &Scorecard, meetings: u64, is_busy: bool, earlier: Option<f64>) {
    let record: Record = card.opponents.iter().map(|matchup| matchup.versus.record).sum();
    let fought = record.rounds() / meetings;
    let battles = ROUNDS * card.opponents.len() as u64;
    ui.horizontal(|ui| {
        ui.label(RichText::new(format!("{:.0}", record.score())).size(24.0));
        let earlier = earlier.map(|score| format!(", was {score:.0}")).unwrap_or_default();
        ui.label(theme::note(format!("of {}{earlier}", Record::BEST_SCORE)))
            .on_hover_text("Points in 100 battles: 3 for a win, and 1 for a tie");
    });
    if is_busy {
        ui.label(theme::note(format!("Fought {} of {}", theme::count(fought), theme::count(battles))));
    } else {
        let [low, high] = card.interval;
        ui.label(theme::note(format!("From {} battles, so probably {low:.0} to {high:.0}", theme::count(battles))));
        if let Some(strong) = &card.strong {
            ui.label(theme::note(format!("{:.0} against the strong ones", strong.score)))
                .on_hover_text(strong.opponents.join(", "));
        }
    }
    theme::bar(ui, 3.0, [(fought as f32 / battles as f32, if is_busy { theme::ACCENT } else { theme::LINE })]);
}

/// An opponent, a bar of wins, ties and losses, and the score. Returns whether it was clicked.
fn row(ui: &mut Ui, name: &str, record: Record, results: u64, is_open: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::click());
    let response = crate::focus::named(response, &format!("{name}: {:.0}", record.score()));
    let painter = ui.painter();
    let inner = rect.shrink2(vec2(6.0, 0.0));
    if is_open || response.hovered() {
        painter.rect_filled(rect, 4, theme::RAISED);
    }
    let name = theme::readable(&corelife_text::shortened(name, 11));
    painter.text(inner.left_center(), Align2::LEFT_CENTER, name, FontId::proportional(13.0), theme::TEXT);
    let score = format!("{:.0}", record.score());
    painter.text(inner.right_center(), Align2::RIGHT_CENTER, score, FontId::monospace(12.0), theme::TEXT);
    let mut left = inner.left() + 86.0;
    let width = inner.width() - 122.0;
    for (count, tint) in [(record.wins, WIN), (record.ties, theme::MUTED), (record.losses, theme::DANGER)] {
        let length = width * count as f32 / results as f32;
        painter.rect_filled(Rect::from_min_size(pos2(left, rect.center().y - 3.0), vec2(length, 6.0)), 0, tint);
        left += length;
    }
    let Record { wins, ties, losses, .. } = record;
    response.on_hover_text(format!("Won {wins}, tied {ties}, lost {losses}")).clicked()
}

/// The quickest losses, which are the plainest. Returns one that was clicked.
fn losses(ui: &mut Ui, losses: &[Loss]) -> Option<Loss> {
    let mut losses = losses.to_vec();
    losses.sort_by_key(|loss| (!loss.went_out, loss.tick));
    let more = losses.len().saturating_sub(SHOWN_LOSSES);
    let mut clicked = None;
    for &loss in losses.iter().take(SHOWN_LOSSES) {
        let how =
            if loss.went_out { format!("Out at tick {}", theme::count(loss.tick)) } else { "Lost on area".into() };
        let text = RichText::new(format!("  ⏵  {how}, seed {}", loss.seed)).size(13.0).color(theme::DANGER);
        if dialog::row(ui, 20.0, text).on_hover_text("Watch this battle").clicked() {
            clicked = Some(loss);
        }
    }
    if losses.is_empty() || more > 0 {
        ui.label(theme::note(if more > 0 { format!("       and {more} more") } else { "       No losses".into() }));
    }
    clicked
}
