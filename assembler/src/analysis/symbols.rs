//! Each name's definition and uses.

use std::{collections::BTreeMap, ops::Range};

use corelife_vm::{Mnemonic, Point};

use super::{
    fragments::Fragments,
    roles::{Highlight, Kind, Role},
    words,
};
use crate::{
    document::{Document, Statement},
    lexer,
    resolve::Resolved,
    syntax::Span,
};

/// A label, a constant, a named cell or a parameter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// As it is spelled where it is defined.
    pub name: String,
    /// Which of the four it is.
    pub kind: Kind,
    /// The name in its definition.
    pub span: Range<usize>,
    /// The directive or the cell that defines it; of a box, the line that has the name.
    pub extent: Range<usize>,
    /// Its definition as tidy source, as far as that can be read. Empty for a parameter.
    pub code: String,
    /// A label's cell, if that is in the plot.
    pub place: Option<Point>,
    /// The name everywhere else, in order.
    pub uses: Vec<Range<usize>>,
    /// A named cell's parameters.
    pub parameters: Vec<String>,
}

impl Symbol {
    /// Its definition, and then its uses.
    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        [self.span.clone()].into_iter().chain(self.uses.iter().cloned())
    }
}

/// A set of names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Namespace {
    /// Labels and constants.
    Values,
    NamedCells,
    /// Those of the `.cell` whose keyword is at this offset.
    Parameters(usize),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Symbols {
    pub all: Vec<Symbol>,
    /// Places in `all`, by lower-case name.
    index: BTreeMap<(Namespace, String), usize>,
    /// Names in expressions that the file does not define: built-in ones, and mistakes.
    pub undefined: Vec<Span>,
    /// The tokens that are coloured without regard to any definition.
    plain: Vec<Highlight>,
}

impl Symbols {
    pub fn new(text: &str, fragments: &Fragments) -> Self {
        let mut symbols = Self::default();
        let mut uses = Vec::new();
        for fragment in &fragments.all {
            let tokens = fragment.tokens(text);
            let own = fragment.keyword.as_ref().map(|keyword| Namespace::Parameters(keyword.start));
            let first = symbols.all.len();
            for ((_, span), role) in tokens.iter().zip(fragment.roles(text, &tokens)) {
                let name = &text[span.clone()];
                match role {
                    Role::Defines(kind) => {
                        let namespace = match kind {
                            Kind::NamedCell => Namespace::NamedCells,
                            Kind::Parameter => own.unwrap_or(Namespace::Values),
                            _ => Namespace::Values,
                        };
                        let line = fragment.spans[fragment.spans.partition_point(|line| line.end < span.end)].clone();
                        let on_line = |at| tokens.partition_point(|token| token.1.start < at);
                        let code = lexer::extent(&tokens[on_line(line.start)..on_line(line.end)]);
                        let extent = fragment.keyword.as_ref().map_or(code.start, |keyword| keyword.start)..code.end;
                        symbols.define(namespace, name, kind, span, extent);
                        if let Some(cell) = symbols.all.get_mut(first).filter(|cell| cell.kind == Kind::NamedCell) {
                            cell.parameters.extend((kind == Kind::Parameter).then(|| name.into()));
                        }
                    }
                    Role::Instruction if Mnemonic::from_name(name).is_some() => {
                        symbols.plain.push(Highlight { span: span.clone(), kind: Kind::Mnemonic });
                    }
                    Role::Instruction => uses.push((span.clone(), Namespace::NamedCells)),
                    Role::Value => {
                        let own = own.filter(|&own| symbols.find(own, name).is_some());
                        uses.push((span.clone(), own.unwrap_or(Namespace::Values)));
                    }
                    Role::Plain(kind) => symbols.plain.push(Highlight { span: span.clone(), kind }),
                    Role::Other => {}
                }
            }
        }
        for (span, namespace) in uses {
            match symbols.index.get(&(namespace, text[span.clone()].to_ascii_lowercase())) {
                Some(&index) => symbols.all[index].uses.push(span),
                None if namespace == Namespace::Values => symbols.undefined.push(span),
                None => {}
            }
        }
        symbols.all.iter_mut().for_each(|symbol| symbol.uses.sort_by_key(|span| span.start));
        symbols
    }

    /// A second definition counts as a use of the first.
    fn define(&mut self, namespace: Namespace, name: &str, kind: Kind, span: &Span, extent: Span) {
        let index = *self.index.entry((namespace, name.to_ascii_lowercase())).or_insert(self.all.len());
        match self.all.get_mut(index) {
            Some(first) => first.uses.push(span.clone()),
            None => {
                let (code, place, uses, parameters) = Default::default();
                self.all.push(Symbol {
                    name: name.into(),
                    kind,
                    span: span.clone(),
                    extent,
                    code,
                    place,
                    uses,
                    parameters,
                });
            }
        }
    }

    pub fn find(&self, namespace: Namespace, name: &str) -> Option<&Symbol> {
        self.index.get(&(namespace, name.to_ascii_lowercase())).map(|&index| &self.all[index])
    }

    fn find_mut(&mut self, namespace: Namespace, name: &str) -> Option<&mut Symbol> {
        self.index.get(&(namespace, name.to_ascii_lowercase())).map(|&index| &mut self.all[index])
    }

    /// Adds what only assembling can tell.
    pub fn describe(&mut self, document: &Document, resolved: &Resolved) {
        for statement in document.directives().map(|directive| &directive.statement) {
            let (namespace, name) = match statement {
                Statement::Const(constant) if constant.value.is_some() => (Namespace::Values, &constant.name),
                Statement::Cell(cell) if cell.instruction.is_some() => (Namespace::NamedCells, &cell.name),
                _ => continue,
            };
            if let Some(symbol) = self.find_mut(namespace, &name.text).filter(|symbol| symbol.span == name.span) {
                symbol.code = format!(".{} {}", statement.keyword(), statement.text());
            }
        }
        for (&at, placed) in &resolved.cells {
            let code = placed.source.instruction.as_ref().map(|code| code.parts().join(" ")).unwrap_or_default();
            for label in &placed.source.labels {
                let symbol = self.find_mut(Namespace::Values, &label.text);
                if let Some(symbol) = symbol.filter(|symbol| symbol.span == label.span && symbol.place.is_none()) {
                    symbol.place = Some(at);
                    symbol.code = format!("{label}: {code}").trim_end().into();
                }
            }
        }
    }

    pub fn highlights(&mut self, text: &str, fragments: &Fragments) -> Vec<Highlight> {
        let mut highlights = std::mem::take(&mut self.plain);
        highlights.extend_from_slice(&fragments.between);
        for symbol in &self.all {
            highlights.extend(symbol.spans().map(|span| Highlight { span, kind: symbol.kind }));
        }
        let built_in = self.undefined.iter().filter(|&span| words::built_in(&text[span.clone()]).is_some());
        highlights.extend(built_in.map(|span| Highlight { span: span.clone(), kind: Kind::BuiltIn }));
        highlights.sort_by_key(|highlight| highlight.span.start);
        highlights
    }
}
