//! A hill as a folder: every source, and a page about them.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::page;
use super::state::{Member, State};
use crate::files;

/// Writes `index.html`, `warriors/` for those on the hill, and `former/` for the rest.
/// It may be repeated into the same folder, and replaces nothing but an earlier export.
pub(crate) fn export(state: &State, title: &str, folder: &Path) -> Result<()> {
    ensure!(!folder.is_file(), "cannot export to {}: it is a file, not a folder", files::shown(folder));
    let index = folder.join("index.html");
    let is_ours = |bytes: &[u8]| bytes.starts_with(page::OPENING.as_bytes());
    check_replaceable(&index, is_ours)?;
    for member in &state.history {
        for shelf in [ON_HILL, FORMER] {
            check_replaceable(&folder.join(shelf).join(file_name(member)), |bytes| bytes == member.source.as_bytes())?;
        }
    }
    let own: HashSet<String> = state.history.iter().map(file_name).collect();
    [ON_HILL, FORMER].into_iter().try_for_each(|shelf| check_no_strangers(&folder.join(shelf), &own))?;

    for shelf in [ON_HILL, FORMER].map(|shelf| folder.join(shelf)) {
        fs::create_dir_all(&shelf).with_context(|| format!("cannot make the folder {}", files::shown(&shelf)))?;
    }
    for member in &state.history {
        let path = folder.join(relative_path(member));
        if !path.exists() {
            files::write(&path, &member.source)?;
        }
    }
    files::write_with(&index, |out| Ok(page::write(out, state, title)?))?;
    // Last, so that an export which fails leaves the earlier page with all its links.
    for member in &state.history {
        let outdated = folder.join(ON_HILL).join(file_name(member));
        if member.pushed_off_by.is_some() && outdated.exists() {
            fs::remove_file(&outdated).with_context(|| format!("cannot remove {}", files::shown(&outdated)))?;
        }
    }
    Ok(())
}

const ON_HILL: &str = "warriors";
const FORMER: &str = "former";

fn check_replaceable(path: &Path, is_ours: impl Fn(&[u8]) -> bool) -> Result<()> {
    ensure!(!path.is_dir(), "cannot write {}: it is a folder, not a file", files::shown(path));
    if path.is_file() {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", files::shown(path)))?;
        ensure!(is_ours(&bytes), "{} is not as an export left it; move it, or use another folder", files::shown(path));
    }
    Ok(())
}

/// Another hill's sources would lose their page, and pass for this hill's.
fn check_no_strangers(shelf: &Path, own: &HashSet<String>) -> Result<()> {
    for entry in fs::read_dir(shelf).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_exported = name.ends_with(".cl") && name.bytes().take_while(u8::is_ascii_digit).count() >= 4;
        ensure!(
            !is_exported || own.contains(&name),
            "{} is not from this hill; move it, or use another folder",
            files::shown(&entry.path())
        );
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
