//! One piece of work, as it is stored.

use std::collections::HashSet;
use std::path::PathBuf;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use super::{Result, WorkspaceError};
use crate::lesson::LessonWork;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// A warrior's source.
    Draft,
    /// The source of an answer to a lesson.
    Answer,
    /// A Life pattern, as RLE or macrocell.
    Drawing,
    /// A file, byte for byte.
    File,
    /// A file of the pattern library.
    Pattern,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub kind: Kind,
    pub name: String,
    /// In milliseconds since 1970, or 0 if it is not known.
    pub changed: u64,
    pub text: String,
    /// Whether `text` stands for bytes that are not UTF-8.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_base64: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<DraftBase>,
    /// The lesson of an answer, and the progress in it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answers: Option<LessonWork>,
}

/// The file that a draft belongs to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DraftBase {
    pub path: String,
    /// What the file held when the draft last saw it.
    pub text: Option<String>,
}

impl Item {
    pub fn new(kind: Kind, name: String, text: String, changed: u64) -> Self {
        Self { kind, name, changed, text, is_base64: false, file: None, answers: None }
    }

    pub(super) fn of_bytes(kind: Kind, name: String, bytes: Vec<u8>, changed: u64) -> Self {
        match String::from_utf8(bytes) {
            Ok(text) => Self::new(kind, name, text, changed),
            Err(error) => Self { is_base64: true, ..Self::new(kind, name, STANDARD.encode(error.as_bytes()), changed) },
        }
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        if !self.is_base64 {
            return Ok(self.text.clone().into());
        }
        STANDARD.decode(&self.text).map_err(|error| WorkspaceError::Damaged(error.to_string()))
    }

    /// What its file is called, or would be. It is only ever a name, and never a path.
    pub fn file_name(&self) -> String {
        let is_safe = |c: char| !c.is_control() && !r#"/\:*?"<>|"#.contains(c);
        let name: String = self.name.chars().map(|c| if is_safe(c) { c } else { '_' }).collect();
        let name = Some(name.trim_start_matches(['.', ' '])).filter(|name| !name.is_empty()).unwrap_or("untitled");
        match self.kind {
            Kind::Draft | Kind::Answer => format!("{name}.cl"),
            Kind::Drawing if self.text.starts_with("[M2]") => format!("{name}.mc"),
            Kind::Drawing => format!("{name}.rle"),
            Kind::File | Kind::Pattern => name.into(),
        }
    }

    pub fn file_path(&self) -> Option<PathBuf> {
        self.file.as_ref().map(|file| file.path.clone().into())
    }

    /// Whether they hold the same work, whenever each was stored.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.kind == other.kind && self.name == other.name && self.text == other.text && self.answers == other.answers
    }

    /// Whether more than half of it is missing from a later version.
    pub(super) fn is_mostly_gone_from(&self, later: &Self) -> bool {
        if !matches!(self.kind, Kind::Draft | Kind::Answer) {
            return later.text.len() < self.text.len() / 2;
        }
        let later_words: HashSet<_> = later.text.split_whitespace().collect();
        let words = || self.text.split_whitespace();
        // The word that is being typed changes with each key.
        let lost = words().filter(|word| !later_words.contains(word) && !later.text.contains(word)).count();
        lost > words().count() / 2
    }
}
