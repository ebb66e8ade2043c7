//! Who may enter and withdraw warriors.

use corelife_league::hill::Number;
use corelife_text::printable;
use rusqlite::{Connection, OptionalExtension, Row};

use super::{Hill, read, write};
use crate::author::{Author, hash_of, new_key};
use crate::error::{Refusal, Result, require};
use crate::history::{ChallengeRecord, Withdrawal};
use crate::messages::Progress;

/// The built-ins count towards no author's places, but nobody may pass for their author.
const BUILT_INS_ACCOUNT: &str = "corelife";

/// An author, as the hill's owner sees them.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct AuthorRecord {
    /// The name as it was first given.
    pub name: String,
    /// Whether they have been given a key.
    pub has_key: bool,
    /// Whether the server refuses their entries.
    pub banned: bool,
    /// Their challenges so far.
    pub challenges: u32,
    /// Their warriors on the hill.
    pub places: u32,
}

struct Account {
    name: String,
    key_hash: Option<String>,
    banned: bool,
}

impl Account {
    fn find(database: &Connection, account: &str) -> Result<Option<Self>> {
        let query = "SELECT name, key_hash, banned FROM authors WHERE account = ?";
        let found = database.query_row(query, [account], |row| <(String, _, _)>::try_from(row)).optional()?;
        Ok(found.map(|(name, key_hash, banned)| Self { name: printable(&name), key_hash, banned }))
    }

    fn of(database: &Connection, author: &Author) -> Result<Self> {
        Ok(Self::find(database, &author.account)?.ok_or_else(|| Refusal::UnknownAuthor(author.name.clone()))?)
    }

    fn check(self, key: Option<&str>) -> Result<(), Refusal> {
        match (&self.key_hash, key) {
            _ if self.banned => Err(Refusal::Banned(self.name)),
            // Otherwise the first visitor to use the name could retire the warriors that the owner entered under it.
            (None, _) => Err(Refusal::Reserved(self.name)),
            (Some(_), None) => Err(Refusal::KeyNeeded(self.name)),
            // Hashes are compared, so the time that this takes says nothing about the key.
            (Some(hash), Some(key)) => require(*hash == hash_of(key), || Refusal::WrongKey(self.name)),
        }
    }
}

/// Lets a known author in by their key, or gives a new one a key.
pub(super) fn admit(database: &Connection, author: &Author, key: Option<&str>) -> Result<Option<String>> {
    if let Some(account) = Account::find(database, &author.account)? {
        return Ok(account.check(key).map(|()| None)?);
    }
    require(author.account != BUILT_INS_ACCOUNT, || Refusal::Reserved(author.name.clone()))?;
    require(!read::invitation_only(database)?, || Refusal::NotInvited)?;
    give_key(database, author).map(Some)
}

fn give_key(database: &Connection, author: &Author) -> Result<String> {
    let key = new_key()?;
    database.execute(
        "INSERT INTO authors (account, name, key_hash) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET key_hash = ?3",
        [&author.account, &author.name, &hash_of(&key)],
    )?;
    Ok(key)
}

impl Hill {
    /// Every author, in order of name.
    pub fn authors(&self) -> Result<Vec<AuthorRecord>> {
        self.read(|database| {
            let mut query = database.prepare(
                "SELECT authors.name, key_hash IS NOT NULL, banned, coalesce(challenges, 0), coalesce(places, 0)
                 FROM authors LEFT JOIN (
                     SELECT account, count(*) AS challenges, sum(pushed_off_by IS NULL) AS places
                     FROM warriors GROUP BY account
                 ) USING (account) ORDER BY account",
            )?;
            let record = |row: &Row| {
                let (name, has_key, banned, challenges, places): (String, _, _, _, _) = row.try_into()?;
                Ok(AuthorRecord { name: printable(&name), has_key, banned, challenges, places })
            };
            Ok(query.query_map([], record)?.collect::<Result<_, _>>()?)
        })
    }

    /// Gives a key to an author who has none.
    pub fn invite(&self, author: &Author) -> Result<String> {
        self.write(|database| match Account::find(database, &author.account)? {
            Some(Account { name, key_hash: Some(_), .. }) => Err(Refusal::HasKey(name).into()),
            _ => give_key(database, author),
        })
    }

    /// Gives a known author a new key. The old one stops working.
    pub fn reset_key(&self, author: &Author) -> Result<String> {
        self.write(|database| Account::of(database, author).and_then(|_| give_key(database, author)))
    }

    /// Bans a known author or lifts their ban. A ban also refuses their waiting challenges, and says how many.
    pub fn set_banned(&self, author: &Author, banned: bool) -> Result<usize> {
        self.write(|database| {
            let refusal = Progress::Refused { error: Refusal::Banned(Account::of(database, author)?.name).to_string() };
            database.execute("UPDATE authors SET banned = ? WHERE account = ?", (banned, &author.account))?;
            Ok(database.execute(
                "UPDATE submissions SET outcome = ?, source = NULL WHERE outcome IS NULL AND account = ? AND ?",
                (refusal.to_json(), &author.account, banned),
            )?)
        })
    }

    /// Sets whether the server takes entries only from authors who have a key.
    pub fn set_invitation_only(&self, is_required: bool) -> Result<()> {
        self.write(|database| Ok(database.execute("UPDATE hill SET invitation_only = ?", [is_required]).map(drop)?))
    }

    /// Takes a warrior off the hill, with no key: whoever can write the file is its owner.
    pub fn withdraw(&self, number: Number, withdrawal: Withdrawal) -> Result<ChallengeRecord> {
        self.write(|database| write::withdraw(database, number, withdrawal))
    }

    /// Takes a warrior off the hill, if this is its author's key.
    pub(crate) fn retire(&self, number: Number, key: &str) -> Result<ChallengeRecord> {
        self.write(|database| {
            let warrior = read::warrior(database, number)?;
            let account = warrior.account.map(|account| Account::find(database, &account)).transpose()?.flatten();
            account.ok_or(Refusal::NoAuthor(warrior.entry.name))?.check(Some(key))?;
            write::withdraw(database, number, Withdrawal::Retired)
        })
    }
}
