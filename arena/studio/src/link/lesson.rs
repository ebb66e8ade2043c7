//! A lesson as a link holds it.

use serde::{Deserialize, Serialize};

use super::LinkError;
use crate::lesson::{Lesson, LessonId};

/// A lesson, and perhaps an answer to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SharedLesson {
    pub lesson: LessonId,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer: Option<String>,
}

impl SharedLesson {
    pub(super) fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("it is only text")
    }

    pub(super) fn from_json(json: &[u8]) -> Result<Self, LinkError> {
        serde_json::from_slice::<Self>(json).map_err(super::battle::invalid)?.checked()
    }

    pub(super) fn of_built_in(name: &str) -> Result<Self, LinkError> {
        Self { lesson: LessonId::BuiltIn(name.into()), answer: None }.checked()
    }

    fn checked(self) -> Result<Self, LinkError> {
        if self.answer.as_ref().is_some_and(|answer| answer.len() > corelife_assembler::MAX_SOURCE_BYTES) {
            return Err(LinkError::Invalid("its answer is larger than any source may be".into()));
        }
        let lesson = Lesson::of(&self.lesson).map_err(LinkError::Lesson)?;
        Ok(Self { lesson: lesson.id.clone(), ..self })
    }
}
