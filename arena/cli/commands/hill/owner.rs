//! What the owner of a served hill does, with its file. All of it works while the server runs.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use corelife_hill::{Author, AuthorRecord, Error, Withdrawal};
use corelife_text::{counted, shown};

use super::target::{self, cannot, open_file, with_advice};
use crate::numbers::whole_number;
use crate::terminal;

/// Take any warrior off the hill
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife hill remove club.hill 'Scatter #2'")]
pub(super) struct Remove {
    /// The hill's file
    hill: PathBuf,

    /// Its name on the hill, or the number of its challenge
    warrior: String,
}

impl Remove {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let hill = open_file(&self.hill)?;
        let number = target::find_warrior(&hill, &self.hill, &self.warrior)?.number;
        let entry = hill.withdraw(number, Withdrawal::Removed).with_context(cannot("change", &self.hill))?;
        writeln!(out, "{} is {}.", entry.name, entry.fate())?;
        terminal::note("Its source can still be read, until `corelife hill hide` withdraws it.");
        Ok(())
    }
}

/// Withdraw the source of a warrior that has left from the pages, the API and later exports
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife hill hide club.hill 'Scatter #2'
  corelife hill hide club.hill 'Scatter #2' --undo")]
pub(super) struct Hide {
    /// The hill's file
    hill: PathBuf,

    /// Its name on the hill, or the number of its challenge
    warrior: String,

    /// Show it again
    #[arg(long)]
    undo: bool,
}

impl Hide {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let hill = open_file(&self.hill)?;
        let warrior = target::find_warrior(&hill, &self.hill, &self.warrior)?;
        hill.set_hidden(warrior.number, !self.undo).map_err(with_advice).with_context(cannot("change", &self.hill))?;
        let state = if self.undo { "can be read again" } else { "is hidden" };
        Ok(writeln!(out, "The source of {} {state}. Export again to bring an export up to date.", warrior.name)?)
    }
}

/// Save a whole copy of the hill, even while it is served or challenged
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife hill backup club.hill backups/club-monday.hill")]
pub(super) struct Backup {
    /// The hill's file
    hill: PathBuf,

    /// The file to make; it must not exist
    copy: PathBuf,
}

impl Backup {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        ensure!(
            !target::stands_for_a_warrior(&self.copy),
            "`{}` stands for a warrior; give the copy a name such as copy.hill",
            shown(&self.copy)
        );
        open_file(&self.hill)?.back_up(&self.copy).with_context(cannot("back up to", &self.copy))?;
        Ok(writeln!(out, "Wrote {}.", shown(&self.copy))?)
    }
}

/// List the authors, with their keys and bans
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife hill authors club.hill")]
pub(super) struct Authors {
    /// The hill's file
    hill: PathBuf,

    /// Print them as JSON
    #[arg(long)]
    json: bool,
}

impl Authors {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let authors = open_file(&self.hill)?.authors().with_context(cannot("read", &self.hill))?;
        if self.json {
            return terminal::write_json(out, &serde_json::json!({ "authors": authors }));
        }
        let row = |author: AuthorRecord| {
            let status = if author.banned {
                "banned"
            } else if author.has_key {
                "has a key"
            } else {
                "has no key"
            };
            vec![author.name, author.places.to_string(), author.challenges.to_string(), status.into()]
        };
        let table = terminal::table(&["author", ">places", ">challenges", "status"], authors.into_iter().map(row));
        Ok(writeln!(out, "{table}")?)
    }
}

#[derive(clap::Args)]
struct HillAndAuthor {
    /// The hill's file
    hill: PathBuf,

    /// The author's name; case, spaces and punctuation do not matter
    author: Author,
}

impl HillAndAuthor {
    fn change<T>(&self, change: impl FnOnce(&corelife_hill::Hill, &Author) -> Result<T, Error>) -> Result<T> {
        change(&open_file(&self.hill)?, &self.author).map_err(with_advice).with_context(cannot("change", &self.hill))
    }

    /// The key alone goes to standard output, for scripts.
    fn write_key(&self, out: &mut dyn Write, key: &str) -> Result<()> {
        terminal::note(format_args!("Send {} this key. The hill keeps only its hash.", self.author.name()));
        Ok(writeln!(out, "{key}")?)
    }
}

/// Refuse an author's entries, those that wait included
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife hill ban club.hill Mallory
  corelife hill ban club.hill Mallory --lift")]
pub(super) struct Ban {
    #[command(flatten)]
    whom: HillAndAuthor,

    /// End the ban
    #[arg(long)]
    lift: bool,
}

impl Ban {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let dropped = self.whom.change(|hill, author| hill.set_banned(author, !self.lift))?;
        let name = self.whom.author.name();
        if self.lift {
            return Ok(writeln!(out, "{name} may enter again.")?);
        }
        writeln!(out, "{name} is banned, with {} dropped from the queue.", counted(dropped as u64, "challenge"))?;
        Ok(writeln!(out, "Any warrior of theirs stays on the hill until `corelife hill remove` takes it off.")?)
    }
}

/// Print a key for an author who has none
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife hill invite club.hill 'Ann Lee'")]
pub(super) struct Invite {
    #[command(flatten)]
    whom: HillAndAuthor,
}

impl Invite {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        self.whom.write_key(out, &self.whom.change(corelife_hill::Hill::invite)?)
    }
}

/// Print a new key for an author, in place of one that is lost or stolen
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife hill reset-key club.hill 'Ann Lee'")]
pub(super) struct ResetKey {
    #[command(flatten)]
    whom: HillAndAuthor,
}

impl ResetKey {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        self.whom.write_key(out, &self.whom.change(corelife_hill::Hill::reset_key)?)
    }
}

/// Choose who may enter over the network
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife hill access club.hill invitation-only
  corelife hill access club.hill closed
  corelife hill access club.hill open")]
pub(super) struct Access {
    /// The hill's file
    hill: PathBuf,

    /// Who may enter
    #[arg(value_enum)]
    access: Who,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Who {
    /// Anyone, who gets a key with their first entry
    Open,
    /// Only authors who have a key
    InvitationOnly,
    /// Nobody, and nobody may retire; challenges that have been accepted are still fought
    Closed,
}

impl Access {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let (access, said) = match self.access {
            Who::Open => (corelife_hill::Access::Open, "Anyone may enter."),
            Who::InvitationOnly => (
                corelife_hill::Access::InvitationOnly,
                "Only authors who have a key may enter. `corelife hill invite` gives one.",
            ),
            Who::Closed => (corelife_hill::Access::Closed, "Nobody may enter or retire over the network."),
        };
        let waiting = open_file(&self.hill)?.set_access(access).with_context(cannot("change", &self.hill))?;
        writeln!(out, "{said}")?;
        if self.access == Who::Closed && waiting > 0 {
            writeln!(out, "The server will still fight {} from the queue.", counted(waiting as u64, "challenge"))?;
        }
        Ok(())
    }
}

/// Choose how many places an author may take over the network, in place of a quarter
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife hill quota club.hill 2")]
pub(super) struct Quota {
    /// The hill's file
    hill: PathBuf,

    /// The most places; as many as the hill has is no limit
    #[arg(value_parser = whole_number::<u32>(1..=1000), allow_negative_numbers = true)]
    places: u32,
}

impl Quota {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        open_file(&self.hill)?.set_quota(self.places).with_context(cannot("change", &self.hill))?;
        Ok(writeln!(
            out,
            "From the next challenge, an author may take {} over the network.",
            counted(self.places, "place")
        )?)
    }
}
