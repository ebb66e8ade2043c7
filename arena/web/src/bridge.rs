//! The functions that cross between the program and the page. `page/js/program.js` is the other side.
//!
//! A message from the page waits there until the program has made room for it, so no memory changes hands.
#![allow(unsafe_code, reason = "WebAssembly's imports and exports cannot be declared without it")]

use corelife_window::egui::epaint::Vertex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

// SAFETY: these match `imports` in program.js. Only `take_message` writes to memory, and none keeps a pointer.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Milliseconds since the page was opened.
    pub safe fn now() -> f64;
    /// Returns the length of the page's answer.
    safe fn call(json: *const u8, length: usize) -> usize;
    /// Copies the waiting message to `room`, which must have its length.
    fn take_message(room: *mut u8);
    safe fn fill_texture(pixels: *const u8, length: usize);
    safe fn draw_triangles(vertices: *const Vertex, vertex_count: usize, indices: *const u32, index_count: usize);
    pub safe fn select(texture: u32, left: f32, top: f32, right: f32, bottom: f32);
}

/// What the program asks of the page.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Call<'a> {
    /// The answer to the page's request.
    Answer {
        value: Value,
    },
    Panic {
        message: &'a str,
    },
    /// Bytes go as text, one character for each.
    Read {
        path: &'a str,
        limit: usize,
    },
    Write {
        path: &'a str,
        bytes: &'a str,
    },
    Remove {
        path: &'a str,
    },
    Paths {},
    Download {
        name: &'a str,
        bytes: &'a str,
    },
    ChooseFiles {},
    /// The answer is in milliseconds since 1970.
    Date {},
    Copy {
        text: &'a str,
    },
    Paste {},
    Challenge {
        name: &'a str,
        source: &'a str,
    },
    /// Starts the worker with this number if it is not running, and adds to its errands.
    SendErrand {
        worker: usize,
        json: &'a str,
    },
    EndWorker {
        worker: usize,
    },
    /// Says where the next pixels go: at `position` in a texture, or with none into a new one of their size.
    Texture {
        id: u32,
        position: Option<[usize; 2]>,
        size: [usize; 2],
        is_smooth: bool,
    },
    FreeTexture {
        id: u32,
    },
}

pub fn to_json(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("it is only text and numbers")
}

pub fn from_json<T: DeserializeOwned>(json: &[u8]) -> T {
    serde_json::from_slice(json).expect("the page and the program are built together")
}

pub fn ask<T: DeserializeOwned>(question: &Call) -> T {
    let json = to_json(question);
    receive(call(json.as_ptr(), json.len()))
}

pub fn tell(news: &Call) {
    ask(news)
}

/// Bytes as they cross, with a character for each.
pub fn as_text(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

pub fn send_pixels(rgba: &[u8]) {
    fill_texture(rgba.as_ptr(), rgba.len());
}

/// Draws with the texture and within the rectangle of the last [`select`].
pub fn draw(vertices: &[Vertex], indices: &[u32]) {
    const { assert!(size_of::<Vertex>() == 20, "painter.js reads a place, a texture's place and a colour") };
    draw_triangles(vertices.as_ptr(), vertices.len(), indices.as_ptr(), indices.len());
}

fn receive<T: DeserializeOwned>(length: usize) -> T {
    let mut json = vec![0; length];
    // SAFETY: the page gave this length for the message that it now copies.
    unsafe { take_message(json.as_mut_ptr()) };
    from_json(&json)
}

/// The program's one entry. A request of `length` bytes is waiting.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn corelife_request(length: usize) {
    tell(&Call::Answer { value: crate::answer(receive(length)) });
}
