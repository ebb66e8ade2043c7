//! What an editor needs to know about source, as plain data. It serves the language server and the window, and is not
//! a stable API.
//!
//! Offsets and spans count bytes of the text. Any text can be analysed, and any offset asked about. Colours and names
//! come from the position of each token, and not from the parser, so a mistake hides nothing round it.

mod changes;
mod completion;
mod drawing;
mod fragments;
mod hover;
mod operands;
mod roles;
mod symbols;
mod words;

use std::{collections::BTreeMap, ops::Range};

pub use self::{
    changes::{Change, RenameError},
    completion::{Completion, Completions, Signature},
    drawing::{Edit, apply},
    hover::Hover,
    roles::{Highlight, Kind},
    symbols::Symbol,
};
use self::{fragments::Fragments, operands::OperandNumbers, symbols::Symbols};
use crate::{Assembly, Diagnostic, Form, Options, diagnostic::Diagnostics, layout, resolve::resolve};

/// One version of one source.
///
/// ```
/// use corelife_assembler::{Options, analysis::{Analysis, apply}};
///
/// let analysis = Analysis::new("top: jmp ^(top)", &Options::default());
/// assert_eq!(analysis.hover(6).unwrap().code, "jmp S");
/// assert_eq!(apply(analysis.text(), &analysis.rename(0, "loop").unwrap()), "loop: jmp ^(loop)");
/// ```
#[derive(Clone, Debug)]
pub struct Analysis {
    text: String,
    assembly: Assembly,
    fragments: Fragments,
    symbols: Symbols,
    highlights: Vec<Highlight>,
    /// By the offset at which the operand begins.
    operands: BTreeMap<usize, OperandNumbers>,
}

impl Analysis {
    /// Assembles the text and looks it over.
    pub fn new(text: &str, options: &Options) -> Self {
        let fragments = Fragments::new(text);
        let mut report = Diagnostics::default();
        let mut symbols = Symbols::new(text, &fragments);
        let (assembly, operands) = match layout::read(text, &mut report) {
            None => (Assembly::unread(options, report), BTreeMap::new()),
            Some(document) => {
                let mut resolved = resolve(&document, options, &mut report);
                let assembly = Assembly::new(&document, &mut resolved, "", report);
                symbols.describe(&document, &resolved);
                (assembly, operands::numbers(&mut resolved))
            }
        };
        let highlights = symbols.highlights(text, &fragments);
        Self { text: text.into(), assembly, fragments, symbols, highlights, operands }
    }

    /// The text that was analysed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// As [`assemble_with`](crate::assemble_with) gives it, with an empty default name.
    pub fn assembly(&self) -> &Assembly {
        &self.assembly
    }

    /// Errors and warnings, in source order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.assembly.diagnostics
    }

    /// Whether the cells are in rows or in boxes.
    pub fn form(&self) -> Form {
        if self.fragments.drawing.is_some() { Form::Boxes } else { Form::Rows }
    }

    /// The text that has a colour, in order. No two overlap, and none passes the end of a line.
    pub fn highlights(&self) -> &[Highlight] {
        &self.highlights
    }

    /// The labels, constants, named cells and parameters, in the order of their definitions.
    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols.all
    }

    /// The symbol whose name touches this offset, where it is defined or used, and the span of that name.
    pub fn symbol_at(&self, offset: usize) -> Option<(&Symbol, Range<usize>)> {
        let mut names = self.symbols.all.iter().flat_map(|symbol| symbol.spans().map(move |span| (symbol, span)));
        names.find(|(_, span)| (span.start..=span.end).contains(&offset))
    }
}
