//! What lets the page be installed and open with no network: its manifest, its icons and its service worker.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use anyhow::Result;

use crate::folders;
use crate::page::replace;

const ICON_SIDES: [u32; 2] = [192, 512];
/// A glider, with room round it for the system to cut the icon's own shape.
const ICON: [&[u8; 7]; 7] = [b".......", b".......", b"...o...", b"....o..", b"..ooo..", b".......", b"......."];
/// The window's backdrop and its accent.
const ICON_COLOURS: [u8; 6] = [8, 10, 16, 58, 104, 232];

/// `site` must have the page already, and nothing else.
pub fn write(source: &Path, site: &Path) -> Result<()> {
    folders::copy(&source.join("manifest.json"), &site.join("manifest.json"))?;
    for side in ICON_SIDES {
        folders::write(&site.join(format!("icon-{side}.png")), icon(side)?)?;
    }
    let mut names = folders::files_under(site)?;
    names.retain(|name| name != "standalone.html");
    let mut version = DefaultHasher::new();
    for name in &names {
        folders::read(&site.join(name))?.hash(&mut version);
    }
    let worker = folders::read_text(&source.join("offline.js"))?;
    let worker = replace(&worker, "VERSION = \"\"", &format!("VERSION = \"{:016x}\"", version.finish()))?;
    folders::write(&site.join("offline.js"), replace(&worker, "FILES = []", &format!("FILES = {names:?}"))?)
}

fn icon(side: u32) -> Result<Vec<u8>> {
    let square = |pixel: u32| pixel as usize * ICON.len() / side as usize;
    let pixels = (0..side * side).map(|index| u8::from(ICON[square(index / side)][square(index % side)] == b'o'));
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(&ICON_COLOURS[..]);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&Vec::from_iter(pixels))?;
    writer.finish()?;
    Ok(bytes)
}
