//! Whole numbers as people type them, in a flag or in a dialog.

/// `1000`, `1,000`, `1_000`, `1e3`, `2.5e3` or `2^10`.
pub fn count(text: &str) -> Option<u128> {
    let text = text.trim().replace('_', "");
    if let Some((base, exponent)) = text.split_once('^') {
        return base.parse::<u128>().ok()?.checked_pow(exponent.parse().ok()?);
    }
    if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
        return format!("{whole}{fraction}").parse::<u128>().ok()?.checked_mul(10_u128.checked_pow(zeros)?);
    }
    text.split(',').skip(1).all(|group| group.len() == 3).then(|| text.replace(',', "").parse().ok())?
}
