//! The browser arena's files, which a hill serves or exports in `arena/`.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{fs, io};

use axum::body::Bytes;
use corelife_text::shown;
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

use crate::error::require;
use crate::secret::hex;

const MOST_BYTES: u64 = 64 << 20;

/// Only these are taken, so a hill or a key that lies in the folder is never published.
const TYPES: &[(&str, &str)] = &[
    ("css", "text/css; charset=utf-8"),
    ("gif", "image/gif"),
    ("html", "text/html; charset=utf-8"),
    ("ico", "image/x-icon"),
    ("js", "text/javascript; charset=utf-8"),
    ("json", "application/json"),
    ("png", "image/png"),
    ("svg", "image/svg+xml"),
    ("ttf", "font/ttf"),
    ("txt", "text/plain; charset=utf-8"),
    ("wasm", "application/wasm"),
    ("woff", "font/woff"),
    ("woff2", "font/woff2"),
];

/// The browser arena, in memory. No request reaches the disk, so none can leave its folder.
#[derive(Clone, Debug)]
pub struct WebArena {
    /// By path within the folder, with `/` between the parts.
    pub(crate) files: BTreeMap<String, Arc<WebFile>>,
}

#[derive(Debug)]
pub(crate) struct WebFile {
    pub content_type: &'static str,
    pub bytes: Bytes,
    /// Changes with the content, in the form of an `ETag`.
    pub tag: String,
    gzipped: OnceLock<Bytes>,
}

impl WebFile {
    /// The file as gzip. The first call makes it, which takes a moment for the program.
    pub fn gzipped(&self) -> Bytes {
        let compress = || {
            let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
            gzip.write_all(&self.bytes).and_then(|()| gzip.finish()).expect("it writes to memory").into()
        };
        self.gzipped.get_or_init(compress).clone()
    }
}

/// Why a folder will not do as the browser arena.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum WebError {
    #[error("cannot read {}", shown(.0))]
    Unreadable(PathBuf, #[source] io::Error),
    #[error("{} is not the browser arena, which has an index.html and a .wasm file", shown(.0))]
    NotTheArena(PathBuf),
    #[error("{} holds more than {} MiB, so it is not the browser arena", shown(.0), MOST_BYTES >> 20)]
    TooLarge(PathBuf),
}

impl WebArena {
    /// Reads the folder that the arena was built into. Hidden files and links to folders are left out.
    pub fn read(root: &Path) -> Result<Self, WebError> {
        let mut files = BTreeMap::new();
        let mut total = 0;
        let mut folders = vec![(root.to_owned(), String::new())];
        while let Some((folder, prefix)) = folders.pop() {
            let entries = fs::read_dir(&folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
            for entry in entries.map_err(|error| WebError::Unreadable(folder, error))? {
                let path = entry.path();
                let name = entry.file_name();
                let Some(name) = name.to_str().filter(|name| !name.starts_with('.')) else { continue };
                let known = TYPES.iter().find(|(ending, _)| path.extension().is_some_and(|own| own == *ending));
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    folders.push((path, format!("{prefix}{name}/")));
                } else if let (Some(&(_, content_type)), true) = (known, path.is_file()) {
                    total += path.metadata().map_or(0, |metadata| metadata.len());
                    require(total <= MOST_BYTES, || WebError::TooLarge(root.to_owned()))?;
                    let bytes = fs::read(&path).map_err(|error| WebError::Unreadable(path, error))?;
                    let tag = format!("\"{}\"", hex(&Sha256::digest(&bytes)[..12]));
                    let file = WebFile { content_type, bytes: bytes.into(), tag, gzipped: OnceLock::new() };
                    files.insert(format!("{prefix}{name}"), Arc::new(file));
                }
            }
            let has_program = || files.keys().any(|name| name.ends_with(".wasm"));
            let is_arena = files.contains_key("index.html") && (!folders.is_empty() || has_program());
            require(is_arena, || WebError::NotTheArena(root.to_owned()))?;
        }
        Ok(Self { files })
    }
}
