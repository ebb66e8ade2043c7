//! Challenges that the server has accepted. They wait in the file, so that none is lost or fought twice.

use corelife_league::Workers;
use corelife_text::printable;
use corelife_warriors::Entrant;
use rusqlite::{Connection, OptionalExtension};

use super::{Hill, authors, read};
use crate::author::Author;
use crate::board::Challenger;
use crate::error::{Error, Refusal, Result, require};
use crate::messages::{Accepted, Progress};
use crate::program;

/// A challenge that waits to be fought.
pub(crate) struct Submission {
    pub id: u32,
    pub name: String,
    pub author: Author,
    source: String,
}

impl Hill {
    /// Puts a challenge at the end of the queue, unless `most_waiting` are there.
    pub(crate) fn submit(
        &self,
        entrant: &Entrant,
        author: &Author,
        key: Option<&str>,
        most_waiting: u32,
    ) -> Result<Accepted> {
        self.write(|database| {
            let key = authors::admit(database, author, key)?;
            let fingerprint = program::identity(&entrant.warrior.program, &read::terms(database)?);
            let twin = |query| database.query_row(query, [&fingerprint], |row| row.get::<_, String>(0)).optional();
            if let Some(name) = twin("SELECT shown_name FROM warriors WHERE pushed_off_by IS NULL AND fingerprint = ?")?
            {
                return Err(Refusal::OnHill(printable(&name)).into());
            }
            if let Some(name) = twin("SELECT name FROM submissions WHERE outcome IS NULL AND fingerprint = ?")? {
                return Err(Refusal::Queued(printable(&name)).into());
            }
            let waiting = waiting_up_to(database, u32::MAX)?;
            require(waiting < most_waiting, || Refusal::QueueFull(waiting))?;
            let id = database.query_row(
                "INSERT INTO submissions (name, account, fingerprint, source) VALUES (?, ?, ?, ?) RETURNING id",
                [entrant.name(), &author.account, &fingerprint, &entrant.source],
                |row| row.get(0),
            )?;
            Ok(Accepted { id, key })
        })
    }

    /// A challenge's name, and its place in the queue or its outcome.
    pub(crate) fn progress(&self, id: u32) -> Result<Option<(String, Progress)>> {
        self.read(|database| {
            let query = "SELECT name, outcome FROM submissions WHERE id = ?";
            let found = database.query_row(query, [id], |row| <(String, Option<String>)>::try_from(row)).optional()?;
            let Some((name, outcome)) = found else { return Ok(None) };
            let progress = match outcome {
                Some(json) => serde_json::from_str(&json).map_err(|_| read::damaged("an outcome is unreadable"))?,
                None => Progress::Queued { position: waiting_up_to(database, id)? },
            };
            Ok(Some((printable(&name), progress)))
        })
    }

    /// The ids of the challenges that wait, in order.
    pub(crate) fn waiting(&self) -> Result<Vec<u32>> {
        self.read(|database| {
            let mut query = database.prepare("SELECT id FROM submissions WHERE outcome IS NULL ORDER BY id")?;
            Ok(query.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
        })
    }

    pub(crate) fn next_submission(&self) -> Result<Option<Submission>> {
        let query = "SELECT id, submissions.name, authors.name, account, source
                     FROM submissions JOIN authors USING (account) WHERE outcome IS NULL ORDER BY id LIMIT 1";
        let found = self.read(|database| Ok(database.query_row(query, [], |row| row.try_into()).optional()?))?;
        Ok(found.map(|(id, name, author, account, source)| Submission {
            id,
            name,
            author: Author { name: author, account },
            source,
        }))
    }

    /// Fights a challenge from the queue. Its results and its outcome are saved together, or neither is.
    pub(crate) fn fight_submission(
        &mut self,
        submission: &Submission,
        workers: &Workers,
        on_plan: &dyn Fn(u64),
    ) -> Result<Progress> {
        let terms = self.terms()?;
        // What would fail again and again must not hold up the queue.
        let error = match program::assemble(&submission.name, &submission.source, &terms) {
            Ok(entrant) => {
                let mut challenger = Challenger::new(&entrant, Some(&submission.author), &terms)?;
                challenger.once_per_program = true;
                let decided = self.decide(&mut [challenger], workers, on_plan, |database, board, decisions| {
                    settle(database, submission.id, Progress::Done(board.verdict(&decisions[0])))
                });
                match decided {
                    Err(Error::Fight(error)) => error.to_string(),
                    _ => return decided,
                }
            }
            Err(rejected) => rejected.to_string(),
        };
        self.write(|database| settle(database, submission.id, Progress::Refused { error }))
    }
}

fn waiting_up_to(database: &Connection, id: u32) -> Result<u32> {
    let query = "SELECT count(*) FROM submissions INDEXED BY waiting WHERE outcome IS NULL AND id <= ?";
    Ok(database.query_row(query, [id], |row| row.get(0))?)
}

/// Fails if a ban or another server has given it an outcome first, which undoes the whole transaction.
fn settle(database: &Connection, id: u32, outcome: Progress) -> Result<Progress> {
    let statement = "UPDATE submissions SET outcome = ?, source = NULL WHERE id = ? AND outcome IS NULL";
    require(database.execute(statement, (outcome.to_json(), id))? == 1, || Error::Overtaken).map(|()| outcome)
}
