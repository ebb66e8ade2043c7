//! Paths as people type, paste or drop them. No shell has seen these.

use std::path::PathBuf;

/// Takes a path in quotes, from `~`, or as a `file:` address.
pub(super) fn resolve(typed: &str) -> PathBuf {
    let typed = typed.trim();
    let unquoted = ['"', '\''].into_iter().find_map(|quote| typed.strip_prefix(quote)?.strip_suffix(quote));
    let typed = unquoted.unwrap_or(typed);
    path_of_uri(typed).unwrap_or_else(|| shellexpand::tilde(typed).into_owned().into())
}

/// The path in a `file:` address.
pub(super) fn path_of_uri(uri: &str) -> Option<PathBuf> {
    let rest = uri.strip_prefix("file:")?;
    let path = match rest.strip_prefix("//") {
        Some(host_and_path) => &host_and_path[host_and_path.find('/')?..],
        None => rest,
    };
    Some(percent_encoding::percent_decode_str(path).decode_utf8_lossy().into_owned().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_and_the_home_folder_are_understood() {
        assert_eq!(resolve(" 'a.cl' "), PathBuf::from("a.cl"));
        assert_eq!(resolve("~/a.cl"), std::env::home_dir().unwrap().join("a.cl"));
    }

    #[test]
    fn file_addresses_are_decoded() {
        for uri in ["file:///a%20b/%C3%A9.cl", "file://host/a%20b/é.cl", "file:/a b/é.cl"] {
            assert_eq!(path_of_uri(uri), Some("/a b/é.cl".into()));
        }
        assert_eq!(path_of_uri("# a comment"), None);
    }
}
