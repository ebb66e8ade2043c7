//! What one visitor may ask of the server. docs/limits.md states these.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::time::Duration;

use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};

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
    visitors: DefaultKeyedRateLimiter<Visitor>,
    /// Says when to forget the visitors who have rested.
    sweeps: DefaultDirectRateLimiter,
}

impl RateLimit {
    pub fn per_minute(count: NonZeroU32) -> Self {
        let visitors = RateLimiter::keyed(Quota::per_minute(count));
        Self { visitors, sweeps: RateLimiter::direct(Quota::per_minute(NonZeroU32::MIN)) }
    }

    /// Counts a request, or says how long it must wait.
    pub fn take(&self, visitor: Visitor) -> Result<(), Duration> {
        if self.sweeps.check().is_ok() {
            self.visitors.retain_recent();
        }
        self.visitors.check_key(&visitor).map_err(|refusal| refusal.wait_time_from(self.visitors.clock().now()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn visitor(address: &str) -> Visitor {
        address.parse::<IpAddr>().unwrap().into()
    }

    #[test]
    fn each_visitor_may_send_a_minutes_worth_at_once() {
        let limit = RateLimit::per_minute(NonZeroU32::new(2).unwrap());
        let take = |address| limit.take(visitor(address));
        assert_eq!([take("192.0.2.1"), take("192.0.2.1")], [Ok(()); 2]);
        assert!(take("192.0.2.1").unwrap_err() <= Duration::from_secs(30));
        assert_eq!(take("192.0.2.2"), Ok(()));
    }

    #[test]
    fn one_network_is_one_visitor() {
        assert_eq!(visitor("2001:db8:0:1::5"), visitor("2001:db8:0:1:ffff::6"));
        assert_ne!(visitor("2001:db8:0:1::5"), visitor("2001:db8:0:2::5"));
        assert_eq!(visitor("::ffff:192.0.2.1"), visitor("192.0.2.1"));
        assert_ne!(visitor("::ffff:192.0.2.1"), visitor("::ffff:192.0.2.2"));
    }
}
