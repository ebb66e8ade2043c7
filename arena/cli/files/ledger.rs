//! What each command last wrote to a file, so that it can tell its own output from a user's work.
//!
//! The ledger is a folder in the user's data, with a small file for each output. Losing it loses nothing: a command
//! then refuses to replace a file that it might have replaced.

use std::fs;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

/// The number is the version of the format.
const FOLDER: &str = "written-1";

pub(super) fn checksum(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The ledger's page for one command and one file. It has a checksum on each line.
pub(super) struct Page(PathBuf);

impl Page {
    pub fn of(command: &str, file: &Path) -> Option<Self> {
        let whole = std::path::absolute(file).ok()?;
        let real = whole
            .canonicalize()
            .ok()
            .or_else(|| Some(whole.parent()?.canonicalize().ok()?.join(whole.file_name()?)))?;
        let name = checksum(&[command.as_bytes(), b" ", real.as_os_str().as_encoded_bytes()].concat());
        Some(Self(directories::ProjectDirs::from("", "", "corelife")?.data_local_dir().join(FOLDER).join(name)))
    }

    pub fn has(&self, checksum: &str) -> bool {
        fs::read_to_string(&self.0).is_ok_and(|page| page.lines().any(|line| line == checksum))
    }

    /// A home folder that cannot be written must not stop the command, so this cannot fail.
    pub fn set(&self, checksums: &[&str]) {
        let _ = self.0.parent().map(fs::create_dir_all);
        let _ = fs::write(&self.0, checksums.join("\n"));
    }
}
