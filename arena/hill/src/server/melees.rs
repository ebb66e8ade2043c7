//! The routes that fight a melee hill's battles again, to show them.

use std::sync::Arc;
use std::time::Instant;

use axum::Extension;
use axum::extract::State;
use axum::response::{Html, Response};
use corelife_studio::battle::bout::Bout;
use corelife_warriors::Entrant;

use super::app::App;
use super::battles::{count_replay, outcomes, picture_of};
use super::failure::{Failure, Segments};
use super::limits::{REPLAY_TIME, Visitor};
use crate::error::{Error, require};
use crate::history::Warrior;
use crate::melee::Round;
use crate::pages::melee::{self, BattleAddress, Table};
use crate::program;
use crate::reader::Reader;
use crate::store::Hill;
use crate::terms::HillTerms;

/// A round of a challenge, with its warriors.
struct Seating {
    terms: HillTerms,
    field: Vec<Warrior>,
    round: Round,
    /// For each of the field, once it has been assembled.
    entrants: Vec<Option<Entrant>>,
}

impl Seating {
    async fn at(app: &App, visitor: Visitor, address: BattleAddress) -> Result<Self, Failure> {
        require(app.terms.is_melee() && (1..=app.terms.rounds).contains(&address.round), Failure::not_found)?;
        count_replay(app, visitor)?;
        let read = move |hill: &mut Hill| -> Result<Vec<Warrior>, Error> {
            hill.warrior(address.challenge)?.field().into_iter().map(|number| hill.warrior(number)).collect()
        };
        let field = app.hill.take(read).await?;
        let seed = field.last().and_then(|challenger| challenger.seed);
        let round = Round::draw(field.len(), &app.terms, seed, address.round);
        require((1..=round.tables.len()).contains(&address.table), Failure::not_found)?;
        Ok(Self { terms: app.terms.clone(), entrants: vec![None; field.len()], field, round })
    }

    /// The battle at a table, from 0, unless one of its sources is hidden.
    fn bout(&mut self, table: usize) -> Result<Option<Bout>, Error> {
        let mut entrants = Vec::new();
        for &place in &self.round.tables[table] {
            if self.field[place].hidden {
                return Ok(None);
            }
            if self.entrants[place].is_none() {
                self.entrants[place] = Some(program::restore(&self.field[place], &self.terms)?);
            }
            entrants.extend(self.entrants[place].clone());
        }
        Ok(Some(Bout { entrants, settings: self.terms.settings.0.clone(), seed: self.round.seed }))
    }
}

pub(super) async fn page(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    Segments(address): Segments<BattleAddress>,
) -> Result<Html<String>, Failure> {
    let mut seating = Seating::at(&app, visitor, address).await?;
    let site = app.site.clone();
    let show = move |_: &mut _| -> Result<_, Error> {
        let deadline = Instant::now() + REPLAY_TIME;
        let own = address.table - 1;
        let count = seating.round.tables.len();
        let mut results = vec![None; count];
        // The page's own table comes first, since there may not be time for all.
        for table in (own..count).chain(0..own).take_while(|_| Instant::now() < deadline) {
            results[table] = seating.bout(table)?.and_then(|bout| outcomes(&bout, 1, deadline).pop());
        }
        let bout = seating.bout(own)?;
        let tables = seating.round.tables.iter().zip(results).map(|(places, outcome)| Table {
            entries: places.iter().map(|&place| &seating.field[place].entry).collect(),
            outcome,
        });
        Ok(Html(melee::page(&site, address, seating.terms.rounds, &Vec::from_iter(tables), bout.as_ref())))
    };
    app.replays.take(show).await
}

pub(super) async fn picture(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    Segments(address): Segments<BattleAddress>,
) -> Result<Response, Failure> {
    let mut seating = Seating::at(&app, visitor, address).await?;
    let bout = app.replays.take(move |_| seating.bout(address.table - 1)).await?;
    picture_of(&app, bout.ok_or_else(Failure::not_found)?).await
}
