//! The answers that most visitors want, made once for each change of the hill.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use axum::body::Bytes;

use crate::error::Result;
use crate::pages::served::{self, HISTORY_LENGTH};
use crate::pages::{Site, feed};
use crate::reader::Reader;
use crate::standings::Overview;
use crate::store::{Hill, Revision};

const FEED_LENGTH: u32 = 50;
/// Some file systems date a file too coarsely to show every change, so the file is asked this often in any case.
const TRUSTED_FOR: Duration = Duration::from_secs(1);

pub(super) struct Snapshot {
    revision: Revision,
    pub overview: Overview,
    pub json: Bytes,
    pub standings: Bytes,
    pub pairs: Bytes,
    pub history: Bytes,
    pub feed: Bytes,
}

impl Snapshot {
    pub fn read(hill: &Hill, site: &Site) -> Result<Self> {
        // The revision comes first, so that a change during the rest only makes this look older than it is.
        let revision = hill.revision()?;
        let overview = hill.overview(HISTORY_LENGTH)?;
        let ranks = hill.ranks(overview.challenges, None)?;
        let id = hill.identity()?.id;
        Ok(Self {
            revision,
            json: serde_json::to_vec(&overview).expect("it is plain data").into(),
            standings: served::standings(site, &overview).into(),
            pairs: served::pairs(site, &overview).into(),
            history: served::history(site, &overview.history, &ranks, overview.challenges, 0).into(),
            feed: feed::atom(site, &id, &hill.events(FEED_LENGTH)?, &hill.now()?).into(),
            overview,
        })
    }

    /// The same one, unless the hill has changed.
    pub fn refreshed(known: &Arc<Self>, hill: &Hill, site: &Site) -> Result<Arc<Self>> {
        let is_same = hill.revision()? == known.revision && hill.admission()? == known.overview.admission;
        if is_same { Ok(known.clone()) } else { Self::read(hill, site).map(Arc::new) }
    }
}

/// A file's size and date, which are known without opening it or waiting for a lock.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stamp(Option<(u64, SystemTime)>);

impl Stamp {
    pub fn of(path: &Path) -> Self {
        Self(path.metadata().and_then(|metadata| Ok((metadata.len(), metadata.modified()?))).ok())
    }
}

#[derive(Clone)]
pub(super) struct Latest {
    pub snapshot: Arc<Snapshot>,
    stamp: Stamp,
    checked: Instant,
}

impl Latest {
    /// `stamp` must have been taken before the hill was read.
    pub fn new(stamp: Stamp, snapshot: Arc<Snapshot>) -> Self {
        Self { snapshot, stamp, checked: Instant::now() }
    }

    pub fn is_current(&self, stamp: Stamp) -> bool {
        self.stamp == stamp && self.checked.elapsed() < TRUSTED_FOR
    }
}
