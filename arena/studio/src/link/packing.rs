//! Bytes as a short text that is safe in an address: zlib, whose checksum shows any damage, then base64url.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::{LinkError, MAX_UNPACKED_BYTES};

/// The `DATA` of a link that holds these bytes.
pub fn pack(content: &[u8]) -> String {
    let mut text = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(content, 9));
    // Chat programs take a last `-` or `_` for punctuation. A zero byte after the stream is never read.
    if text.ends_with(['-', '_']) {
        text += "AA";
    }
    text
}

pub fn unpack(text: &str) -> Result<Vec<u8>, LinkError> {
    let packed = URL_SAFE_NO_PAD.decode(text).map_err(|_| LinkError::Damaged)?;
    decompress_to_vec_zlib_with_limit(&packed, MAX_UNPACKED_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => LinkError::UnpacksTooLarge,
        _ => LinkError::Damaged,
    })
}
