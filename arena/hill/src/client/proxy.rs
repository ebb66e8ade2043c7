//! The proxy for an address, from the environment as curl reads it.

use hyper_util::client::proxy::matcher::Matcher;
use ureq::Proxy;
use ureq::http::Uri;
use ureq::http::uri::Scheme;

use crate::error::{Error, Result};

/// The proxy, and the name of the variable that asks for it. `variable` reads the environment.
pub(super) fn for_address(
    address: &Uri,
    variable: impl Fn(&str) -> Option<String>,
) -> Result<Option<(Proxy, &'static str)>> {
    let first_set = |names: &[&'static str]| {
        names.iter().find_map(|&name| Some((name, variable(name).filter(|value| !value.is_empty())?)))
    };
    // There is no `HTTP_PROXY`, since a web server sets that from a visitor's header.
    let names: &[_] = match address.scheme() == Some(&Scheme::HTTPS) {
        true => &["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"],
        false => &["http_proxy", "all_proxy", "ALL_PROXY"],
    };
    let Some((name, proxy)) = first_set(names) else { return Ok(None) };
    if first_set(&["no_proxy", "NO_PROXY"]).is_some_and(|(_, hosts)| is_exempt(address, &hosts)) {
        return Ok(None);
    }
    // The value is not repeated, since it may hold a password.
    let proxy = Proxy::new(&proxy).map_err(|_| Error::Remote(format!("${name} is not the address of a proxy")))?;
    Ok(Some((proxy, name)))
}

/// The matcher knows domains and networks, but takes `*` for names alone.
fn is_exempt(address: &Uri, hosts: &str) -> bool {
    hosts.trim() == "*" || Matcher::builder().all("proxy").no(hosts).build().intercept(address).is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_scheme_has_its_own_variables() {
        for (address, environment, expected) in [
            ("http://hill.test", "https_proxy=p HTTPS_PROXY=p HTTP_PROXY=p", None),
            ("https://hill.test", "http_proxy=p", None),
            ("http://hill.test", "http_proxy=p ALL_PROXY=p", Some("http_proxy")),
            ("https://hill.test", "HTTPS_PROXY=p https_proxy=p all_proxy=p", Some("https_proxy")),
            ("https://hill.test", "https_proxy= ALL_PROXY=p", Some("ALL_PROXY")),
            ("http://www.hill.test:81", "http_proxy=p no_proxy=other.test,hill.test", None),
            ("http://uphill.test", "http_proxy=p no_proxy=hill.test NO_PROXY=*", Some("http_proxy")),
            ("http://192.0.2.7", "http_proxy=p NO_PROXY=192.0.2.0/24", None),
            ("http://[::1]", "http_proxy=p no_proxy=::1", None),
            ("http://192.0.2.7", "http_proxy=p no_proxy=*", None),
        ] {
            let variable = |name: &str| {
                environment.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=')).map(String::from)
            };
            let found = for_address(&address.parse().unwrap(), variable).unwrap();
            assert_eq!(found.map(|(_, name)| name), expected, "{address} with {environment}");
        }
    }
}
