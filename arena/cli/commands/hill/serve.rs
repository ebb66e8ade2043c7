//! `corelife hill serve`.

use std::io::Write;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, ToSocketAddrs};
use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::{Context, Result};
use corelife_hill::WebArena;
use corelife_hill::server::{Options, Server};
use corelife_text::shown;

use super::target::{self, Jobs, cannot, with_advice};
use crate::numbers::whole_number;
use crate::terminal;

/// Put a hill on the web, where anyone can see it and challenge it
///
/// It may be stopped in any way at any time: challenges that it has accepted are fought when it starts again.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife hill serve club.hill
  corelife hill serve club.hill --listen 0.0.0.0:8080 --title 'The Tuesday Club'
  corelife hill serve club.hill --trust-proxy 127.0.0.1")]
pub(super) struct Serve {
    /// The hill's file
    hill: PathBuf,

    /// Where to listen; 0.0.0.0 lets other machines in, and port 0 takes any that is free
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:8080", value_parser = address)]
    listen: SocketAddr,

    /// The pages' heading [default: the name of the hill's file]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Serve the browser arena from this folder too, to watch battles and to challenge from its editor
    #[arg(long, value_name = "DIR")]
    web: Option<PathBuf>,

    /// The most challenges that may wait
    #[arg(long, value_name = "N", default_value = "100", value_parser = count, allow_negative_numbers = true)]
    queue: NonZeroU32,

    /// The challenges that one address may send in a minute
    #[arg(long, value_name = "N", default_value = "30", value_parser = count, allow_negative_numbers = true)]
    rate: NonZeroU32,

    /// Believe X-Forwarded-For from the proxy at this address; it may be given more than once
    #[arg(long, value_name = "ADDRESS")]
    trust_proxy: Vec<IpAddr>,

    #[command(flatten)]
    jobs: Jobs,
}

impl Serve {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        target::check_is_file(&self.hill)?;
        // First, so that a port which is taken leaves an older hill as it is.
        let listener = TcpListener::bind(self.listen);
        let listener = listener.with_context(|| format!("cannot listen on {}; --listen chooses where", self.listen))?;
        let options = Options {
            title: target::title_or_default(self.title, &self.hill),
            command: crate::replay::of_files,
            arena: self.web.as_deref().map(WebArena::read).transpose()?,
            queue: self.queue,
            rate: self.rate,
            trusted_proxies: self.trust_proxy,
            jobs: self.jobs.count(),
            log: |line| terminal::note(line),
        };
        let server = Server::open(&self.hill, options, target::tell);
        let server = server.map_err(with_advice).with_context(cannot("serve", &self.hill))?;
        writeln!(out, "Serving {} at http://{}/", shown(&self.hill), listener.local_addr()?)?;
        out.flush()?;
        Err(server.run(listener)).with_context(cannot("go on serving", &self.hill))
    }
}

/// A port alone is one on this machine.
fn address(text: &str) -> Result<SocketAddr, String> {
    let local = text.parse().ok().map(|port: u16| (Ipv4Addr::LOCALHOST, port).into());
    let found = local.or_else(|| text.to_socket_addrs().ok()?.next());
    found.ok_or_else(|| "write it as ADDRESS:PORT, such as 127.0.0.1:8080 or [::1]:8080".into())
}

fn count(text: &str) -> Result<NonZeroU32, String> {
    whole_number::<u32>(1..=100_000)(text).map(|count| NonZeroU32::new(count).expect("the range starts at 1"))
}
