//! What one visitor may ask of the server. docs/limits.md states these.

use std::collections::HashMap;
use std::fmt;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::Mutex;
use std::time::{Duration, Instant};

pub(super) const SOURCE_BYTES: usize = 64 << 10;
/// Room for the largest source as UTF-16 or with JSON's escapes.
pub(super) const BODY_BYTES: usize = 256 << 10;
pub(super) const HEADER_BYTES: usize = 32 << 10;
/// For a request's headers, for its body, and between requests.
pub(super) const SENDING_TIME: Duration = Duration::from_secs(10);
/// After this a connection takes no more requests, and after as long again it is cut, however slowly it reads.
pub(super) const CONNECTION_TIME: Duration = Duration::from_secs(30);
/// With those that are being refused, this is below the usual limit of 1,024 open files.
pub(super) const CONNECTIONS: usize = 512;
pub(super) const CONNECTIONS_PER_CLIENT: usize = 256;
pub(super) const WAITING_PER_CLIENT: usize = 25;
/// For a turn at the file, the assembler or the drawing of battles.
pub(super) const TURN_TIME: Duration = Duration::from_secs(5);
pub(super) const REPLAYS_PER_MINUTE: NonZeroU32 = NonZeroU32::new(120).unwrap();
/// For the battles of one page or picture.
pub(super) const REPLAY_TIME: Duration = Duration::from_secs(2);

const MINUTE: Duration = Duration::from_secs(60);
const MOST_CLIENTS_KNOWN: usize = 10_000;

/// Whom limits apply to: an IPv4 address, or an IPv6 network of 64 bits, since one household has all of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Visitor(IpAddr);

impl From<IpAddr> for Visitor {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) if !address.is_loopback() => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

impl fmt::Display for Visitor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Allows each visitor a minute's worth at once, and then one at each interval.
pub(super) struct RateLimit {
    interval: Duration,
    /// When each visitor will have a whole minute's worth again.
    rested_at: Mutex<HashMap<Visitor, Instant>>,
}

impl RateLimit {
    pub fn per_minute(count: NonZeroU32) -> Self {
        Self { interval: MINUTE / count.get(), rested_at: Mutex::default() }
    }

    /// Counts a request, or says how long it must wait.
    pub fn take(&self, visitor: Visitor, now: Instant) -> Result<(), Duration> {
        let mut rested_at = self.rested_at.lock().expect("nothing panics with this lock");
        if rested_at.len() >= MOST_CLIENTS_KNOWN && !rested_at.contains_key(&visitor) {
            rested_at.retain(|_, at| *at > now);
            if rested_at.len() >= MOST_CLIENTS_KNOWN {
                return Err(self.interval);
            }
        }
        let rested = rested_at.entry(visitor).or_insert(now);
        let later = now.max(*rested) + self.interval;
        if later > now + MINUTE {
            return Err(later - (now + MINUTE));
        }
        *rested = later;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn visitor(address: &str) -> Visitor {
        address.parse::<IpAddr>().unwrap().into()
    }

    #[test]
    fn a_burst_is_followed_by_a_steady_rate_for_each_visitor() {
        let limit = RateLimit::per_minute(NonZeroU32::new(3).unwrap());
        let start = Instant::now();
        let take = |address, seconds| limit.take(visitor(address), start + Duration::from_secs(seconds));
        assert_eq!([0, 0, 0].map(|seconds| take("192.0.2.1", seconds)), [Ok(()); 3]);
        assert_eq!(take("192.0.2.1", 5), Err(Duration::from_secs(15)));
        assert_eq!(take("192.0.2.2", 5), Ok(()));
        assert_eq!([20, 20].map(|seconds| take("192.0.2.1", seconds).is_ok()), [true, false]);
    }

    #[test]
    fn one_network_is_one_visitor() {
        assert_eq!(visitor("2001:db8:0:1::5"), visitor("2001:db8:0:1:ffff::6"));
        assert_ne!(visitor("2001:db8:0:1::5"), visitor("2001:db8:0:2::5"));
        assert_eq!(visitor("::ffff:192.0.2.1"), visitor("192.0.2.1"));
        assert_ne!(visitor("::ffff:192.0.2.1"), visitor("::ffff:192.0.2.2"));
    }
}
