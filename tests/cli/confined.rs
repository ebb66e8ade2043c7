//! Runs the program with less than it wants: memory, disk or permission.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::harness::{Folder, Run};

const CORELIFE: &str = env!("CARGO_BIN_EXE_corelife");
const NOBODY: u32 = 65534;

impl Folder {
    /// Runs a command under the limits that `setup`, a line for `sh`, sets.
    pub fn run_limited(&self, setup: &str, arguments: &str) -> Run {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{setup}; exec \"$0\" \"$@\""), CORELIFE]);
        shell.args(arguments.split_whitespace()).current_dir(self.path("")).output().unwrap().into()
    }

    /// Runs a command whose writes fail past this many blocks of a file, as they would on a full disk.
    pub fn run_with_room(&self, blocks: u32, arguments: &str) -> Run {
        self.run_limited(&format!("trap '' XFSZ; ulimit -f {blocks}"), arguments)
    }

    pub fn set_mode(&self, name: &str, mode: u32) {
        fs::set_permissions(self.path(name), Permissions::from_mode(mode)).unwrap();
    }

    /// Runs commands as a user whom permissions bind, and whose library is `out`.
    /// Root becomes `nobody`, who may be unable to reach the build.
    pub fn ordinary_user(&self) -> impl Fn(&str) -> Run {
        let program = self.path("corelife");
        let is_root = fs::metadata(self.path("")).unwrap().uid() == 0;
        // A file that this process wrote could still be open in another test's child, and so be too busy to run.
        assert!(Command::new("cp").arg(CORELIFE).arg(&program).status().unwrap().success());
        ["", "corelife"].iter().for_each(|name| self.set_mode(name, 0o755));
        move |arguments| {
            let mut command = Command::new(&program);
            if is_root {
                command.uid(NOBODY).gid(NOBODY);
            }
            command.args(arguments.split_whitespace()).env("CORELIFE_LIBRARY", "out");
            command.current_dir(self.path("")).output().unwrap().into()
        }
    }
}
