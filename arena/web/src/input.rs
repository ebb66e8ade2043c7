//! What happens in the page, as events for egui and for the window.

use std::path::PathBuf;

use corelife_window::HostEvent;
use corelife_window::egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton};
use serde::Deserialize;

use crate::host::PageHost;

/// Places and distances are in points, which are CSS pixels.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    Move {
        at: [f32; 2],
    },
    /// `button` is numbered as in the DOM.
    Button {
        at: [f32; 2],
        button: u8,
        is_down: bool,
    },
    Leave {},
    Wheel {
        by: [f32; 2],
    },
    /// `name` is the DOM's.
    Key {
        name: String,
        is_down: bool,
    },
    /// `command` is Ctrl, or on a Mac the Command key.
    Modifiers {
        shift: bool,
        alt: bool,
        command: bool,
    },
    Text {
        text: String,
    },
    Copy {},
    Cut {},
    /// Text that the user pasted with the browser's own keys or menu.
    Paste {
        text: String,
    },
    /// The answer to the window's own request for the clipboard.
    Clipboard {
        text: Result<String, String>,
    },
    Copied {},
    Failed {
        message: String,
    },
    Opened {
        paths: Vec<PathBuf>,
    },
    Changed {
        path: String,
    },
}

impl Input {
    /// The event for egui, unless it only changes `modifiers` or is for the `host` to report.
    pub fn interpret(self, modifiers: &mut Modifiers, host: &PageHost) -> Option<Event> {
        match self {
            Self::Move { at } => return Some(Event::PointerMoved(at.into())),
            Self::Button { at, button, is_down } => {
                let buttons = [PointerButton::Primary, PointerButton::Middle, PointerButton::Secondary];
                let button = *buttons.get(usize::from(button))?;
                return Some(Event::PointerButton { pos: at.into(), button, pressed: is_down, modifiers: *modifiers });
            }
            Self::Leave {} => return Some(Event::PointerGone),
            Self::Wheel { by } => {
                return Some(Event::MouseWheel {
                    unit: MouseWheelUnit::Point,
                    delta: by.into(),
                    modifiers: *modifiers,
                });
            }
            Self::Key { name, is_down } => {
                let key = Key::from_name(&name)?;
                let modifiers = *modifiers;
                return Some(Event::Key { key, physical_key: None, pressed: is_down, repeat: false, modifiers });
            }
            Self::Text { text } => return Some(Event::Text(text)),
            Self::Copy {} => return Some(Event::Copy),
            Self::Cut {} => return Some(Event::Cut),
            Self::Paste { text } => return Some(Event::Paste(text.replace("\r\n", "\n"))),
            Self::Modifiers { shift, alt, command } => {
                *modifiers = Modifiers { shift, alt, ctrl: command, command, mac_cmd: false };
            }
            Self::Clipboard { text } => host.report(HostEvent::Pasted(text)),
            Self::Copied {} => host.report(HostEvent::Copied),
            Self::Failed { message } => host.report(HostEvent::Failed(message)),
            Self::Opened { paths } => host.report(HostEvent::Opened(paths)),
            Self::Changed { path } => host.file_changed(&path),
        }
        None
    }
}
