//! From format 2: tables and columns are added, and each author's account is worked out by the present rule.

use std::collections::HashSet;

use rusqlite::Connection;

use crate::author::{account_of, looks_of};
use crate::error::Result;
use crate::secret::new_secret;

pub(super) fn upgrade(database: &Connection) -> Result<()> {
    database.execute_batch(include_str!("from_2.sql"))?;
    database.execute("UPDATE hill SET secret = ?", [new_secret()?])?;
    fold_names(database)
}

/// Two authors whose names are now the same stay two, each with their key: one's account gets a number.
fn fold_names(database: &Connection) -> Result<()> {
    let mut query = database.prepare("SELECT account, name FROM authors ORDER BY account")?;
    let authors: Vec<(String, String)> = query.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
    let mut taken = HashSet::new();
    let mut moving = Vec::new();
    for (account, name) in authors {
        let folded = account_of(&name).unwrap_or_default();
        let statement = "UPDATE authors SET folded = ?, looks = ? WHERE account = ?";
        database.execute(statement, [&folded, &looks_of(&name), &account])?;
        if folded == account {
            taken.insert(account);
        } else {
            // One author's new account may be another's old one, so all step aside first.
            let aside = format!(" {account}");
            rename(database, &account, &aside)?;
            moving.push((aside, folded));
        }
    }
    for (aside, folded) in moving {
        let numbered = (2..).map(|repeat| format!("{folded} #{repeat}"));
        let account = [folded.clone()].into_iter().chain(numbered).find(|account| taken.insert(account.clone()));
        rename(database, &aside, &account.expect("the numbers never end"))?;
    }
    Ok(())
}

fn rename(database: &Connection, old: &str, new: &str) -> Result<()> {
    for table in ["authors", "warriors", "submissions"] {
        database.execute(&format!("UPDATE {table} SET account = ? WHERE account = ?"), [new, old])?;
    }
    Ok(())
}
