//! What a hill's owner chooses about its server.

use std::net::IpAddr;
use std::num::{NonZeroU32, NonZeroUsize};

use crate::replay::ReplayCommand;
use crate::web::WebArena;

/// What a hill's owner chooses about its server.
#[derive(Clone, Debug)]
pub struct Options {
    /// The heading of the pages, or of the front page if there are several hills.
    pub title: String,
    /// Words the command that shows a battle.
    pub command: ReplayCommand,
    /// The browser arena, to serve beside the pages.
    pub arena: Option<WebArena>,
    /// The most challenges that may wait.
    pub queue: NonZeroU32,
    /// The challenges that one client may send in a minute, mistakes included.
    pub rate: NonZeroU32,
    /// Proxies whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpAddr>,
    /// Cores for battles. By default, all.
    pub jobs: Option<NonZeroUsize>,
    /// Gets a line for each challenge, retirement and fault. It holds no control character.
    pub log: fn(&str),
}

impl Options {
    pub(super) fn trusts(&self, peer: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|proxy| proxy.to_canonical() == peer.to_canonical())
    }
}
