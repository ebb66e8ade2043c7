//! Challenging a hill's file. Battles are fought with no lock held, and their results are then saved if the hill is
//! still the same. If it is not, the challenger fights the newcomers and tries again.

use std::time::{Duration, Instant};

use corelife_league::Workers;
use rusqlite::Connection;
use sha2::{Digest, Sha256};

use super::{Hill, Revision, read, write};
use crate::board::{Board, Challenger, Decision};
use crate::error::{Error, Result, require};
use crate::secret::hex;
use crate::standings::Verdict;

/// Founders are saved in batches, since a commit can take longer than a challenge.
const SAVE_EVERY: Duration = Duration::from_secs(1);

/// Identifies a list of founders.
pub(super) fn digest(founders: &[Challenger]) -> String {
    let mut digest = Sha256::new();
    for Challenger { name, source, .. } in founders {
        digest.update(format!("{} {}\n{name}{source}", name.len(), source.len()));
    }
    hex(&digest.finalize())
}

impl Hill {
    /// Fights each warrior on the hill, and saves the result. `on_plan` hears how many battles are still to come.
    pub fn challenge(&mut self, challenger: Challenger, workers: &Workers, on_plan: &dyn Fn(u64)) -> Result<Verdict> {
        self.decide(&mut [challenger], workers, on_plan, |_, board, decisions| Ok(board.verdict(&decisions[0])))
    }

    /// How many of these founders have fought, if the hill was made for them and some have not.
    pub fn founders_done(&self, founders: &[Challenger]) -> Result<Option<usize>> {
        let (expected, done): (Option<String>, u32) = self.read(|database| {
            Ok(database.query_row("SELECT founders, founders_done FROM hill", [], |row| row.try_into())?)
        })?;
        Ok((expected == Some(digest(founders))).then_some(done as usize))
    }

    /// Lets the founders that have not yet fought challenge in order. If it is stopped, it can be called again.
    pub fn found(&mut self, mut founders: Vec<Challenger>, workers: &Workers, on_plan: &dyn Fn(u64)) -> Result<()> {
        let total = founders.len();
        let mut done = self.founders_done(&founders)?.unwrap_or(total);
        while done < total {
            let saved = self.decide(&mut founders[done..], workers, on_plan, |database, _, decisions| {
                let changed = database.execute(
                    "UPDATE hill SET founders_done = ?2, founders = CASE WHEN ?2 < ?3 THEN founders END
                     WHERE founders_done = ?1",
                    [done, done + decisions.len(), total].map(|count| count as i64),
                )?;
                require(changed > 0, || Error::Overtaken).map(|()| decisions.len())
            })?;
            founders[done..done + saved].iter_mut().for_each(Challenger::forget_results);
            done += saved;
        }
        Ok(())
    }

    /// Decides the challenges that fit in [`SAVE_EVERY`], and at least one. `finish` runs in the transaction that
    /// saves them.
    pub(super) fn decide<T>(
        &mut self,
        challengers: &mut [Challenger],
        workers: &Workers,
        on_plan: &dyn Fn(u64),
        finish: impl Fn(&Connection, &Board, &[Decision]) -> Result<T>,
    ) -> Result<T> {
        self.check_writable()?;
        loop {
            let (revision, mut board) = self.take_board()?;
            let started = Instant::now();
            let mut decisions = Vec::new();
            for (later, challenger) in (0..challengers.len() as u64).rev().zip(&mut *challengers) {
                let afterwards = board.battles_for(later + 1) - board.battles_for(1);
                decisions.push(board.challenge(challenger, workers, &|battles| on_plan(battles + afterwards))?);
                if started.elapsed() >= SAVE_EVERY {
                    break;
                }
            }
            let saved = self.write(|database| {
                if read::revision(database)? != revision {
                    return Ok(None);
                }
                let now = write::now(database)?;
                for (challenger, decision) in challengers.iter().zip(&mut decisions) {
                    if !decision.already_there {
                        let name = save(database, challenger, decision, &now)?;
                        board.rename(decision, name);
                    }
                }
                Ok(Some((finish(database, &board, &decisions)?, read::revision(database)?)))
            })?;
            if let Some((result, revision)) = saved {
                self.board = Some((revision, board));
                return Ok(result);
            }
        }
    }

    /// The hill as it is now. It is read again only if someone else has changed it.
    fn take_board(&mut self) -> Result<(Revision, Board)> {
        let kept = self.board.take();
        let (revision, stored) = self.read(|database| {
            let revision = read::revision(database)?;
            if kept.as_ref().is_some_and(|(known, _)| *known == revision) {
                return Ok((revision, None));
            }
            Ok((revision, Some(read::overview(database, 0)?)))
        })?;
        match stored {
            // What a board takes from a warrior never changes, so no lock is held while sources are assembled.
            Some(hill) => {
                Ok((revision, Board::load(&hill, |number| self.read(|database| read::warrior(database, number)))?))
            }
            None => Ok(kept.expect("it was found to be current")),
        }
    }
}

fn save(database: &Connection, challenger: &Challenger, decision: &Decision, now: &str) -> Result<String> {
    let pushed_off = decision.pushed_off.as_ref().map(|&(loser, _)| loser);
    let challenge = write::Challenge {
        number: decision.number,
        name: &challenger.name,
        author: challenger.author.as_deref(),
        account: challenger.account.as_deref(),
        source: &challenger.source,
        fingerprint: Some(&challenger.fingerprint),
        seed: challenger.seed,
        quota: challenger.quota,
        at: now,
        rank: decision.rank,
        score: decision.score,
        results: &decision.results,
        rematches: &decision.rematches,
        pushed_off: pushed_off.as_slice(),
        ranking: &decision.ranking,
    };
    write::challenge(database, &challenge)
}
