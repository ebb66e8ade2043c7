//! Whole numbers as people type them. Every flag that takes a count reads it here.

use std::ops::RangeInclusive;

pub(crate) use corelife_text::numbers::count;

/// A parser for a flag whose refusal states the allowed range.
pub(crate) fn whole_number<T: TryFrom<u64>>(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| {
        let number = count(text).and_then(|number| u64::try_from(number).ok()).filter(|number| range.contains(number));
        let refusal = || format!("it must be a whole number from {} to {}", range.start(), range.end());
        number.and_then(|number| T::try_from(number).ok()).ok_or_else(refusal)
    }
}

/// `WxH`, or one number for a square.
pub(crate) fn dimensions<T: TryFrom<u64>>(text: &str, sides: RangeInclusive<u64>) -> Result<(T, T), String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = whole_number::<T>(sides.clone());
    let refusal = || format!("write it as WxH, with each side from {} to {}", sides.start(), sides.end());
    side(width).ok().zip(side(height).ok()).ok_or_else(refusal)
}
