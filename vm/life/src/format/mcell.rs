//! Mirek Wójtowicz's MCell files: tagged lines, with runs after `#L`.

use super::error::{Cause, FormatError, excerpt};
use super::metadata::Metadata;
use super::runs::Runs;
use super::states::States;
use super::text::{Line, line_of, lines, number};
use crate::{Cells, Space};

/// The games whose rules may have two states.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

pub(super) fn read(text: &str, metadata: &mut Metadata) -> Result<Cells, FormatError> {
    let tagged = |tag: &str| lines(text).find_map(|line| Some((line.after(tag)?, line.number)));
    let (game, game_line) = tagged("#GAME").unwrap_or((GAMES[0], 1));
    if !GAMES.iter().any(|known| known.eq_ignore_ascii_case(game)) && !metadata.options.any_rule {
        return Err(Cause::MCellGame(excerpt(game)).at(game_line));
    }
    let (rule, rule_line) = tagged("#RULE").unwrap_or(("Life", game_line));
    let grid = match tagged("#BOARD") {
        Some((size, line)) => {
            let sides =
                size.split_once(['x', 'X']).and_then(|(width, height)| number::<u32>(width).zip(number::<u32>(height)));
            let (width, height) = sides.ok_or_else(|| Cause::expected("a size such as 100x80", size).at(line))?;
            let wraps = tagged("#WRAP").is_some_and(|(setting, _)| setting != "0");
            format!(":{}{width},{height}", if wraps { 'T' } else { 'P' })
        }
        None => String::new(),
    };
    metadata.set_rule(&format!("{rule}{grid}")).map_err(|cause| cause.at(rule_line))?;
    if game.eq_ignore_ascii_case(GAMES[0]) {
        metadata.states = States::Ages;
    }
    let mut body = String::new();
    for line in lines(text) {
        body += runs_in(line, metadata).map_err(|cause| cause.at(line.number))?;
        body.push('\n');
    }
    let mut runs = Runs::new(&body, 0);
    let cells = runs.read(metadata).map_err(|cause| cause.at(line_of(&body, runs.offset)))?;
    // As in MCell, the cells lie in the middle of a board.
    let Some(all) = cells.bounds().filter(|_| metadata.pattern.space != Space::PLANE) else { return Ok(cells) };
    Ok(cells.translated(-all.left - all.width() as i64 / 2, -all.top - all.height() as i64 / 2).map_err(Cause::from)?)
}

/// The runs on a line, if it has any. A description is kept.
fn runs_in<'a>(line: Line<'a>, metadata: &mut Metadata) -> Result<&'a str, Cause> {
    match line.text.split_once(char::is_whitespace).unwrap_or((line.text, "")) {
        ("#L", runs) => Ok(runs),
        ("#D" | "#N", _) => metadata.add_tagged(line.text).map(|()| ""),
        ("#DIV", _) => Err(Cause::Damaged("it has MCell's diversities, such as noise, which are not run".into())),
        (tag, _) if tag.is_empty() || tag.starts_with('#') => Ok(""),
        _ => Err(Cause::expected("a line that starts with `#L` or another tag", line.text)),
    }
}
