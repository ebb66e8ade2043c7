//! `corelife hill`.

mod challenge;
mod export;
mod keyring;
mod keys;
mod members;
mod new;
mod owner;
mod plain;
mod serve;
mod show;
mod target;

use std::io::Write;

use anyhow::Result;

pub(crate) use self::members::{expand_hills, find_member};

/// Keep a lasting king-of-the-hill in one file, put it on the web, or challenge one that is there
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife hill new club.hill --built-ins
  corelife hill challenge club.hill mine.cl
  corelife hill serve club.hill
  corelife hill challenge http://localhost:8080 mine.cl --author Ann")]
pub(super) struct Hill {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    New(new::New),
    Challenge(challenge::Challenge),
    Show(show::Show),
    Export(export::Export),
    Serve(serve::Serve),
    Verify(show::Verify),
    Retire(challenge::Retire),
    Remove(owner::Remove),
    Hide(owner::Hide),
    Backup(owner::Backup),
    Authors(owner::Authors),
    Ban(owner::Ban),
    Invite(owner::Invite),
    ResetKey(owner::ResetKey),
    Access(owner::Access),
    Quota(owner::Quota),
}

impl Hill {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        match self.action {
            Action::New(action) => action.run(out),
            Action::Challenge(action) => action.run(out),
            Action::Show(action) => action.run(out),
            Action::Export(action) => action.run(out),
            Action::Serve(action) => action.run(out),
            Action::Verify(action) => action.run(out),
            Action::Retire(action) => action.run(out),
            Action::Remove(action) => action.run(out),
            Action::Hide(action) => action.run(out),
            Action::Backup(action) => action.run(out),
            Action::Authors(action) => action.run(out),
            Action::Ban(action) => action.run(out),
            Action::Invite(action) => action.run(out),
            Action::ResetKey(action) => action.run(out),
            Action::Access(action) => action.run(out),
            Action::Quota(action) => action.run(out),
        }
    }
}
