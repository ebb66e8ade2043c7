//! Challenges that the server has accepted. They wait in the file, so that none is lost or fought twice.

use corelife_league::Workers;
use corelife_text::printable;
use corelife_warriors::Entrant;
use rusqlite::{Connection, OptionalExtension, Row};

use super::{Hill, authors, read, receipts};
use crate::author::Author;
use crate::board::Challenger;
use crate::error::{Error, Refusal, Result, require};
use crate::messages::{Accepted, Progress};
use crate::program;

/// A challenge as it arrives over the network.
pub(crate) struct Request {
    pub entrant: Entrant,
    pub author: Author,
    /// A known author's.
    pub key: Option<String>,
    /// The key that the author is to have, if they are new.
    pub chosen_key: Option<String>,
    /// The secret by which its sender can ask for the same answer again.
    pub token: Option<String>,
}

/// A challenge that is next to be fought.
pub(crate) struct Submission {
    pub id: u32,
    pub name: String,
    pub author: Author,
    source: String,
}

/// A place in the queue.
pub(crate) struct WaitingChallenge {
    pub id: u32,
    /// From 1.
    pub position: u32,
    pub name: String,
    pub account: String,
}

impl Hill {
    /// Puts a challenge in the queue, unless `most_waiting` are there.
    pub(crate) fn submit(&self, request: &Request, most_waiting: u32) -> Result<Accepted> {
        self.write(|database| {
            require(!read::admission(database)?.closed, || Refusal::Closed)?;
            let admission =
                authors::admit(database, &request.author, request.key.as_deref(), request.chosen_key.as_deref())?;
            let id = enqueue(database, &request.entrant, &admission.account, most_waiting)?;
            let answer = Accepted { id, key: admission.new_key };
            receipts::keep(database, request, &admission.account, &answer)?;
            Ok(answer)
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
                None => Progress::Queued { position: position(database, id)? },
            };
            Ok(Some((printable(&name), progress)))
        })
    }

    /// The challenges that wait, in order.
    pub(crate) fn waiting(&self) -> Result<Vec<WaitingChallenge>> {
        self.read(|database| {
            let mut query = database.prepare(
                "SELECT id, row_number() OVER (ORDER BY turn, id), name, account
                 FROM submissions WHERE outcome IS NULL ORDER BY turn, id",
            )?;
            let waiting = |row: &Row| {
                let (id, position, name, account): (_, _, String, _) = row.try_into()?;
                Ok(WaitingChallenge { id, position, name: printable(&name), account })
            };
            Ok(query.query_map([], waiting)?.collect::<Result<_, _>>()?)
        })
    }

    pub(crate) fn next_submission(&self) -> Result<Option<Submission>> {
        let query = "SELECT id, submissions.name, authors.name, account, source
                     FROM submissions JOIN authors USING (account) WHERE outcome IS NULL ORDER BY turn, id LIMIT 1";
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
                challenger.come_over_network(self.admission()?.quota);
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

/// Gives the challenge's id, which is its earlier one if the author has sent the same before and it still waits.
fn enqueue(database: &Connection, entrant: &Entrant, account: &str, most_waiting: u32) -> Result<u32> {
    let fingerprint = program::identity(&entrant.warrior.program, &read::terms(database)?);
    let query = "SELECT shown_name FROM warriors WHERE pushed_off_by IS NULL AND fingerprint = ?";
    if let Some(name) = database.query_row(query, [&fingerprint], |row| row.get::<_, String>(0)).optional()? {
        return Err(Refusal::OnHill(printable(&name)).into());
    }
    let values = [entrant.name(), account, &fingerprint, &entrant.source];
    let query = "SELECT id, name, (name, account, source) = (?1, ?2, ?4) FROM submissions
                 WHERE outcome IS NULL AND fingerprint = ?3";
    match database.query_row(query, values, |row| <(u32, String, bool)>::try_from(row)).optional()? {
        Some((id, _, true)) => return Ok(id),
        Some((_, name, false)) => return Err(Refusal::Queued(printable(&name)).into()),
        None => {}
    }
    let waiting = database.query_row("SELECT count(*) FROM submissions WHERE outcome IS NULL", [], |row| row.get(0))?;
    require(waiting < most_waiting, || Refusal::QueueFull(waiting))?;
    // It joins the turn that is under way, unless its author has had a challenge in that. An empty queue starts a
    // turn above all earlier ones, which the new id is, since no turn is above its challenge's id.
    let statement = "INSERT INTO submissions (name, account, fingerprint, source, turn) VALUES (?1, ?2, ?3, ?4, max(
            coalesce((SELECT min(turn) FROM submissions WHERE outcome IS NULL), (SELECT max(id) + 1 FROM submissions), 1),
            coalesce((SELECT max(turn) + 1 FROM submissions WHERE account = ?2), 1)
        )) RETURNING id";
    Ok(database.query_row(statement, values, |row| row.get(0))?)
}

fn position(database: &Connection, id: u32) -> Result<u32> {
    let query = "SELECT count(*) FROM submissions INDEXED BY waiting
                 WHERE outcome IS NULL AND (turn, id) <= (SELECT turn, id FROM submissions WHERE id = ?)";
    Ok(database.query_row(query, [id], |row| row.get(0))?)
}

/// Fails if a ban or another server has given it an outcome first, which undoes the whole transaction.
fn settle(database: &Connection, id: u32, outcome: Progress) -> Result<Progress> {
    let statement = "UPDATE submissions SET outcome = ?, source = NULL WHERE id = ? AND outcome IS NULL";
    require(database.execute(statement, (outcome.to_json(), id))? == 1, || Error::Overtaken).map(|()| outcome)
}
