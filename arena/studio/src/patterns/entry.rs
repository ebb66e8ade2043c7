//! How a pattern is listed and looked up.

/// A pattern as a library lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// What it is opened by.
    pub name: String,
    /// Who found it, and when.
    pub credit: String,
    pub description: String,
}

/// A name as it is looked up: in lower case, with hyphens between its words. `Kok's Galaxy` is `koks-galaxy`.
pub fn key(name: &str) -> String {
    let name = name.to_lowercase().replace(['\'', '’'], "");
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}
