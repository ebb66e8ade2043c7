//! What a hill's owner decides. It needs no key: whoever can write the file is the owner.

use super::{Hill, read, write};
use crate::error::{Refusal, Result, require};
use crate::history::{ChallengeRecord, Withdrawal};
use crate::ladder::Number;

/// Who may change a hill over the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Anyone.
    Open,
    /// Authors who have a key.
    InvitationOnly,
    /// Nobody. Challenges that have been accepted are still fought.
    Closed,
}

impl Hill {
    /// Says who may change the hill over the network, and gives the number of challenges that wait.
    pub fn set_access(&self, access: Access) -> Result<usize> {
        let statement = match access {
            Access::Open => "UPDATE hill SET closed = 0, invitation_only = 0",
            Access::InvitationOnly => "UPDATE hill SET closed = 0, invitation_only = 1",
            Access::Closed => "UPDATE hill SET closed = 1",
        };
        self.write(|database| Ok(database.execute(statement, [])?))?;
        Ok(self.waiting()?.len())
    }

    /// Sets the most places that an author may take by challenges over the network.
    pub fn set_quota(&self, places: u32) -> Result<()> {
        self.write(|database| {
            if let Some(most) = read::terms(database)?.per_author {
                require(places <= most, || Refusal::AboveTerms(most))?;
            }
            database.execute("UPDATE hill SET quota = ?", [places])?;
            Ok(())
        })
    }

    /// Takes a warrior off the hill.
    pub fn withdraw(&self, number: Number, withdrawal: Withdrawal) -> Result<ChallengeRecord> {
        self.write(|database| write::withdraw(database, number, withdrawal))
    }

    /// Keeps the source of a warrior that has left from all who read the hill, or shows it again.
    pub fn set_hidden(&self, number: Number, hidden: bool) -> Result<()> {
        self.write(|database| {
            let entry = read::entry(database, number)?;
            require(!hidden || !entry.is_on_hill(), || Refusal::StillOnHill(entry.name))?;
            database.execute("UPDATE warriors SET hidden = ? WHERE number = ?", (hidden, number))?;
            Ok(())
        })
    }
}
