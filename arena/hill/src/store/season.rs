//! What a hill hands on to the next season's.

use rusqlite::Connection;

use super::{Hill, read};
use crate::error::Result;
use crate::history::Warrior;

const COLUMNS: &str = "account, name, folded, looks, key_hash, banned";

impl Hill {
    /// The warriors now on the hill, oldest first.
    pub fn members(&self) -> Result<Vec<Warrior>> {
        self.read(|database| {
            let entries = read::entries(database, "w.pushed_off_by IS NULL", [])?;
            entries.iter().map(|entry| read::warrior(database, entry.number)).collect()
        })
    }

    /// Copies the authors with their keys and bans, and the quota, to a new hill. The secret goes too, since a key may
    /// be kept nowhere but in a cookie that it has sealed.
    pub(super) fn hand_on(&self, next: &Connection) -> Result<()> {
        self.read(|database| {
            let (secret, quota): (String, Option<u32>) =
                database.query_row("SELECT secret, quota FROM hill", [], |row| row.try_into())?;
            next.execute("UPDATE hill SET secret = ?1, quota = min(?2, coalesce(per_author, ?2))", (secret, quota))?;
            let mut authors = database.prepare(&format!("SELECT {COLUMNS} FROM authors"))?;
            let mut insert = next.prepare(&format!("INSERT INTO authors ({COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)"))?;
            for author in authors.query_map([], |row| row.try_into())? {
                let author: (String, String, String, String, Option<String>, bool) = author?;
                insert.execute(author)?;
            }
            Ok(())
        })
    }
}
