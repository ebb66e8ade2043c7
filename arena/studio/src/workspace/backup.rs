//! The whole workspace as one file, which restores into any other without replacing anything.

use serde::{Deserialize, Serialize};

use super::{Item, Kind, OpenPattern, Removal, Result, Session, Workspace, decode, encode};

pub const BACKUP_ENDING: &str = "json";
pub const LARGEST_BACKUP: usize = 512 << 20;

#[derive(Serialize, Deserialize)]
struct Backup {
    items: Vec<IdentifiedItem>,
    files: Vec<Item>,
    history: Vec<RemovedItem>,
    session: Session,
}

#[derive(Serialize, Deserialize)]
struct IdentifiedItem {
    id: String,
    item: Item,
}

#[derive(Serialize, Deserialize)]
struct RemovedItem {
    removal: String,
    date: u64,
    item: Item,
}

impl Workspace {
    /// `unkept` has work that could not be stored.
    pub fn backup(&self, session: &Session, unkept: Vec<Item>) -> Result<String> {
        let kept = self.items().into_iter().map(|kept| IdentifiedItem { id: kept.id, item: kept.item });
        let items = kept.chain(unkept.into_iter().map(|item| IdentifiedItem { id: String::new(), item })).collect();
        let files = self.own_files().iter().map(|file| self.read_own_file(file)).collect::<Result<_>>()?;
        let history = self.history().into_iter().map(|removed| RemovedItem {
            removal: removed.removal.word().into(),
            date: removed.date,
            item: removed.item,
        });
        Ok(encode(&Backup { items, files, history: history.collect(), session: session.clone() }))
    }

    /// Adds what is not here already. Returns how many drafts, drawings and files that was, and the backup's session.
    pub fn restore(&self, json: &[u8]) -> Result<(usize, Session)> {
        let Backup { items, files, history, mut session } = decode(json)?;
        session.forget_paths();
        let mut added = 0;
        let present = self.items();
        for IdentifiedItem { id, item } in items {
            let kept = match present.iter().find(|kept| kept.item.is_same_as(&item)) {
                Some(kept) => kept.clone(),
                None => {
                    added += 1;
                    self.add(without_path(item))?
                }
            };
            rename(&mut session, &id, &kept.id);
        }
        for file in files.iter().filter(|file| matches!(file.kind, Kind::File | Kind::Pattern)) {
            added += usize::from(self.add_own_file(file)?);
        }
        let present = self.history();
        for RemovedItem { removal, date, item } in history {
            if !present.iter().any(|removed| removed.item.is_same_as(&item)) {
                let removal = Removal::named(&removal).unwrap_or(Removal::Deleted);
                self.remember(&without_path(item), removal, date.min(self.date()))?;
            }
        }
        Ok((added, session))
    }
}

/// A backup must not decide which of this machine's files Save writes.
fn without_path(mut item: Item) -> Item {
    item.file = None;
    item
}

fn rename(session: &mut Session, old_id: &str, new_id: &str) {
    let draft = session.draft.as_mut().and_then(|draft| draft.item.as_mut());
    let drawing = if let Some(OpenPattern::Item(id)) = &mut session.pattern { Some(id) } else { None };
    let answer = session.lesson.as_mut().and_then(|lesson| lesson.item.as_mut());
    draft.into_iter().chain(drawing).chain(answer).filter(|id| *id == old_id).for_each(|id| *id = new_id.into());
}
