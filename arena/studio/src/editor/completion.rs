//! Completes the mnemonic in a cell that is being typed, and any word in the source.

use corelife_assembler::analysis::{Analysis, Completions};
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

/// The words that begin with what stands before `offset` in the source, an exact match first.
pub fn in_source(analysis: &Analysis, offset: usize) -> Completions {
    let mut found = analysis.completions(offset);
    let typed = analysis.text().get(found.span.start..offset).unwrap_or_default().to_ascii_lowercase();
    found.items.retain(|item| item.text.to_ascii_lowercase().starts_with(&typed));
    found.items.sort_by_key(|item| item.text.len() != typed.len());
    found
}
