//! The paths of the files in the page's storage.

use std::path::{Component, Path, PathBuf};

pub const WORKING: &str = "/files";
pub const PATTERNS: &str = "/patterns";
pub const WORKSPACE: &str = "/workspace";
pub const RECOVERY: &str = "/recovery";

/// The one spelling of a path: from the root, with no `.` or `..`.
pub fn absolute(path: &Path) -> String {
    let mut whole = PathBuf::new();
    for part in Path::new(WORKING).join(path).components() {
        match part {
            Component::ParentDir => _ = whole.pop(),
            part => whole.push(part),
        }
    }
    whole.to_string_lossy().into()
}
