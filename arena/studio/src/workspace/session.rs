//! What each screen has open. It refers to drafts and drawings and is never their only copy, so any window may write it.

use std::path::Path;

use corelife_warriors::Origin;
use serde::{Deserialize, Serialize};

use super::{LARGEST_ITEM, Result, Seating, Workspace, WorkspaceError, decode, encode, id_of};
use crate::battle::bout::Bout;
use crate::editor::contest::Against;
use crate::host::files::{Files, Folder};
use crate::link::{Link, SharedBattle};

const SESSION: &str = "session.json";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Session {
    /// The name of the screen that is shown.
    pub screen: String,
    /// Whether the user is past the lines that say what the game is.
    pub is_welcomed: bool,
    pub battle: Option<OpenBattle>,
    pub draft: Option<OpenDraft>,
    pub pattern: Option<OpenPattern>,
    /// A link's fragment.
    pub town: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lesson: Option<OpenLesson>,
    /// Who Score and Tune fight, unless that is the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Against>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenLesson {
    /// A link's fragment. It has an answer only while that is as it came in a link.
    pub link: String,
    /// The identity of the user's answer.
    pub item: Option<String>,
    /// The [`OpenDraft::opening`] of the draft that the answer has become, while it is in the editor.
    pub draft_opening: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenBattle {
    /// A link's fragment, with the warriors, settings, seed and tick.
    pub link: String,
    /// The file that each warrior came from, if any.
    files: Vec<Option<String>>,
    pub seating: Seating,
}

/// The first of `item`, `file` and `text` that is there gives the draft.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct OpenDraft {
    /// Tells this opening of a draft from any other.
    pub opening: u32,
    pub item: Option<String>,
    pub file: Option<String>,
    pub name: String,
    /// That of a built-in or of a link's warrior, while it is unchanged.
    pub text: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OpenPattern {
    /// A drawing's identity.
    Item(String),
    /// A link's fragment, for a pattern that is unchanged.
    Link(String),
}

impl OpenBattle {
    /// There is none for a battle that is too large for a link.
    pub fn new(bout: &Bout, tick: u32, seating: Seating) -> Option<Self> {
        let link = Link::Battle(SharedBattle { tick, ..SharedBattle::of(bout) }).to_url("").ok()?;
        let file = |origin: &Origin| if let Origin::File(path) = origin { path.to_str().map(Into::into) } else { None };
        Some(Self { link, files: bout.entrants.iter().map(|entrant| file(&entrant.origin)).collect(), seating })
    }

    /// The battle and its tick. A warrior belongs to its file again if that still holds the same text.
    pub fn bout(&self, files: &dyn Files) -> Option<(Bout, u32)> {
        let Link::Battle(shared) = Link::parse(&self.link).ok()? else { return None };
        let mut bout = shared.bout().ok()?;
        for (entrant, path) in bout.entrants.iter_mut().zip(&self.files) {
            let Some(path) = path.as_ref().map(Path::new) else { continue };
            let bytes = files.read_existing(path, corelife_assembler::MAX_SOURCE_BYTES);
            if bytes.is_ok_and(|bytes| corelife_assembler::decode(&bytes) == entrant.source) {
                entrant.origin = Origin::File(path.into());
            }
        }
        Some((bout, shared.tick))
    }
}

impl Session {
    pub fn parse(json: &str) -> Option<Self> {
        decode(json.as_bytes()).ok()
    }

    pub fn to_json(&self) -> String {
        encode(self)
    }

    /// That of a tab of release 0.2.0, which kept only the path of its draft's recovery copy or file.
    pub fn of_draft_at(files: &dyn Files, path: &str) -> Self {
        let is_copy = files.folder(Folder::Recovery).is_ok_and(|folder| Path::new(path).starts_with(folder));
        let item = is_copy.then(|| id_of(Path::new(path)));
        let file = (!is_copy).then(|| path.into());
        Self { is_welcomed: true, draft: Some(OpenDraft { item, file, ..OpenDraft::default() }), ..Self::default() }
    }

    /// Another machine's paths mean nothing here.
    pub(super) fn forget_paths(&mut self) {
        self.battle.iter_mut().for_each(|battle| battle.files.clear());
        self.draft.iter_mut().for_each(|draft| draft.file = None);
    }
}

impl Workspace {
    /// That of the window that was used last.
    pub fn session(&self) -> Option<Session> {
        self.read_session().ok()
    }

    /// A newer release's session is left untouched.
    pub fn keep_session(&self, session: &Session) -> Result<()> {
        match self.read_session() {
            Err(newer @ WorkspaceError::Newer(_)) => Err(newer),
            _ => self.write_in("", SESSION, session).map(drop),
        }
    }

    fn read_session(&self) -> Result<Session> {
        decode(&self.files.read_existing(&self.folder(SESSION)?, LARGEST_ITEM)?)
    }
}
