//! A hill's warriors, for commands that take warriors. `hill:HILL#N` stands for the one of challenge N.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use corelife_text::shown;
use corelife_warriors::{Origin, Source};

use super::target::{Target, cannot, url_in};
use crate::files;
use crate::flags::{MeleeFlag, SettingsArgs};

const MEMBER_PREFIX: &str = "hill:";

/// Whether an argument is meant as a hill, whatever its file is called. A pipe is never read.
fn is_hill(argument: &Path) -> bool {
    let is_database = || {
        let mut start = [0; 16];
        File::open(argument).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"SQLite format 3\0"
    };
    match argument.is_file() {
        true => is_database(),
        false if argument.exists() => false,
        false => url_in(argument).is_some_and(|url| !url.contains('#')) || files::has_ending(argument, "hill"),
    }
}

/// Replaces each hill among `arguments` by its warriors, best first, and starts `settings` and `melee` from the first's.
pub(crate) fn expand_hills(
    arguments: &mut Vec<PathBuf>,
    settings: &mut SettingsArgs,
    melee: &mut MeleeFlag,
) -> Result<()> {
    let mut first = None;
    for argument in std::mem::take(arguments) {
        if !is_hill(&argument) {
            arguments.push(argument);
            continue;
        }
        let hill = Target::open(&argument)?.reader().overview(0).with_context(cannot("read", &argument))?;
        ensure!(!hill.standings.is_empty(), "nobody is on the hill {}", shown(&argument));
        let (other, shared) = first.get_or_insert_with(|| (argument.clone(), hill.terms.clone()));
        ensure!(
            shared.settings == hill.terms.settings || settings.has_preset(),
            "{} and {} have different settings; give one of them, or choose the settings with --preset",
            shown(other),
            shown(&argument)
        );
        arguments.extend(hill.standings.iter().map(|standing| {
            let mut member = OsString::from(MEMBER_PREFIX);
            member.push(&argument);
            member.push(format!("#{}", standing.number));
            PathBuf::from(member)
        }));
    }
    if let Some((_, shared)) = first {
        settings.start_from(&shared.settings.0);
        melee.start_from(shared.melee);
    }
    Ok(())
}

/// The warrior that an argument such as `hill:club.hill#4` names, or nothing if it has another form or is a file's name.
pub(crate) fn find_member(argument: &Path) -> Option<Result<Source>> {
    let (hill, number) = argument.to_str()?.strip_prefix(MEMBER_PREFIX)?.rsplit_once('#')?;
    let number = number.parse().ok()?;
    let hill = Path::new(hill);
    let read = || {
        let warrior = Target::open(hill)?.reader().warrior(number).with_context(cannot("read", argument))?;
        warrior.check_visible()?;
        Ok(Source { origin: Origin::File(argument.into()), text: warrior.named_source() })
    };
    (!argument.exists()).then(read)
}
