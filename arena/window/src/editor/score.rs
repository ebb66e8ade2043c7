//! The side panel's Score tab: how the draft does against each built-in, and the battles that it lost.

use corelife_studio::battle::bout::Bout;
use corelife_studio::editor::Editor;
use corelife_studio::editor::score::{Loss, ROUNDS, Record, Scorecard, Scoring};
use corelife_studio::host::task::Background;
use egui::{Align2, Color32, FontId, Rect, RichText, Sense, Ui, pos2, vec2};

use super::colours::WARNING;
use crate::{dialog, theme};

const SHOWN_LOSSES: usize = 4;
const WIN: Color32 = Color32::from_rgb(46, 164, 255);
/// How often results are drawn while they come in.
const REFRESH: std::time::Duration = std::time::Duration::from_millis(200);

pub(super) struct ScorePanel {
    /// The warriors in each battle of the next score.
    melee: usize,
    scoring: Option<Scoring>,
    /// The last whole score before this one, on the same seeds.
    earlier: Option<f64>,
    /// The opponent whose losses are listed, if it is not the worst.
    chosen: Option<usize>,
}

impl Default for ScorePanel {
    fn default() -> Self {
        Self { melee: 2, scoring: None, earlier: None, chosen: None }
    }
}

impl ScorePanel {
    /// Starts again. Every version of the draft gets the `seed` that the first had, so that they can be compared.
    pub fn start(&mut self, background: &dyn Background, editor: &Editor, seed: u64) -> Result<(), String> {
        let settings = editor.draft.settings();
        let draft = editor.source().into_entrant_for(settings, &[]);
        let draft = draft.map_err(|_| "the draft cannot be scored until its errors are mended")?;
        let seed = self.scoring.as_ref().map_or(seed, Scoring::seed);
        if let Some(mut old) = self.scoring.take()
            && !old.poll()
            && old.failure.is_none()
        {
            let is_comparable = old.melee() == self.melee && old.is_of(&old.draft().source, settings);
            self.earlier = old.card().filter(|_| is_comparable).map(|card| card.score);
        }
        let opponents = corelife_warriors::built_ins_for(settings);
        self.scoring = Some(Scoring::start(background, &draft, opponents, settings, seed, self.melee));
        self.chosen = None;
        Ok(())
    }

    /// Returns a lost battle that was clicked, and the draft's seat in it.
    pub fn show(&mut self, ui: &mut Ui, editor: &Editor) -> Option<(Bout, usize)> {
        ui.horizontal(|ui| {
            ui.label(theme::note("Warriors"));
            for seats in [2, 3, 4, 6, 8] {
                let meaning = if seats == 2 { "Score by duels".into() } else { format!("Score by melees of {seats}") };
                ui.selectable_value(&mut self.melee, seats, seats.to_string()).on_hover_text(meaning);
            }
        });
        let Some(scoring) = &mut self.scoring else {
            ui.label(theme::note(format!("Press Score to fight each built-in {ROUNDS} times.")));
            return None;
        };
        let is_busy = scoring.poll();
        if let Some(failure) = &scoring.failure {
            ui.colored_label(theme::DANGER, format!("Cannot score: {failure}"));
            return None;
        }
        if is_busy {
            ui.ctx().request_repaint_after(REFRESH);
        }
        let card = scoring.card()?;
        let meetings = scoring.melee() as u64 - 1;
        summary(ui, &card, meetings, is_busy, self.earlier);
        if !scoring.is_of(editor.draft.text(), editor.draft.settings()) || scoring.melee() != self.melee {
            ui.label(theme::note("The draft or the settings have changed since.").color(WARNING));
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        let mut matchups = Vec::from_iter(card.opponents.iter().enumerate());
        matchups.sort_by_key(|(_, matchup)| matchup.versus.record.points());
        let mut clicked = None;
        let open = self.chosen.or((!is_busy).then_some(matchups[0].0));
        for (opponent, matchup) in matchups {
            if row(ui, &matchup.versus.name, matchup.versus.record, ROUNDS * meetings, open == Some(opponent)) {
                self.chosen = Some(opponent);
            }
            if open == Some(opponent) {
                clicked = losses(ui, &matchup.lost).map(|loss| scoring.replay(loss));
            }
        }
        clicked
    }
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
