//! A second connection to the X server, for things that miniquad lacks.
//!
//! Asleep, miniquad wakes only for input: not when it is uncovered, nor for a request to close that it holds back.
//! And it takes drops only as plain paths, where file managers send `text/uri-list`, so they go to a proxy window
//! instead, as freedesktop.org's XDND protocol allows.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::record::{self, ConnectionExt as _};
use x11rb::protocol::res::{ClientIdMask, ClientIdSpec, ConnectionExt as _};
use x11rb::protocol::xproto::{
    Atom, AtomEnum, CLIENT_MESSAGE_EVENT, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt as _, EventMask,
    KEY_PRESS_EVENT, KeyPressEvent, NO_EXPOSURE_EVENT, NoExposureEvent, PropMode, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::typed_path::path_of_uri;
use super::waker::{Alarm, Waker};

const XDND_VERSION: u32 = 5;
/// The most of a property that is read, in units of four bytes.
const LONGEST_PROPERTY: u32 = 1 << 16;
const FIRST_NUDGE: Duration = Duration::from_millis(10);
const LAST_NUDGE: Duration = Duration::from_secs(6);

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndActionCopy,
        XdndAware,
        XdndDrop,
        XdndFinished,
        XdndPosition,
        XdndProxy,
        XdndSelection,
        XdndStatus,
        uri_list: b"text/uri-list",
    }
}

pub(super) struct Link {
    server: RustConnection,
    atoms: Atoms,
    window: Window,
    proxy: Window,
}

struct X11Alarm {
    link: Arc<Link>,
    sleeps: Sender<()>,
}

/// Both fail only once the display has gone.
impl Alarm for X11Alarm {
    fn wake(&self) {
        let _ = self.link.wake();
    }

    fn catch_waiting_input(&self) {
        let _ = self.sleeps.send(());
    }
}

impl Link {
    pub fn open() -> Result<Self> {
        let (server, screen) = x11rb::connect(None)?;
        let root = server.setup().roots[screen].root;
        let proxy = server.generate_id()?;
        server.create_window(0, proxy, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default())?;
        let atoms = Atoms::new(&server)?.reply()?;
        let mut link = Self { atoms, server, window: root, proxy };
        link.window = link.find_own_window(root).context("the window is not on the display")?;
        Ok(link)
    }

    pub fn window(&self) -> Window {
        self.window
    }

    /// Connects `waker`, and hands over dropped files, on threads that end with the connection.
    pub fn listen(self, waker: &Waker, deliver: impl Fn(Vec<PathBuf>) + Send + 'static) {
        let link = Arc::new(self);
        let (sleeps, sleeps_seen) = mpsc::channel();
        waker.connect(X11Alarm { link: Arc::clone(&link), sleeps });
        let nudger = link.clone();
        let watcher = link.clone();
        let on_message = waker.clone();
        let on_exposure = waker.clone();
        thread::spawn(move || nudger.nudge_after(sleeps_seen));
        thread::spawn(move || {
            // Without the RECORD extension this fails, and the window looks for itself.
            let _ = watcher.watch_messages(|| on_message.set_wakes_on_closing(true));
            on_message.set_wakes_on_closing(false);
        });
        thread::spawn(move || link.serve(&on_exposure, deliver));
    }

    /// miniquad does not tell which window it made. It has our class and process, and no proxy yet.
    fn find_own_window(&self, top: Window) -> Option<Window> {
        if self.property(top, AtomEnum::WM_CLASS.into()).starts_with(b"corelife\0") {
            let is_free = self.property(top, self.atoms.XdndProxy).is_empty();
            return (is_free && self.process_of(top) == self.process_of(self.proxy)).then_some(top);
        }
        let children = self.server.query_tree(top).ok()?.reply().ok()?.children;
        children.into_iter().rev().find_map(|child| self.find_own_window(child))
    }

    fn process_of(&self, client: Window) -> Option<u32> {
        let wanted = [ClientIdSpec { client, mask: ClientIdMask::LOCAL_CLIENT_PID }];
        self.server.res_query_client_ids(&wanted).ok()?.reply().ok()?.ids.first()?.value.first().copied()
    }

    /// Empty if the property or the window is missing.
    fn property(&self, window: Window, name: Atom) -> Vec<u8> {
        let request = self.server.get_property(false, window, name, AtomEnum::ANY, 0, LONGEST_PROPERTY);
        request.ok().and_then(|request| request.reply().ok()).map(|reply| reply.value).unwrap_or_default()
    }

    /// Presses the lowest key code, which X leaves without a character. Xlib would exit on one out of range.
    fn wake(&self) -> Result<()> {
        let detail = self.server.setup().min_keycode;
        let press = KeyPressEvent { response_type: KEY_PRESS_EVENT, detail, event: self.window, ..Default::default() };
        // All who listen for keys get it, since `dead_keys` must see the same presses as miniquad.
        self.server.send_event(false, self.window, EventMask::KEY_PRESS, press)?;
        Ok(self.server.flush()?)
    }

    /// Each time that the window falls asleep, sends it events that mean nothing, ever more rarely.
    ///
    /// If input is already waiting when miniquad falls asleep, it draws nothing until one more event comes.
    fn nudge_after(&self, sleeps: Receiver<()>) -> Result<()> {
        let nudge = NoExposureEvent { response_type: NO_EXPOSURE_EVENT, drawable: self.window, ..Default::default() };
        while sleeps.recv().is_ok() {
            let mut pause = FIRST_NUDGE;
            while pause <= LAST_NUDGE {
                pause = if sleeps.recv_timeout(pause).is_ok() { FIRST_NUDGE } else { pause * 2 };
                self.server.send_event(false, self.window, EventMask::NO_EVENT, nudge)?;
                self.server.flush()?;
            }
        }
        Ok(())
    }

    /// Calls `notify` once it is listening, and then for each message to the window, such as a request to close.
    ///
    /// Those go to miniquad's connection alone. The RECORD extension tells of them, on a connection of its own.
    fn watch_messages(&self, notify: impl Fn()) -> Result<()> {
        let (server, _) = x11rb::connect(None)?;
        let delivered_events = record::Range8 { first: CLIENT_MESSAGE_EVENT, last: CLIENT_MESSAGE_EVENT };
        let context = server.generate_id()?;
        let range = record::Range { delivered_events, ..Default::default() };
        server.record_create_context(context, 0, &[self.window], &[range])?.check()?;
        for reply in server.record_enable_context(context)? {
            reply?;
            notify();
        }
        Ok(())
    }

    /// Hands over the files of each drop, and wakes the window when it is uncovered, until the connection ends.
    fn serve(&self, waker: &Waker, deliver: impl Fn(Vec<PathBuf>)) -> Result<()> {
        let Self { server, atoms, window, proxy } = self;
        server.change_window_attributes(*window, &ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE))?;
        server.change_property32(PropMode::REPLACE, *proxy, atoms.XdndAware, AtomEnum::ATOM, &[XDND_VERSION])?;
        for holder in [proxy, window] {
            server.change_property32(PropMode::REPLACE, *holder, atoms.XdndProxy, AtomEnum::WINDOW, &[*proxy])?;
        }
        let mut source = x11rb::NONE;
        loop {
            server.flush()?;
            match server.wait_for_event()? {
                Event::ClientMessage(message) if message.type_ == atoms.XdndPosition => {
                    self.tell(message.data.as_data32()[0], atoms.XdndStatus, [1, 0, 0, atoms.XdndActionCopy])?;
                }
                Event::ClientMessage(message) if message.type_ == atoms.XdndDrop => {
                    let [sender, _, time, ..] = message.data.as_data32();
                    source = sender;
                    server.convert_selection(*proxy, atoms.XdndSelection, atoms.uri_list, atoms.uri_list, time)?;
                }
                Event::Expose(exposure) if exposure.count == 0 => waker.wake(),
                Event::SelectionNotify(notice) => {
                    let list = self.property(*proxy, notice.property);
                    let paths: Vec<_> = String::from_utf8_lossy(&list).lines().filter_map(path_of_uri).collect();
                    let result = if paths.is_empty() { [0; 4] } else { [1, atoms.XdndActionCopy, 0, 0] };
                    self.tell(source, atoms.XdndFinished, result)?;
                    deliver(paths);
                }
                _ => {}
            }
        }
    }

    fn tell(&self, source: Window, kind: Atom, [a, b, c, d]: [u32; 4]) -> Result<()> {
        let message = ClientMessageEvent::new(32, source, kind, [self.window, a, b, c, d]);
        self.server.send_event(false, source, EventMask::NO_EVENT, message)?;
        Ok(())
    }
}
