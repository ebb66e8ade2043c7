//! Finding the warriors that a command names: files, folders, built-ins and standard input.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use corelife_assembler::MAX_SOURCE_BYTES;
use corelife_studio::link::Link;
use corelife_text::closest;
use corelife_vm::Settings;
use corelife_warriors::{Entrant, Origin, Source, all_built_in_names, built_ins_for};

use crate::commands::hill;
use crate::defines::DefineArgs;
use crate::{files, terminal};

/// Before a name, it means the built-in even if a file has that name.
pub(crate) const BUILT_IN_PREFIX: &str = "built-in:";

/// The file that a warrior was read from, if it was.
pub(crate) fn file_of(entrant: &Entrant) -> Option<&Path> {
    if let Origin::File(path) = &entrant.origin { Some(path) } else { None }
}

/// Reads a path, `-`, a built-in's name or `hill:HILL#N`. A file wins over a built-in.
pub(crate) fn find(argument: &Path) -> Result<Source> {
    if let Some(source) = argument.to_str().and_then(|word| Source::built_in(word.strip_prefix(BUILT_IN_PREFIX)?)) {
        return Ok(source);
    }
    if let Some(member) = hill::find_member(argument) {
        return member;
    }
    if Link::is_meant(&argument.to_string_lossy()) && !argument.exists() {
        bail!("a link is not a warrior: it holds a whole battle, for `corelife arena` or `corelife battle`");
    }
    let is_word = argument.components().count() == 1 && !files::is_dash(argument);
    if is_word && (argument.is_dir() || !argument.exists()) {
        let word = argument.to_string_lossy();
        if let Some(source) = Source::built_in(&word) {
            return Ok(source);
        }
        if !argument.exists() {
            bail!("no file or built-in warrior is called `{}`; {}", files::shown(argument), advice(&word));
        }
    }
    read(argument)
}

/// Reads a path or `-`.
pub(crate) fn read(path: &Path) -> Result<Source> {
    Ok(Source::decode(path, &read_bytes(path)?))
}

/// As [`read`], not yet decoded.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    if !files::is_dash(path)
        && path.try_exists().is_ok_and(|exists| !exists)
        && let Some(similar) = similar_file(path)
    {
        bail!("there is no file {}; did you mean `{similar}`?", files::shown(path));
    }
    files::read(path, MAX_SOURCE_BYTES)
}

/// What to try instead of a name that is neither a file nor a built-in.
pub(crate) fn advice(word: &str) -> String {
    let path = Path::new(word);
    let built_in = || closest(word.trim_end_matches(".cl"), all_built_in_names());
    match similar_file(path).or_else(|| built_in().map(String::from)) {
        Some(name) => format!("did you mean `{name}`?"),
        None => "`corelife warriors` lists the built-ins".into(),
    }
}

/// The warrior in the same folder that a missing file is most likely a slip for.
fn similar_file(missing: &Path) -> Option<String> {
    let folder = missing.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let siblings = files::expand_folders(&[folder.into()], "cl").ok().filter(|_| folder.is_dir())?;
    let stems = siblings.iter().filter_map(|sibling| sibling.file_stem()?.to_str());
    let stem = closest(missing.file_stem()?.to_str()?, stems)?;
    let sibling = siblings.iter().find(|sibling| sibling.file_stem() == Some(stem.as_ref()))?;
    Some(files::shown(&missing.with_file_name(sibling.file_name()?)))
}

/// Assembles every warrior for these settings, and reports all that cannot be found or do not assemble.
pub(crate) fn load_entrants(arguments: &[PathBuf], settings: &Settings, defines: &DefineArgs) -> Result<Vec<Entrant>> {
    assemble(find_all(arguments)?.into_iter(), settings, defines)
}

/// [`find`] for each argument.
pub(crate) fn find_all(arguments: &[PathBuf]) -> Result<Vec<Result<Source>>> {
    // Standard input can be read only once, but may stand for several warriors.
    let stdin = arguments.iter().find(|path| files::is_dash(path)).map(|path| read(path)).transpose()?;
    let sources = arguments.iter().map(|path| match &stdin {
        Some(source) if files::is_dash(path) => Ok(source.clone()),
        _ => find(path),
    });
    Ok(sources.collect())
}

/// As [`load_entrants`], once the sources are found.
pub(crate) fn assemble(
    sources: impl Iterator<Item = Result<Source>>,
    settings: &Settings,
    defines: &DefineArgs,
) -> Result<Vec<Entrant>> {
    let entrants =
        sources.enumerate().map(|(place, source)| Ok(source?.into_entrant_for(settings, &defines.of(place))?));
    let entrants = terminal::try_all(entrants)?;
    defines.check(&entrants.iter().map(|entrant| &entrant.constants[..]).collect::<Vec<_>>())?;
    terminal::show_warnings(&entrants);
    Ok(entrants)
}

/// As [`load_entrants`], with each folder standing for the `.cl` files in it.
pub(crate) fn load_entrants_in_folders(
    arguments: &[PathBuf],
    settings: &Settings,
    defines: &DefineArgs,
) -> Result<Vec<Entrant>> {
    load_entrants(&files::expand_folders(arguments, "cl")?, settings, defines)
}

/// The warriors with the settings' built-ins before them, if they are wanted.
pub(crate) fn with_built_ins(wanted: bool, warriors: Vec<Entrant>, settings: &Settings) -> Vec<Entrant> {
    if wanted { built_ins_for(settings).into_iter().chain(warriors).collect() } else { warriors }
}
