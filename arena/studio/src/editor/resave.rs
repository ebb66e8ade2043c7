//! Saving a warrior's source over its file, in the manner of that file.

const DOS_END_MARK: u8 = 0x1a;

/// The original has characters that could not be read, and that saving would replace with `�`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is not UTF-8, so the characters shown as � would be lost; save it as UTF-8 in the editor that wrote it")]
pub struct NotUnicode;

/// `text` as UTF-8, with the original's Windows line ends and with whatever followed its DOS end mark.
pub fn in_style_of(original: &[u8], text: &str) -> Result<Vec<u8>, NotUnicode> {
    let (decoded, _, is_damaged) = encoding_rs::UTF_8.decode(original);
    if is_damaged && text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(NotUnicode);
    }
    // What follows an end mark may be any bytes, and stays as it is.
    let original = if is_damaged { original } else { decoded.as_bytes() };
    let mark = original.windows(2).position(|pair| matches!(pair, [b'\n' | b'\r', DOS_END_MARK]));
    let (source, tail) = original.split_at(mark.map_or(original.len(), |line_end| line_end + 1));
    let had_crlf = source.contains(&b'\r') && source.contains(&b'\n');
    Ok([text.replace('\n', if had_crlf { "\r\n" } else { "\n" }).as_bytes(), tail].concat())
}

#[test]
fn the_tail_is_kept_in_any_encoding_and_decides_no_line_end() {
    let original = "old\n\x1anotes\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{original}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [original.as_bytes(), &utf16] {
        assert_eq!(in_style_of(bytes, "new\n").unwrap(), b"new\n\x1anotes\r\n");
    }
}

#[test]
fn characters_that_could_not_be_read_are_never_written_back() {
    let original = b"nop ; caf\xe9\n";
    assert_eq!(in_style_of(original, &corelife_assembler::decode(original)), Err(NotUnicode));
    assert_eq!(in_style_of(original, "nop ; café\n").unwrap(), "nop ; café\n".as_bytes());
}
