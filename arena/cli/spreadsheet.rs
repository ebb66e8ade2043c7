//! CSV in which a user's text stays text.

/// Quotes keep a name in one cell even for a spreadsheet that splits at semicolons.
pub(crate) fn writer() -> csv::WriterBuilder {
    let mut builder = csv::WriterBuilder::new();
    builder.quote_style(csv::QuoteStyle::NonNumeric);
    builder
}

/// Text that a spreadsheet will not take for a formula.
pub(crate) fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}
