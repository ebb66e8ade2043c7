//! What the program says when no window can open.

use std::process::Command;

use crate::desktop::Desktop;

const CORELIFE: &str = env!("CARGO_BIN_EXE_corelife");

fn assert_refused(command: &mut Command, cause: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(message.contains(cause) && message.contains("corelife battle") && !message.contains("panic"), "{message}");
}

#[test]
fn with_no_display_it_suggests_battle() {
    assert_refused(Command::new(CORELIFE).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"), "there is no display");
}

#[test]
fn on_wayland_alone_it_asks_for_xwayland() {
    assert_refused(Command::new(CORELIFE).env_remove("DISPLAY").env("WAYLAND_DISPLAY", "nonsense"), "needs XWayland");
}

#[test]
fn a_display_that_cannot_be_reached_is_named() {
    assert_refused(Command::new(CORELIFE).env("DISPLAY", "nonsense"), "`nonsense` does not answer");
}

#[test]
#[ignore = "needs Xvfb"]
fn without_opengl_it_names_the_packages() {
    let desktop = Desktop::start([640, 480], 1, &["-extension", "GLX"]);
    assert_refused(desktop.command(CORELIFE).env("__EGL_VENDOR_LIBRARY_FILENAMES", ""), "libgl1");
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_driver_or_too_old_a_one_it_names_the_packages() {
    let desktop = Desktop::start([640, 480], 1, &[]);
    for (name, value) in [("LIBGL_DRIVERS_PATH", "/nowhere"), ("MESA_GL_VERSION_OVERRIDE", "1.4")] {
        assert_refused(desktop.command(CORELIFE).env(name, value), "libgl1-mesa-dri");
    }
}

#[test]
fn without_xlib_it_names_the_packages() {
    // The loader gives up on a library at the first file of its name that it cannot read.
    let folder = tempfile::TempDir::new().unwrap();
    for name in ["libX11.so", "libX11.so.6"] {
        std::fs::write(folder.path().join(name), "").unwrap();
    }
    assert_refused(Command::new(CORELIFE).env("DISPLAY", "nonsense").env("LD_LIBRARY_PATH", folder.path()), "libx11-6");
}
