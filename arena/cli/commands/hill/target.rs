//! The hill that a command names, and what the commands do with one in common.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use corelife_hill::{ChallengeRecord, Client, Error, Hill, Notice, Reader, Refusal, WHOLE_HISTORY};
use corelife_league::Workers;
use corelife_text::{printable, shown};
use corelife_warriors::Source;

use crate::numbers::whole_number;
use crate::terminal;
use crate::{files, flags};

pub(super) enum Target {
    File(Box<Hill>),
    Server(Client),
}

impl Target {
    pub fn open(argument: &Path) -> Result<Self> {
        match url_in(argument) {
            Some(url) => Ok(Self::Server(Client::new(url, tell).with_context(cannot("reach", argument))?)),
            None => Ok(Self::File(open_file(argument)?.into())),
        }
    }

    pub fn reader(&self) -> &dyn Reader {
        match self {
            Self::File(hill) => &**hill,
            Self::Server(client) => client,
        }
    }
}

pub(super) fn url_in(argument: &Path) -> Option<&str> {
    let text = argument.to_str()?;
    let (scheme, _) = text.split_once("://")?;
    ["http", "https"].iter().any(|known| scheme.eq_ignore_ascii_case(known)).then_some(text)
}

pub(super) fn check_is_file(argument: &Path) -> Result<()> {
    match url_in(argument) {
        Some(_) => bail!("this command needs the hill's file, not its address: {}", shown(argument)),
        None => Ok(()),
    }
}

/// No hill is made under such a name. One called `imp` would hide that built-in from every later command in its folder.
pub(super) fn stands_for_a_warrior(path: &Path) -> bool {
    files::is_dash(path) || files::has_ending(path, "cl") || path.to_str().and_then(Source::built_in).is_some()
}

pub(super) fn open_file(path: &Path) -> Result<Hill> {
    check_is_file(path)?;
    Hill::open(path, tell).map_err(with_advice).with_context(cannot("open", path))
}

pub(super) fn tell(notice: Notice) {
    terminal::note(match notice {
        Notice::Locked => "The hill is locked; waiting for another challenge or program to finish.".into(),
        Notice::Upgraded { copy } => {
            format!("The hill has been upgraded, so older releases refuse it. Its old file is kept as {}.", shown(copy))
        }
        Notice::Full { after, reason } => format!("Waiting {} s, since the hill says: {reason}.", after.as_secs()),
        Notice::Down { patience, reason } => format!("Trying again for up to {} s: {reason}.", patience.as_secs()),
    });
}

pub(super) fn cannot(verb: &str, hill: &Path) -> impl FnOnce() -> String {
    move || format!("cannot {verb} {}", shown(hill))
}

/// Adds what the library cannot say, since it knows no commands or flags.
pub(super) fn with_advice(error: Error) -> anyhow::Error {
    match error {
        Error::Missing => {
            anyhow!("{error}; `corelife hill new` makes a hill, and a server's address begins with http:// or https://")
        }
        Error::Unplayable(_) => {
            anyhow!(error).context("the field (--size, not --places) must hold the warriors of a battle (--melee)")
        }
        Error::Refused(Refusal::UnknownAuthor(_)) => anyhow!("{error}; `corelife hill authors` lists them"),
        Error::Refused(Refusal::HasKey(_)) => anyhow!("{error}; `corelife hill reset-key` replaces it"),
        Error::Refused(Refusal::StillOnHill(_)) => anyhow!("{error}; `corelife hill remove` takes it off"),
        _ => error.into(),
    }
}

/// A warrior of the hill's history, by its name or else by the number of its challenge.
pub(super) fn find_warrior(hill: &dyn Reader, path: &Path, wanted: &str) -> Result<ChallengeRecord> {
    let history = hill.overview(WHOLE_HISTORY).with_context(cannot("read", path))?.history;
    let has_its_letters = |entry: &ChallengeRecord| entry.name.to_lowercase() == wanted.to_lowercase();
    let ways: [&dyn Fn(&ChallengeRecord) -> bool; 4] = [
        &|entry| entry.name == wanted,
        &|entry| has_its_letters(entry) && entry.is_on_hill(),
        &has_its_letters,
        &|entry| wanted.parse() == Ok(entry.number),
    ];
    let only = |is_it: &dyn Fn(&ChallengeRecord) -> bool| {
        let mut matches = history.iter().filter(|entry| is_it(entry));
        matches.next().filter(|_| matches.next().is_none()).cloned()
    };
    ways.into_iter().find_map(only).with_context(|| {
        format!("the hill has no warrior called `{}`; `corelife hill show` lists them", printable(wanted))
    })
}

/// The heading of a hill's pages.
pub(super) fn title_or_default(title: Option<String>, hill: &Path) -> String {
    title.unwrap_or_else(|| hill.file_stem().unwrap_or_default().to_string_lossy().into())
}

#[derive(clap::Args)]
pub(super) struct Jobs {
    /// CPU cores to use; it never changes a result [default: all]
    #[arg(long, short, value_name = "N", value_parser = whole_number::<usize>(flags::JOBS), allow_negative_numbers = true)]
    jobs: Option<usize>,
}

impl Jobs {
    pub fn count(&self) -> Option<NonZeroUsize> {
        self.jobs.and_then(NonZeroUsize::new)
    }

    pub fn workers(&self) -> Workers<'static> {
        Workers::new(self.count())
    }
}

/// Runs battles under one progress bar. `fight` says, whenever it knows better, how many are still to come.
pub(super) fn with_progress<T>(workers: Workers, fight: impl FnOnce(&Workers, &dyn Fn(u64)) -> T) -> T {
    let bar = terminal::progress_bar(0, "battles");
    let result = fight(&workers.reporting(&|| bar.inc(1)), &|to_come| bar.set_length(bar.position() + to_come));
    bar.finish_and_clear();
    result
}
