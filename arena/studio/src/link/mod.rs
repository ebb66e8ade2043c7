//! Links that hold a whole battle, pattern, town or lesson in their fragment. `docs/browser.md` has the format.

mod battle;
mod lesson;
mod packing;
#[cfg(test)]
mod tests;
mod town;

use corelife_life::Pattern;
use corelife_life::format::{self, Format, FormatError};
use corelife_text as text;
use corelife_vm::SetupError;

pub use self::battle::{SharedBattle, SharedWarrior};
pub use self::lesson::SharedLesson;
pub use self::packing::pack;
pub use self::town::SharedTown;
use crate::lesson::{LessonError, LessonId};

/// The version of the format that is written.
pub const VERSION: u32 = 1;
/// The most characters after the `#`. Browsers take little more.
pub const MAX_CHARACTERS: usize = 1_000_000;
/// The most bytes that a link unpacks to.
pub const MAX_UNPACKED_BYTES: usize = 4 << 20;
/// The address of the site that was published with this build, if the builder gave one.
pub const PUBLISHED_SITE: Option<&str> = match option_env!("CORELIFE_PUBLISHED_SITE") {
    Some(site) if !site.is_empty() => Some(site),
    _ => None,
};
/// Where the page is unless the user says. With no published site, they serve it themselves as the manual shows.
pub const DEFAULT_SITE: &str = match PUBLISHED_SITE {
    Some(site) => site,
    None => "http://localhost:8000/",
};

const BATTLE: &str = "battle";
const PATTERN: &str = "pattern";
const TOWN: &str = "town";
const LESSON: &str = "lesson";
/// Before the name of a built-in lesson, which needs no packing.
const NAMED_LESSON: &str = "#lessons/";
/// Above this population a pattern is written as a macrocell, which does not spell out every cell.
const MOST_CELLS_AS_RLE: u128 = 100_000;

/// What a link holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "there is one at a time")]
pub enum Link {
    Battle(SharedBattle),
    Pattern(Pattern),
    Town(SharedTown),
    Lesson(SharedLesson),
}

/// Why a link cannot be made or opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    #[error("this link holds no battle or pattern: the part from its `#` on is missing")]
    Empty,
    #[error("this link is cut short or changed, as chat programs do to long ones: copy the whole of it again")]
    Damaged,
    #[error("this link was made by a newer CoreLife: it has {0}")]
    Newer(String),
    #[error("this link unpacks to more than the limit of {} MiB", MAX_UNPACKED_BYTES >> 20)]
    UnpacksTooLarge,
    #[error("this link is longer than the limit of {} characters", text::grouped(MAX_CHARACTERS as u64))]
    TooLong,
    #[error("this is too large for a link: send it as a file")]
    TooLargeToShare,
    #[error("this link is not valid: {0}")]
    Invalid(String),
    #[error("the link's battle cannot start: {0}")]
    Setup(SetupError),
    #[error("the link's pattern is not valid: {0}")]
    Pattern(FormatError),
    #[error("the link's lesson cannot be opened: {0}")]
    Lesson(LessonError),
}

impl Link {
    /// Whether this text was meant as a link, whole or not, and not as the name of a file or a warrior.
    pub fn is_meant(text: &str) -> bool {
        let text = text.trim_start().trim_start_matches(['<', '(']);
        let has_scheme = ["http://", "https://"].iter().any(|scheme| text.starts_with(scheme));
        has_scheme || split(text).is_some() || text.contains(NAMED_LESSON)
    }

    /// Reads a whole link, or its fragment with the `#`. Line breaks within it and punctuation around it do no harm.
    pub fn parse(text: &str) -> Result<Self, LinkError> {
        let text: String = text.split_whitespace().collect();
        if let Some((_, name)) = text.split_once(NAMED_LESSON) {
            let name = name.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
            return SharedLesson::of_built_in(name).map(Self::Lesson);
        }
        let (kind, rest) = split(&text).ok_or(LinkError::Empty)?;
        if rest.len() > MAX_CHARACTERS {
            return Err(LinkError::TooLong);
        }
        let mut parts = rest.trim_end_matches(|c: char| !c.is_ascii_alphanumeric()).split('&');
        let (version, packed) = parts.next().and_then(|first| first.split_once('.')).ok_or(LinkError::Damaged)?;
        match version.parse() {
            Ok(VERSION) => {}
            Ok(newer) if newer > VERSION => return Err(LinkError::Newer(format!("version {newer} of the format"))),
            _ => return Err(LinkError::Damaged),
        }
        let content = packing::unpack(packed)?;
        if kind == PATTERN {
            // As text it cannot be gzip, which would unpack past the limit.
            let content = std::str::from_utf8(&content).map_err(|_| LinkError::Damaged)?;
            return format::read(content.as_bytes()).map(Self::Pattern).map_err(LinkError::Pattern);
        }
        if kind == TOWN {
            return SharedTown::from_json(&content).map(Self::Town);
        }
        if kind == LESSON {
            return SharedLesson::from_json(&content).map(Self::Lesson);
        }
        let to_end = parts.any(|option| option == "end");
        Ok(Self::Battle(SharedBattle { to_end, ..SharedBattle::from_json(&content)? }))
    }

    /// The link to the page at `site`. With an empty `site` it is the fragment alone, from its `#`.
    pub fn to_url(&self, site: &str) -> Result<String, LinkError> {
        let page = site.split_once('#').map_or(site, |(page, _)| page).trim();
        let (kind, content, options) = match self {
            Self::Lesson(SharedLesson { lesson: LessonId::BuiltIn(name), answer: None }) => {
                return Ok(format!("{page}{NAMED_LESSON}{name}"));
            }
            Self::Lesson(lesson) => (LESSON, lesson.to_json(), ""),
            Self::Battle(battle) => (BATTLE, battle.to_json(), if battle.to_end { "&end" } else { "" }),
            Self::Pattern(pattern) => (PATTERN, pattern_text(pattern)?, ""),
            Self::Town(town) => (TOWN, town.to_json()?, ""),
        };
        if content.len() > MAX_UNPACKED_BYTES {
            return Err(LinkError::TooLargeToShare);
        }
        let fragment = format!("{kind}.{VERSION}.{}{options}", packing::pack(&content));
        if fragment.len() > MAX_CHARACTERS {
            return Err(LinkError::TooLargeToShare);
        }
        Ok(format!("{page}#{fragment}"))
    }
}

/// What kind of link it is, and all that follows the kind.
fn split(text: &str) -> Option<(&'static str, &str)> {
    let (_, fragment) = text.split_once('#')?;
    [BATTLE, PATTERN, TOWN, LESSON]
        .into_iter()
        .find_map(|kind| Some((kind, fragment.strip_prefix(kind)?.strip_prefix('.')?)))
}

pub(crate) fn pattern_text(pattern: &Pattern) -> Result<Vec<u8>, LinkError> {
    let format = if pattern.cells.population() > MOST_CELLS_AS_RLE { Format::Macrocell } else { Format::Rle };
    let mut text = Vec::new();
    format::write(pattern, format, &mut text).map_err(LinkError::Pattern)?;
    Ok(text)
}
