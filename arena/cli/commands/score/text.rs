//! What `corelife score` prints for people.

use std::io::{self, Write};

use corelife_league::Record;
use corelife_league::score::{PartScore, Scorecard};
use corelife_studio::battle::losses::LossSummary;
use corelife_text::listed;

use crate::terminal::table;

const CELLS_SHOWN: usize = 8;

/// One warrior's results. `replays` has a command for each opponent that it lost to.
pub(super) fn write_card(out: &mut dyn Write, card: &Scorecard, replays: &[Option<String>]) -> io::Result<()> {
    let [low, high] = card.interval;
    writeln!(out, "{} scores {:.1} (95%: {low:.1} to {high:.1}).", card.name, card.score)?;
    if let Some(PartScore { score, interval: [low, high], opponents, .. }) = &card.strong {
        writeln!(
            out,
            "Against the strong ones it scores {score:.1} (95%: {low:.1} to {high:.1}): {}.",
            listed(opponents)
        )?;
    }
    writeln!(out)?;
    let mut matchups: Vec<_> = card.opponents.iter().map(|matchup| &matchup.versus).zip(replays).collect();
    matchups.sort_by(|(a, _), (b, _)| a.score.total_cmp(&b.score));
    let rows = matchups.into_iter().map(|(versus, replay)| {
        let Record { wins, ties, losses } = versus.record;
        let [low, high] = versus.interval;
        let lead = [versus.name.clone(), format!("{:.1}", versus.score), format!("{low:.0} to {high:3.0}")];
        lead.into_iter().chain([wins, ties, losses].map(|count| count.to_string())).chain(replay.clone()).collect()
    });
    writeln!(
        out,
        "{}\n",
        table(&["against", ">score", ">95% interval", ">wins", ">ties", ">losses", "to see a loss"], rows)
    )
}

/// Why each warrior lost.
pub(super) fn write_causes(out: &mut dyn Write, cards: &[Scorecard], summaries: &[LossSummary]) -> io::Result<()> {
    for (card, losses) in cards.iter().zip(summaries) {
        write_losses(out, if cards.len() == 1 { "it" } else { &card.name }, losses)?;
    }
    Ok(())
}

fn write_losses(out: &mut dyn Write, subject: &str, losses: &LossSummary) -> io::Result<()> {
    if !losses.causes.is_empty() {
        let rows = losses.causes.iter().map(|count| {
            let lead = [count.cause.in_words().into(), count.losses.to_string()];
            lead.into_iter().chain(count.ticks.map(|tick| tick.to_string())).collect()
        });
        let others = (losses.unexamined > 0).then(|| vec!["out, not examined".into(), losses.unexamined.to_string()]);
        writeln!(
            out,
            "{}\n",
            table(
                &[&format!("why {subject} lost"), ">losses", ">earliest tick", ">median", ">latest"],
                rows.chain(others)
            )
        )?;
    }
    if !losses.cells.is_empty() {
        let rows = losses.cells.iter().take(CELLS_SHOWN).map(|count| {
            let [x, y] = count.cell.at;
            let label = count.cell.label.clone().unwrap_or_default();
            vec![format!("({x},{y})"), label, count.cell.line.to_string(), count.losses.to_string()]
        });
        writeln!(out, "{}\n", table(&["cell that was hit", "label", ">line", ">losses"], rows))?;
    }
    Ok(())
}

/// How each warrior compares with the first.
pub(super) fn write_comparison(out: &mut dyn Write, cards: &[Scorecard], origins: &[String]) -> io::Result<()> {
    let name = |place: usize| format!("{} ({})", cards[place].name, origins[place]);
    for (place, gain) in cards.iter().enumerate().filter_map(|(place, card)| Some((place, card.gain?))) {
        let size = format!("{:.1}", gain.score.abs());
        let [low, high] = gain.interval;
        let difference = match gain.score {
            _ if size == "0.0" => "the same as".into(),
            ..0.0 => format!("{size} below"),
            _ => format!("{size} above"),
        };
        let verdict = if gain.is_real { "That is more than luck" } else { "That could be luck" };
        let own = name(place);
        let first = name(0);
        writeln!(
            out,
            "{own} scores {difference} {first} in the same seats (95%: {low:+.1} to {high:+.1}). {verdict}."
        )?;
    }
    if cards.len() > 1 {
        writeln!(out)?;
    }
    Ok(())
}
