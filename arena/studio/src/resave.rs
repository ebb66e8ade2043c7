//! Saving a warrior's source over its file, in the manner of that file.

const DOS_END_MARK: u8 = 0x1a;

/// `text` as UTF-8, with the original's Windows line ends and with whatever followed its DOS end mark.
pub fn in_style_of(original: &[u8], text: &str) -> Vec<u8> {
    let decoded = encoding_rs::Encoding::for_bom(original).map(|(encoding, _)| encoding.decode(original).0);
    let original = decoded.as_deref().map_or(original, str::as_bytes);
    let mark = original.windows(2).position(|pair| matches!(pair, [b'\n' | b'\r', DOS_END_MARK]));
    let (source, tail) = original.split_at(mark.map_or(original.len(), |line_end| line_end + 1));
    let had_crlf = source.contains(&b'\r') && source.contains(&b'\n');
    [text.replace('\n', if had_crlf { "\r\n" } else { "\n" }).as_bytes(), tail].concat()
}

#[test]
fn the_tail_is_kept_in_any_encoding_and_decides_no_line_end() {
    let original = "old\n\x1anotes\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{original}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [original.as_bytes(), &utf16] {
        assert_eq!(in_style_of(bytes, "new\n"), b"new\n\x1anotes\r\n");
    }
}
