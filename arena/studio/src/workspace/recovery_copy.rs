//! The drafts that release 0.2.0 left unsaved. Each is listed where it lies, and moves when it is first changed.
//!
//! A copy is source with two comment lines before it: the format's version, and `; file: PATH` or `; name: NAME`.

use std::path::Path;

use super::{DraftBase, Item, Kind, Result, WorkspaceError};

const HEADING: &str = "; CoreLife recovery copy, version 1\n";

pub(super) fn read(bytes: &[u8]) -> Result<Item> {
    parse(&String::from_utf8_lossy(bytes)).ok_or_else(|| WorkspaceError::Damaged("it is no recovery copy".into()))
}

fn parse(copy: &str) -> Option<Item> {
    let (line, text) = copy.strip_prefix(HEADING)?.split_once('\n')?;
    let draft = |name: &str| Item::new(Kind::Draft, name.into(), text.into(), 0);
    match line.split_once(": ")? {
        ("; name", name) => Some(draft(name)),
        ("; file", path) => {
            let mut item = draft(&Path::new(path).file_stem().unwrap_or_default().to_string_lossy());
            item.file = Some(DraftBase { path: path.into(), text: None });
            Some(item)
        }
        _ => None,
    }
}
