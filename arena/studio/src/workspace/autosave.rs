//! One window's hold on the draft or drawing that it has open.

use super::{Item, Kept, Removal, Result, Workspace, random_name};

#[derive(Default)]
pub struct Autosave {
    /// The version that this window last read or wrote.
    held: Option<Kept>,
    /// Whether this window wrote it.
    is_author: bool,
}

impl Autosave {
    pub fn of(kept: Kept) -> Self {
        Self { held: Some(kept), is_author: false }
    }

    pub fn held(&self) -> Option<&Kept> {
        self.held.as_ref()
    }

    /// Stores the next version. If that fails, the one before is still there.
    pub fn keep(&mut self, workspace: &Workspace, item: Item) -> Result<()> {
        // If another window has taken the version away, it has the identity too.
        let before = self.held.clone().filter(|held| workspace.files.exists(&held.path));
        let id = before.as_ref().map_or_else(random_name, |before| before.id.clone());
        let kept = workspace.write_version(id, item)?;
        if let Some(before) = before {
            let is_worth_keeping = !self.is_author || before.item.is_mostly_gone_from(&kept.item);
            retire(workspace, &before, is_worth_keeping);
        }
        self.held = Some(kept);
        self.is_author = true;
        Ok(())
    }

    /// Takes the item off the list, since the work is now `text`, and that is safe elsewhere.
    pub fn finish(&mut self, workspace: &Workspace, text: &str) {
        if let Some(held) = std::mem::take(self).held {
            retire(workspace, &held, held.item.text != text);
        }
    }

    /// Moves the item to the history.
    pub fn delete(&mut self, workspace: &Workspace) -> Result<()> {
        std::mem::take(self).held.map_or(Ok(()), |held| workspace.remove(&held.path, Removal::Deleted))
    }

    /// Catches up if another window has changed the item. Returns that version, if this window only looked on.
    /// A window that has worked on the item keeps its own text, as a separate item.
    pub fn follow(&mut self, workspace: &Workspace) -> Option<Item> {
        let held = self.held.clone().filter(|held| !workspace.files.exists(&held.path))?;
        let successor = workspace.find(&held.id)?;
        if self.is_author {
            // The other window has put it in the history, so a failure loses nothing.
            let _ = self.keep(workspace, held.item);
            return None;
        }
        Some(self.held.insert(successor).item.clone())
    }
}

/// If this fails, the old version is listed beside the new one.
fn retire(workspace: &Workspace, old: &Kept, is_worth_keeping: bool) {
    if is_worth_keeping {
        let _ = workspace.remove(&old.path, Removal::Edited);
    } else {
        let _ = workspace.files.remove(&old.path);
    }
}
