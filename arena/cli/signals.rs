//! Requests to stop, for a command that has a result to save first.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// Whether the program has been asked to stop, by Ctrl-C, `kill` or the end of its terminal.
///
/// Only a second Ctrl-C ends it at once. Shells and batch systems send the other signals twice for one request.
pub(crate) struct StopRequest {
    by_user: Arc<AtomicBool>,
    by_system: Arc<AtomicBool>,
}

impl StopRequest {
    pub fn listen() -> io::Result<Self> {
        let request = Self { by_user: Arc::default(), by_system: Arc::default() };
        flag::register_conditional_default(SIGINT, Arc::clone(&request.by_user))?;
        flag::register(SIGINT, Arc::clone(&request.by_user))?;
        flag::register(SIGTERM, Arc::clone(&request.by_system))?;
        #[cfg(unix)]
        flag::register(
            signal_hook::consts::SIGHUP,
            if may_be_under_nohup() { Arc::default() } else { Arc::clone(&request.by_system) },
        )?;
        Ok(request)
    }

    pub fn has_come(&self) -> bool {
        self.by_user.load(Ordering::Relaxed) || self.by_system.load(Ordering::Relaxed)
    }

    /// From here on, the first Ctrl-C ends the program.
    pub fn let_ctrl_c_end(&self) {
        self.by_user.store(true, Ordering::Relaxed);
    }
}

/// `nohup` asks for the work to go on after a hang-up. Only Linux tells whether it did, so elsewhere the work goes on.
#[cfg(unix)]
fn may_be_under_nohup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.is_none_or(|signals| signals & 1 << (signal_hook::consts::SIGHUP - 1) != 0)
}
