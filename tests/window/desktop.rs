//! A private X server with the real program on it, driven by xdotool and seen through ImageMagick.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt as _, EventMask};

use crate::picture::{Picture, Rgb};

/// Only a broken window makes a test wait this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// The width that the program gives its window, in points.
const OWN_WIDTH: u32 = 1120;
const PANEL: Rgb = [20, 24, 35];

/// A child that is killed when the test ends, however it ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// An Xvfb server of this test's own.
pub struct Desktop {
    display: String,
    size: [u32; 2],
    scale: u32,
    variables: Vec<(&'static str, std::ffi::OsString)>,
    server: Process,
    /// In place of the user's own data, where recovery copies go.
    data: tempfile::TempDir,
}

impl Desktop {
    /// Starts a screen of this size in points, with `scale` pixels to a point, and these further Xvfb arguments.
    pub fn start(size: [u32; 2], scale: u32, arguments: &[&str]) -> Self {
        let size = size.map(|side| side * scale);
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-noreset", "-screen", "0", &format!("{}x{}x24", size[0], size[1])]);
        command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Process(command.spawn().expect("Xvfb must be installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        let desktop = Self {
            display: format!(":{}", number.trim()),
            size,
            scale,
            variables: Vec::new(),
            server,
            data: tempfile::tempdir().unwrap(),
        };
        if scale != 1 {
            desktop.claim_dpi(96 * scale as i32);
        }
        desktop
    }

    /// Sets the resource from which programs take the display's scale.
    pub fn claim_dpi(&self, dpi: i32) {
        let resource = format!("Xft.dpi: {dpi}");
        self.run("xprop", &["-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", &resource]);
    }

    /// Sets an environment variable for the programs that are started from now on.
    pub fn set_variable(&mut self, name: &'static str, value: impl Into<std::ffi::OsString>) {
        self.variables.push((name, value.into()));
    }

    /// A command that will use this screen.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env("XDG_DATA_HOME", self.data.path()).envs(self.variables.clone());
        command
    }

    fn run(&self, program: &str, arguments: &[&str]) -> Vec<u8> {
        let output = self.command(program).args(arguments).output();
        let output = output.unwrap_or_else(|error| panic!("{program} must be installed: {error}"));
        assert!(output.status.success(), "{program} {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    /// Runs `corelife`, and makes its window fill the screen and take the keyboard.
    pub fn open(self, arguments: &[&str]) -> Window {
        let program = Process(self.command(env!("CARGO_BIN_EXE_corelife")).args(arguments).spawn().unwrap());
        let mut window = Window { program, desktop: self, id: 0 };
        window.wait_for("a first frame", |picture| !picture.is_black());
        let id = window.desktop.run("xdotool", &["search", "--onlyvisible", "--name", "CoreLife"]);
        let id = String::from_utf8(id).unwrap().trim().to_owned();
        let [width, height] = window.desktop.size;
        window.id = id.parse().unwrap();
        // On a scaled display the program resizes its window after the first frame, which would undo our size.
        let own_width = format!("WIDTH={}\n", OWN_WIDTH * window.desktop.scale);
        window.wait_until("the window's own size", |window| {
            let geometry = window.desktop.run("xdotool", &["getwindowgeometry", "--shell", &id]);
            String::from_utf8_lossy(&geometry).contains(&own_width).then_some(())
        });
        window.xdotool(&format!("windowmove {id} 0 0 windowsize {id} {width} {height} windowfocus {id} mousemove 1 1"));
        window.wait_for("the controls to reach the screen's foot", |picture| {
            picture.pixel([4, height as usize - 4]) == PANEL
        });
        window
    }
}

/// The program's window.
pub struct Window {
    program: Process,
    desktop: Desktop,
    id: u32,
}

impl Window {
    pub fn display(&self) -> &str {
        &self.desktop.display
    }

    /// A command that will use this screen.
    pub fn command(&self, program: &str) -> Command {
        self.desktop.command(program)
    }

    pub fn run(&self, program: &str, arguments: &[&str]) {
        self.desktop.run(program, arguments);
    }

    /// Kills the X server, and waits for the program to end of that.
    pub fn lose_the_display(mut self) {
        self.desktop.server.0.kill().unwrap();
        assert!(!self.ends_well());
    }

    /// Runs xdotool commands, split at spaces.
    pub fn xdotool(&self, commands: &str) {
        self.desktop.run("xdotool", &commands.split_whitespace().collect::<Vec<_>>());
    }

    /// Presses keys, by their X names, with spaces between.
    pub fn keys(&self, keys: &str) {
        self.xdotool(&format!("key --delay 60 {keys}"));
    }

    /// Types text, spaces and all.
    pub fn type_text(&self, text: &str) {
        self.desktop.run("xdotool", &["type", "--delay", "40", text]);
    }

    /// Waits for the program to end, and says whether it succeeded.
    pub fn ends_well(mut self) -> bool {
        let start = Instant::now();
        while self.program.0.try_wait().unwrap().is_none() {
            assert!(start.elapsed() < PATIENCE, "gave up waiting for the program to end");
            sleep(Duration::from_millis(100));
        }
        self.program.0.wait().unwrap().success()
    }

    /// Clicks at a pixel, at a person's pace.
    pub fn click(&self, [x, y]: [usize; 2]) {
        self.xdotool(&format!("mousemove {x} {y} sleep 0.2 mousedown 1 sleep 0.05 mouseup 1"));
    }

    pub fn screenshot(&self) -> Picture {
        let rgb = self.desktop.run("import", &["-silent", "-window", "root", "-depth", "8", "rgb:-"]);
        Picture::new(self.desktop.size[0] as usize, &rgb)
    }

    /// Waits until the screen shows what is wanted, and returns that picture.
    pub fn wait_for(&mut self, what: &str, wanted: impl Fn(&Picture) -> bool) -> Picture {
        self.wait_until(what, |window| Some(window.screenshot()).filter(&wanted))
    }

    /// Tries `attempt` until it gives something. The program must not end meanwhile.
    pub fn wait_until<T>(&mut self, what: &str, mut attempt: impl FnMut(&Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            assert_eq!(self.program.0.try_wait().unwrap(), None, "the program ended before {what}");
            if let Some(found) = attempt(self) {
                return found;
            }
            assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}; see {}", self.save_screenshot());
            sleep(Duration::from_millis(100));
        }
    }

    /// Returns the picture's path.
    fn save_screenshot(&self) -> String {
        let path = format!("{}/window-{}.png", env!("CARGO_TARGET_TMPDIR"), self.program.0.id());
        self.desktop.run("import", &["-silent", "-window", "root", &path]);
        path
    }

    /// Waits for a whole second in which the program uses no processor time.
    pub fn rest(&mut self) {
        self.wait_until("rest", |window| {
            let before = window.cpu_ticks();
            sleep(Duration::from_secs(1));
            (window.cpu_ticks() == before).then_some(())
        });
    }

    /// Moves the window up the screen, which leaves room for the pointer below it.
    pub fn raise_by(&self, pixels: usize) {
        self.xdotool(&format!("windowmove --sync -- {} 0 -{pixels}", self.id));
    }

    /// Takes the window off the screen and puts it back, which loses its picture.
    pub fn hide_and_show(&self) {
        self.xdotool(&format!("windowunmap --sync {0} windowmap --sync {0}", self.id));
    }

    /// Does what a window manager's close button does.
    pub fn ask_to_close(&self) {
        let (server, _) = x11rb::connect(Some(self.display())).unwrap();
        let atom = |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let message =
            ClientMessageEvent::new(32, self.id, atom("WM_PROTOCOLS"), [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
        server.send_event(false, self.id, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }

    /// The processor time that the program has used, in the kernel's ticks.
    pub fn cpu_ticks(&self) -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.program.0.id())).unwrap();
        let after_name = stat.rsplit_once(')').unwrap().1;
        after_name.split_whitespace().skip(11).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }
}
