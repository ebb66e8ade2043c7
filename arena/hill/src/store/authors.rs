//! Authors and their keys: who may enter and retire warriors over the network.

use corelife_text::printable;
use rusqlite::{Connection, OptionalExtension, Params, Row};

use super::{Hill, read, receipts, write};
use crate::author::{Author, account_of, looks_of};
use crate::error::{Refusal, Result, require};
use crate::history::{ChallengeRecord, Withdrawal};
use crate::ladder::Number;
use crate::messages::{KeyProof, Progress};
use crate::secret::{hash_of, new_secret, proof};

/// The built-ins count towards no author's places, but nobody may pass for their author.
const BUILT_INS_AUTHOR: &str = "CoreLife";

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

/// A row of the table `authors`.
struct Account {
    id: String,
    name: String,
    folded: String,
    key_hash: Option<String>,
    banned: bool,
}

impl Account {
    fn find(database: &Connection, condition: &str, values: impl Params) -> Result<Option<Self>> {
        let query = format!("SELECT account, name, folded, key_hash, banned FROM authors WHERE {condition} LIMIT 1");
        let found = database.query_row(&query, values, |row| <(_, String, _, _, _)>::try_from(row)).optional()?;
        Ok(found.map(|(id, name, folded, key_hash, banned)| Self {
            id,
            name: printable(&name),
            folded,
            key_hash,
            banned,
        }))
    }

    /// Format 2 took some spellings of a name for two authors. Of those, the one that is spelt so is meant.
    fn named(database: &Connection, author: &Author) -> Result<Option<Self>> {
        Self::find(database, "folded = ? ORDER BY name = ? DESC, account", [&author.account, &author.name])
    }

    fn known(database: &Connection, author: &Author) -> Result<Self> {
        Ok(Self::named(database, author)?.ok_or_else(|| Refusal::UnknownAuthor(author.name.clone()))?)
    }

    /// Hashes are compared, so the time that this takes says nothing about the key.
    fn with_key(database: &Connection, key: &str) -> Result<Option<Self>> {
        Self::find(database, "key_hash = ?", [hash_of(key)])
    }

    fn check(&self, key: Option<&str>) -> Result<(), Refusal> {
        let name = self.name.clone();
        match (&self.key_hash, key) {
            _ if self.banned => Err(Refusal::Banned(name)),
            // Otherwise the first visitor to use the name could retire the warriors that the owner entered under it.
            (None, _) => Err(Refusal::Reserved(name)),
            (Some(_), None) => Err(Refusal::KeyNeeded(name)),
            (Some(hash), Some(key)) => require(*hash == hash_of(key), || Refusal::WrongKey(name)),
        }
    }
}

/// An author who has been let in.
pub(super) struct Admission {
    pub account: String,
    /// Their key, if they are new.
    pub new_key: Option<String>,
}

/// Lets a known author in by their `key`. A new one gets `chosen_key`, or else a random one.
pub(super) fn admit(
    database: &Connection,
    author: &Author,
    key: Option<&str>,
    chosen_key: Option<&str>,
) -> Result<Admission> {
    // A chosen key is somebody's if an earlier request, whose answer was lost, has made it so.
    let holder = key.or(chosen_key).map(|key| Account::with_key(database, key)).transpose()?.flatten();
    if let Some(holder) = holder {
        require(holder.folded == author.account, || Refusal::KeyOfAnother(holder.name.clone()))?;
        holder.check(key.or(chosen_key))?;
        return Ok(Admission { account: holder.id, new_key: None });
    }
    if let Some(account) = Account::named(database, author)? {
        account.check(key)?;
        return Ok(Admission { account: account.id, new_key: None });
    }
    require(key.is_none(), || Refusal::UnknownKey)?;
    check_new_name(database, author)?;
    require(!read::admission(database)?.invitation_only, || Refusal::NotInvited)?;
    let new_key = chosen_key.map_or_else(new_secret, |key| Ok(key.into()))?;
    add(database, &author.account, &author.name)?;
    set_key(database, &author.account, &new_key)?;
    Ok(Admission { account: author.account.clone(), new_key: Some(new_key) })
}

fn check_new_name(database: &Connection, author: &Author) -> Result<()> {
    let looks = looks_of(&author.name);
    let is_reserved =
        account_of(BUILT_INS_AUTHOR).as_ref() == Some(&author.account) || looks == looks_of(BUILT_INS_AUTHOR);
    require(!is_reserved, || Refusal::Reserved(BUILT_INS_AUTHOR.into()))?;
    match Account::find(database, "looks = ?", [looks])? {
        Some(other) => Err(Refusal::LooksLike(other.name).into()),
        None => Ok(()),
    }
}

/// Adds an author with no key, unless the account exists.
pub(super) fn add(database: &Connection, account: &str, name: &str) -> Result<()> {
    let statement = "INSERT OR IGNORE INTO authors (account, name, folded, looks) VALUES (?1, ?2, ?1, ?3)";
    database.execute(statement, [account, name, &looks_of(name)])?;
    Ok(())
}

fn set_key(database: &Connection, account: &str, key: &str) -> Result<()> {
    database.execute("UPDATE authors SET key_hash = ? WHERE account = ?", [&hash_of(key), account])?;
    receipts::discard(database, account)
}

fn give_key(database: &Connection, account: &str) -> Result<String> {
    let key = new_secret()?;
    set_key(database, account, &key)?;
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
        self.write(|database| match Account::named(database, author)? {
            Some(Account { name, key_hash: Some(_), .. }) => Err(Refusal::HasKey(name).into()),
            Some(account) => give_key(database, &account.id),
            None => {
                add(database, &author.account, &author.name)?;
                give_key(database, &author.account)
            }
        })
    }

    /// Gives a known author a new key. The old one stops working.
    pub fn reset_key(&self, author: &Author) -> Result<String> {
        self.write(|database| give_key(database, &Account::known(database, author)?.id))
    }

    /// Bans a known author or lifts their ban. A ban also refuses their waiting challenges, and says how many.
    pub fn set_banned(&self, author: &Author, banned: bool) -> Result<usize> {
        self.write(|database| {
            let account = Account::known(database, author)?;
            let refusal = Progress::Refused { error: format!("{} is banned from this hill", account.name) };
            database.execute("UPDATE authors SET banned = ? WHERE account = ?", (banned, &account.id))?;
            Ok(database.execute(
                "UPDATE submissions SET outcome = ?, source = NULL WHERE outcome IS NULL AND account = ? AND ?",
                (refusal.to_json(), &account.id, banned),
            )?)
        })
    }

    /// Takes a warrior off the hill, if this is its author's key. Asking again gives the same answer.
    pub(crate) fn retire(&self, number: Number, key: &str) -> Result<ChallengeRecord> {
        self.write(|database| {
            let warrior = read::warrior(database, number)?;
            let account = Account::find(database, "account = ?", [&warrior.account])?;
            account.ok_or(Refusal::NoAuthor(warrior.entry.name.clone()))?.check(Some(key))?;
            let is_closed = read::admission(database)?.closed;
            require(!is_closed || !warrior.entry.is_on_hill(), || Refusal::Closed)?;
            write::withdraw(database, number, Withdrawal::Retired)
        })
    }

    /// The author whose key this is.
    pub(crate) fn holder_of(&self, key: &str) -> Result<Option<Author>> {
        let holder = self.read(|database| Account::with_key(database, key))?;
        Ok(holder.map(|account| Author { name: account.name, account: account.id }))
    }

    /// Shows that the hill knows the key of `author`, which is a name or an account, without giving it away.
    pub(crate) fn key_proof(&self, author: &str, nonce: &str) -> Result<KeyProof> {
        self.read(|database| {
            let condition = "folded = ?1 OR account = ?2 ORDER BY name = ?2 DESC, account = ?2 DESC, account";
            let key_hash =
                Account::find(database, condition, (account_of(author), author))?.and_then(|found| found.key_hash);
            Ok(KeyProof { hill: read::identity(database)?.id, proof: key_hash.map(|hash| proof(&hash, nonce)) })
        })
    }
}
