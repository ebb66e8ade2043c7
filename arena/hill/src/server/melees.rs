//! The routes that fight a melee hill's battles again, to show them.

use std::sync::Arc;
use std::time::Instant;

use axum::Extension;
use axum::extract::State;
use axum::response::{Html, Response};

use super::app::App;
use super::battles::{count_replay, outcomes, picture_of};
use super::failure::{Failure, Segments};
use super::limits::{REPLAY_TIME, Visitor};
use crate::error::{Error, require};
use crate::history::Warrior;
use crate::ladder::Number;
use crate::melee::{Melees, Round};
use crate::pages::melee::{self, BattleAddress, Meeting, PairAddress, Table};
use crate::pages::pair::page_of_rounds;
use crate::reader::Reader;
use crate::store::Hill;

/// The challenge, if it has such a round.
async fn melees_of(app: &App, visitor: Visitor, challenge: Number, round: u32) -> Result<Melees, Failure> {
    require(app.terms.is_melee() && (1..=app.terms.rounds).contains(&round), Failure::not_found)?;
    count_replay(app, visitor)?;
    let read = move |hill: &mut Hill| -> Result<Vec<Warrior>, Error> {
        hill.warrior(challenge)?.field().into_iter().map(|number| hill.warrior(number)).collect()
    };
    Ok(Melees::new(app.terms.clone(), app.hill.take(read).await?))
}

async fn round_at(app: &App, visitor: Visitor, address: BattleAddress) -> Result<(Melees, Round), Failure> {
    let melees = melees_of(app, visitor, address.challenge, address.round).await?;
    let round = melees.round(address.round);
    require((1..=round.tables.len()).contains(&address.table), Failure::not_found)?;
    Ok((melees, round))
}

pub(super) async fn page(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    Segments(address): Segments<BattleAddress>,
) -> Result<Html<String>, Failure> {
    let (mut melees, Round { seed, tables }) = round_at(&app, visitor, address).await?;
    let site = app.site.clone();
    let show = move |_: &mut _| -> Result<_, Error> {
        let deadline = Instant::now() + REPLAY_TIME;
        let own = address.table - 1;
        let mut results = vec![None; tables.len()];
        // The page's own table comes first, since there may not be time for all.
        for table in (own..tables.len()).chain(0..own).take_while(|_| Instant::now() < deadline) {
            results[table] = melees.bout(&tables[table], seed)?.and_then(|bout| outcomes(&bout, 1, deadline).pop());
        }
        let bout = melees.bout(&tables[own], seed)?;
        let shown =
            tables.iter().zip(results).map(|(table, outcome)| Table { entries: melees.entries(table), outcome });
        Ok(Html(melee::page(&site, address, melees.terms.rounds, &Vec::from_iter(shown), bout.as_ref())))
    };
    app.replays.take(show).await
}

pub(super) async fn picture(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    Segments(address): Segments<BattleAddress>,
) -> Result<Response, Failure> {
    let (mut melees, round) = round_at(&app, visitor, address).await?;
    let bout = app.replays.take(move |_| melees.bout(&round.tables[address.table - 1], round.seed)).await?;
    picture_of(&app, bout.ok_or_else(Failure::not_found)?).await
}

/// The battles in which two warriors met, in as many rounds as there is time for.
pub(super) async fn pair(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    Segments(address): Segments<PairAddress>,
) -> Result<Html<String>, Failure> {
    let mut melees = melees_of(&app, visitor, address.challenge, address.round).await?;
    let [Some(own), Some(other)] = [address.own, address.other].map(|number| melees.place_of(number)) else {
        return Err(Failure::not_found());
    };
    require(own != other, Failure::not_found)?;
    let site = app.site.clone();
    let show = move |_: &mut _| -> Result<_, Error> {
        let deadline = Instant::now() + REPLAY_TIME;
        let mut last_round = address.round;
        let mut meetings = Vec::new();
        for round in address.round..=*page_of_rounds(address.round, melees.terms.rounds).end() {
            let Round { seed, tables } = melees.round(round);
            for (table, places) in (1..).zip(&tables) {
                let seat_of = |warrior| places.iter().position(|&place| place == warrior);
                let [Some(seat), Some(other_seat)] = [own, other].map(seat_of) else { continue };
                let outcome = melees.bout(places, seed)?.and_then(|bout| outcomes(&bout, 1, deadline).pop());
                let order = outcome.map(|outcome| outcome.place(seat).cmp(&outcome.place(other_seat)));
                meetings.push(Meeting { round, table, order });
            }
            last_round = round;
            if Instant::now() > deadline {
                break;
            }
        }
        let next_round = (last_round < melees.terms.rounds).then(|| last_round + 1);
        Ok(Html(melee::pair(&site, address, &melees.entries(&[own, other]), &meetings, next_round)))
    };
    app.replays.take(show).await
}
