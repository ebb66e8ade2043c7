//! Catagolue's codes for objects, such as `xq4_153`. They are written by the census.

use super::error::{Cause, excerpt};
use super::metadata::Metadata;
use super::rows::CellCollector;
use crate::Cells;
use crate::census::common_name;

const STRIP_HEIGHT: i64 = 5;

/// An apgcode, perhaps with its rule, as in `xq4_153/b3s23`.
#[derive(Clone, Copy)]
pub(super) struct Apgcode<'a> {
    code: &'a str,
    rule: Option<&'a str>,
}

impl<'a> Apgcode<'a> {
    /// From one word, which may be the address of an object's page on Catagolue.
    pub fn parse(word: &'a str) -> Option<Self> {
        let path = word.split_once("/object/").map_or(word, |(_, path)| path);
        let (code, rule) = path.split_once('/').unwrap_or((path, ""));
        let (kind, spelling) = code.split_once('_')?;
        let number = ["xs", "xp", "xq", "yl"].iter().find_map(|prefix| kind.strip_prefix(prefix));
        let is_kind = number.is_some_and(|number| number.parse::<u64>().is_ok()) || matches!(kind, "ov" | "zz");
        let is_spelling = spelling.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let rule = Some(rule.trim_end_matches('/')).filter(|rule| !rule.is_empty());
        (is_kind && is_spelling && !word.contains(char::is_whitespace)).then_some(Self { code, rule })
    }

    pub fn read(self, metadata: &mut Metadata) -> Result<Cells, Cause> {
        let damaged = |why: &str| Cause::Damaged(format!("the apgcode `{}` {why}", excerpt(self.code)));
        let (kind, spelling) = self.code.split_once('_').unwrap_or_default();
        if !kind.starts_with('x') {
            return Err(damaged("does not spell its cells; only those that start with xs, xp or xq do"));
        }
        if spelling.is_empty() || spelling.replace("yy", "").ends_with('y') {
            return Err(damaged("is cut short"));
        }
        let cells = spelled(spelling)?;
        if kind.strip_prefix("xs").is_some_and(|population| population.parse() != Ok(cells.population())) {
            return Err(damaged(&format!("spells {} cells, so it is cut short or mistyped", cells.population())));
        }
        self.rule.map_or(Ok(()), |rule| metadata.set_rule(rule))?;
        metadata.pattern.name.get_or_insert_with(|| common_name(self.code).unwrap_or(self.code).into());
        Ok(cells)
    }
}

fn spelled(spelling: &str) -> Result<Cells, Cause> {
    let digit = |character: char| {
        let value = character.to_digit(36).filter(|_| !character.is_ascii_uppercase());
        value
            .map(i64::from)
            .ok_or_else(|| Cause::expected("only digits and small letters after an apgcode's `_`", spelling))
    };
    let mut cells = CellCollector::default();
    let mut x = 0;
    let mut top = 0;
    let mut characters = spelling.chars();
    while let Some(character) = characters.next() {
        match character {
            'w' => x += 2,
            'x' => x += 3,
            'y' => x += 4 + characters.next().map_or(Ok(0), digit)?,
            'z' => {
                x = 0;
                top += STRIP_HEIGHT;
            }
            _ => {
                let column = digit(character)?;
                (0..STRIP_HEIGHT).filter(|row| column >> row & 1 != 0).try_for_each(|row| cells.add(x, top + row))?;
                x += 1;
            }
        }
    }
    cells.finish()
}
