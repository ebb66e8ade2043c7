//! `corelife hill serve`.

use std::io::Write;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, ToSocketAddrs};
use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use corelife_hill::WebArena;
use corelife_hill::server::{Options, Server, folder_of};
use corelife_text::{listed, shown};

use super::target::{self, Jobs, cannot, with_advice};
use crate::numbers::whole_number;
use crate::terminal;

/// Put hills on the web, where anyone can see them and challenge them
///
/// It may be stopped in any way at any time: challenges that it has accepted are fought when it starts again.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife hill serve club.hill
  corelife hill serve club.hill --listen 0.0.0.0:8080 --title 'The Tuesday Club'
  corelife hill serve standard.hill nano.hill
  corelife hill serve club.hill --trust-proxy 127.0.0.1")]
pub(super) struct Serve {
    /// The hill's file. Several get a front page, and each an address from its name: /nano/ for nano.hill
    #[arg(value_name = "HILL", required = true)]
    hills: Vec<PathBuf>,

    /// Where to listen; 0.0.0.0 lets other machines in, and port 0 takes any that is free
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:8080", value_parser = address)]
    listen: SocketAddr,

    /// The pages' heading, or the front page's [default: the name of the hill's file, or Hills]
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
        self.hills.iter().try_for_each(|hill| target::check_is_file(hill))?;
        let names = (self.hills.len() > 1).then(|| names_of(&self.hills)).transpose()?;
        // First, so that a port which is taken leaves an older hill as it is.
        let listener = TcpListener::bind(self.listen);
        let listener = listener.with_context(|| format!("cannot listen on {}; --listen chooses where", self.listen))?;
        let options = Options {
            title: match names {
                Some(_) => self.title.unwrap_or_else(|| "Hills".into()),
                None => target::title_or_default(self.title, &self.hills[0]),
            },
            command: crate::replay::of_files,
            arena: self.web.as_deref().map(WebArena::read).transpose()?,
            queue: self.queue,
            rate: self.rate,
            trusted_proxies: self.trust_proxy,
            jobs: self.jobs.count(),
            log: |line| terminal::note(line),
        };
        let mut server = Server::new(options);
        for (place, hill) in self.hills.iter().enumerate() {
            let name = names.as_ref().map(|names| names[place].as_str());
            server.add(hill, name, target::tell).map_err(with_advice).with_context(cannot("serve", hill))?;
        }
        let served = listed(&Vec::from_iter(self.hills.iter().map(|hill| shown(hill).to_string())));
        writeln!(out, "Serving {served} at http://{}/", listener.local_addr()?)?;
        out.flush()?;
        Err(server.run(listener)).with_context(|| format!("cannot go on serving {served}"))
    }
}

/// The names of several hills, each of which has an address of its own.
fn names_of(hills: &[PathBuf]) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for hill in hills {
        let name = target::title_or_default(None, hill);
        let Some(folder) = folder_of(&name) else {
            bail!("the name of {} cannot be a hill's address; rename the file", shown(hill));
        };
        if let Some(other) = names.iter().position(|taken| *taken == name) {
            bail!("{} and {} would both be at /{folder}/; rename one", shown(&hills[other]), shown(hill));
        }
        names.push(name);
    }
    Ok(names)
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
