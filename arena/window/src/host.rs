//! All that the window asks of the system that it runs on.

use std::path::PathBuf;
use std::time::Duration;

use corelife_life::segregation;
use corelife_studio::battle::bout::Bout;
use corelife_studio::host::files::{FileError, Files};
use corelife_studio::host::task::Background;

/// The most of one frame that a simulation may take, so that the window still answers.
const FRAME_BUDGET: Duration = Duration::from_millis(12);

/// A desktop, a page, or a test. It has [`Files`], and a [`Background`] with a clock.
///
/// No call may wait for a person or another program. What takes time arrives later as a [`HostEvent`], and the host
/// must then see to it that a frame is drawn.
pub trait Host: Files + Background {
    /// What has happened since the last call. It is called at the start of each frame.
    fn take_events(&self) -> Vec<HostEvent>;

    /// Asks for [`HostEvent::FileChanged`] about these files, and no longer about any others.
    fn watch(&self, paths: &[PathBuf]);

    /// The milliseconds since 1970.
    fn date(&self) -> u64;

    /// Whether the device has files that [`Files`] cannot reach, as it has for a page.
    fn has_device_files(&self) -> bool {
        false
    }

    /// Shows the device's own dialog for its files, which answers with [`HostEvent::Opened`].
    fn choose_device_files(&self) {}

    /// Hands the user a file, as a browser's download does. Returns where it went, if that is known.
    fn download(&self, name: &str, bytes: &[u8]) -> Result<Option<PathBuf>, FileError>;

    /// Puts text on the clipboard, and answers with [`HostEvent::Copied`] if it could.
    fn copy(&self, text: String);

    /// Asks for the clipboard's text, as [`HostEvent::Pasted`].
    fn request_paste(&self);

    /// The command that runs this again, if the host has a command line.
    fn replay_command(&self, _replay: Replay) -> Option<String> {
        None
    }

    /// The address of the page that links lead to, if it is known.
    fn site(&self) -> Option<String> {
        None
    }

    /// Whether there is a hill to [`challenge`](Self::challenge).
    fn has_hill(&self) -> bool {
        false
    }

    /// Takes the user to the hill's form, with this warrior filled in. `name` is for one that has no `.name`.
    fn challenge(&self, _name: &str, _source: &str) {}
}

/// Something that happened outside the window.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HostEvent {
    /// The user chose these files or dropped them on the window. They can now be read.
    Opened(Vec<PathBuf>),
    /// A watched file has changed or gone, and has come to rest. The path is spelt as it was given.
    FileChanged(PathBuf),
    /// Another window has changed the workspace. A host that cannot tell need not say.
    WorkspaceChanged,
    /// The text is on the clipboard.
    Copied,
    /// The clipboard's text, or why it could not be had.
    Pasted(Result<String, String>),
    /// Something failed that the user should hear of, such as copying.
    Failed(String),
}

/// A run that a command can repeat.
#[derive(Clone, Copy, Debug)]
pub enum Replay<'a> {
    /// A battle.
    Battle(&'a Bout),
    /// A town, with its seed.
    Town(&'a segregation::Settings, u64),
}

/// Tells when a simulation has had its share of the frame, counted from now.
pub(crate) fn frame_budget(host: &dyn Host) -> impl FnMut() -> bool + use<> {
    let elapsed = host.clock().stopwatch();
    move || elapsed() >= FRAME_BUDGET
}

/// A seed short enough to read off the screen and type again.
pub(crate) fn new_seed() -> u64 {
    fastrand::u64(..1_000_000)
}
