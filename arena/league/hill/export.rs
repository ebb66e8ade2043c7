//! A hill as a folder: every source, and a page about them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::page;
use super::state::{Member, State};
use crate::files;

/// Writes `index.html`, `warriors/` for those on the hill, and `former/` for the rest.
/// It may be repeated into the same folder, and replaces nothing but an earlier export.
pub(crate) fn export(state: &State, title: &str, folder: &Path) -> Result<()> {
    let index = folder.join("index.html");
    let is_ours = |bytes: &[u8]| bytes.starts_with(page::OPENING.as_bytes());
    check_replaceable(&index, is_ours)?;
    for member in &state.history {
        for shelf in [ON_HILL, FORMER] {
            check_replaceable(&folder.join(shelf).join(file_name(member)), |bytes| bytes == member.source.as_bytes())?;
        }
    }

    for shelf in [ON_HILL, FORMER].map(|shelf| folder.join(shelf)) {
        fs::create_dir_all(&shelf).with_context(|| format!("cannot make the folder {}", files::shown(&shelf)))?;
    }
    for member in &state.history {
        let path = folder.join(relative_path(member));
        if !path.exists() {
            files::write(&path, &member.source)?;
        }
        let outdated = folder.join(ON_HILL).join(file_name(member));
        if member.pushed_off_by.is_some() && outdated.exists() {
            fs::remove_file(&outdated).with_context(|| format!("cannot remove {}", files::shown(&outdated)))?;
        }
    }
    files::write_with(&index, |out| Ok(page::write(out, state, title)?))
}

const ON_HILL: &str = "warriors";
const FORMER: &str = "former";

fn check_replaceable(path: &Path, is_ours: impl Fn(&[u8]) -> bool) -> Result<()> {
    if path.is_file() {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", files::shown(path)))?;
        ensure!(is_ours(&bytes), "{} is not as an export left it; move it, or use another folder", files::shown(path));
    }
    Ok(())
}

/// Where a warrior's source goes in the folder. It needs no escaping as a link.
pub(super) fn relative_path(member: &Member) -> String {
    format!("{}/{}", if member.pushed_off_by.is_none() { ON_HILL } else { FORMER }, file_name(member))
}

/// The number keeps names apart, also where case is ignored, and keeps clear of Windows' `CON` and `NUL`.
fn file_name(member: &Member) -> String {
    let words = member.name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let parts: Vec<_> = [format!("{:04}", member.number)].into_iter().chain(words.map(str::to_lowercase)).collect();
    format!("{}.cl", parts.join("-"))
}
