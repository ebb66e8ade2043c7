//! From older formats to the present one.

mod from_1;
mod from_2;

use rusqlite::{Connection, MAIN_DB};

use super::file;
use crate::error::Result;

/// An older hill, in memory and in the present format.
#[derive(Debug)]
pub(super) struct UpgradedCopy {
    pub database: Connection,
    /// SQLite's count of other programs' changes to the file, when the copy was made.
    pub data_version: i64,
}

impl UpgradedCopy {
    pub fn of(bytes: &[u8], data_version: i64) -> Result<Self> {
        let mut database = Connection::open_in_memory()?;
        database.deserialize_read_exact(MAIN_DB, bytes, bytes.len(), false)?;
        let transaction = database.transaction()?;
        in_place(&transaction)?;
        transaction.commit()?;
        Ok(Self { database, data_version })
    }
}

/// It is part of the caller's transaction, so it happens whole or not at all.
pub(super) fn in_place(database: &Connection) -> Result<()> {
    match file::version(database)? {
        1 => from_1::upgrade(database),
        2 => from_2::upgrade(database).and_then(|()| in_place(database)),
        3 => Ok(database.execute_batch(include_str!("from_3.sql"))?),
        _ => Ok(()),
    }
}
