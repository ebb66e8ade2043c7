//! What a user should hear of while a hill is at work.

use std::path::Path;
use std::time::Duration;

/// Something to tell the user that is no error.
#[derive(Clone, Copy, Debug)]
pub enum Notice<'a> {
    /// Another process has kept the file locked for more than a moment.
    Locked,
    /// The file has been brought up to the present format.
    Upgraded {
        /// Where it is kept as it was.
        copy: &'a Path,
    },
    /// A server has asked for a request to be sent again later.
    Full {
        /// When.
        after: Duration,
        /// Why.
        reason: &'a str,
    },
    /// A server has stopped answering.
    Down {
        /// For how long it will be tried again.
        patience: Duration,
        /// What came instead of an answer.
        reason: &'a str,
    },
}
