//! Completes the mnemonic in a cell that is being typed.

use corelife_vm::Mnemonic;

/// The labels, and what follows them.
fn split(text: &str) -> (&str, &str) {
    let rest = text.rsplit(':').next().unwrap_or_default().trim_start();
    text.split_at(text.len() - rest.len())
}

/// The mnemonics that the text may be about to spell, an exact match first.
pub fn candidates(text: &str) -> Vec<Mnemonic> {
    let word = split(text).1.to_ascii_lowercase();
    let begins = |mnemonic: &Mnemonic| !word.is_empty() && mnemonic.name().starts_with(&word);
    let mut found: Vec<_> = Mnemonic::ALL.iter().copied().filter(begins).collect();
    found.sort_by_key(|mnemonic| mnemonic.name() != word);
    found
}

pub fn complete(text: &str, mnemonic: Mnemonic) -> String {
    format!("{}{mnemonic} ", split(text).0)
}
