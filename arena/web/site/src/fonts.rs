//! Zeroes the parts of the program's fonts that are never drawn, which are a sixth of its compressed size.
//!
//! egui's fonts come whole, as bytes in a crate. Zeroes move nothing in the program, and compress to almost nothing.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Context, Result};
use epaint_default_fonts::{EMOJI_ICON, HACK_REGULAR, UBUNTU_LIGHT};
use ttf_parser::{Face, GlyphId, Tag, loca};

/// egui does no shaping or hinting, and knows glyphs only by number.
const UNREAD_TABLES: [&[u8; 4]; 7] = [b"fpgm", b"prep", b"GPOS", b"GSUB", b"hdmx", b"VDMX", b"post"];

/// Keeps every letter, and of the icons those that are among the characters of `source`.
pub fn trim(program: &mut [u8], source: &str) -> Result<()> {
    for (font, is_of_icons) in [(UBUNTU_LIGHT, false), (HACK_REGULAR, false), (EMOJI_ICON, true)] {
        let start = program.windows(font.len()).position(|bytes| bytes == font).context("the program lacks a font")?;
        let face = Face::parse(font, 0)?;
        let mut unused: Vec<_> = UNREAD_TABLES.iter().filter_map(|name| table(&face, name)).collect();
        let used: Vec<_> = BTreeSet::from_iter(source.chars()).iter().filter_map(|&c| face.glyph_index(c)).collect();
        for (glyph, outline) in outlines(&face).context("a font has no outlines")? {
            unused.extend(if is_of_icons && !used.contains(&glyph) {
                Some(outline)
            } else {
                hints(font, outline.start)
            });
        }
        unused.into_iter().for_each(|part| program[start..][part].fill(0));
    }
    Ok(())
}

/// Where a table is in its font.
fn table(face: &Face, name: &[u8; 4]) -> Option<Range<usize>> {
    let record = face.raw_face().table_records.into_iter().find(|record| record.tag == Tag::from_bytes(name))?;
    Some(record.offset as usize..(record.offset + record.length) as usize)
}

/// Where each glyph's outline is in its font.
fn outlines(face: &Face) -> Option<Vec<(GlyphId, Range<usize>)>> {
    let count = face.tables().maxp.number_of_glyphs;
    let format = face.tables().head.index_to_location_format;
    let places = loca::Table::parse(count, format, &face.raw_face().data[table(face, b"loca")?])?;
    let start = table(face, b"glyf")?.start;
    let place = |glyph| places.glyph_range(glyph).map(|at| (glyph, start + at.start..start + at.end));
    Some((0..count.get()).map(GlyphId).filter_map(place).collect())
}

/// An outline's hinting instructions. They follow its count of contours, its bounds, each contour's end and their length.
fn hints(font: &[u8], outline: usize) -> Option<Range<usize>> {
    // The count is negative in a glyph that is made of others.
    let number = |at: usize| usize::try_from(i16::from_be_bytes([font[at], font[at + 1]])).ok();
    let length = outline + 10 + 2 * number(outline).filter(|&contours| contours > 0)?;
    Some(length + 2..length + 2 + number(length)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_unused_icons_lose_their_outlines() {
        let mut program = [UBUNTU_LIGHT, HACK_REGULAR, EMOJI_ICON].concat();
        trim(&mut program, "\"⏵ Play\"").unwrap();
        let outline = |font: &[u8], character| {
            let face = Face::parse(font, 0).unwrap();
            face.glyph_bounding_box(face.glyph_index(character).unwrap())
        };
        let icons = &program[program.len() - EMOJI_ICON.len()..];
        assert!(outline(EMOJI_ICON, '⏸').is_some() && outline(icons, '⏸').is_none());
        assert_eq!(outline(icons, '⏵'), outline(EMOJI_ICON, '⏵'));
        assert_eq!(outline(&program, 'ё'), outline(UBUNTU_LIGHT, 'ё'));
    }
}
