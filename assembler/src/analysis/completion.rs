//! Help while typing: the words that could come next, and the operands that are wanted.

use std::ops::Range;

use corelife_vm::{Direction, Mnemonic, Preset};

use super::{
    Analysis, Kind, Symbol,
    fragments::Fragment,
    roles::{self, Role},
    symbols::Namespace,
    words::{self, DIRECTIVES, sentence},
};
use crate::{
    decode::is_space,
    lexer::{Token, is_name_character},
    syntax::{direction_name, list},
};

/// All that could stand at one place. The editor narrows it by what has been typed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completions {
    /// The word that is being typed, which a choice replaces. It may be empty.
    pub span: Range<usize>,
    /// The likeliest first.
    pub items: Vec<Completion>,
}

/// One word that could be typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// The word.
    pub text: String,
    /// What it is.
    pub kind: Kind,
    /// Its form or its definition, as a line of source.
    pub code: String,
    /// What it means, with source between backticks.
    pub help: String,
}

/// What an instruction or a named cell takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// As in `move V S`. It is ASCII.
    pub code: String,
    /// What it does.
    pub help: String,
    /// Each operand or parameter: where it stands in `code`, and what it must be.
    pub parameters: Vec<(Range<usize>, String)>,
    /// The one that is being typed, unless all have been.
    pub active: Option<usize>,
}

impl Analysis {
    /// What could be typed at this offset. There is nothing in a comment, or where a new name is being made up.
    pub fn completions(&self, offset: usize) -> Completions {
        let offset = self.text.floor_char_boundary(offset);
        let (before, after) = self.text.split_at(offset);
        let before = before.trim_end_matches(is_name_character);
        let span = before.len()..self.text.len() - after.trim_start_matches(is_name_character).len();
        let line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        if line.trim_start_matches(is_space) == "." {
            let item = |(text, code, help): (&str, &str, &str)| Completion::new(text, Kind::Directive, code, help);
            return Completions { span: span.start - 1..span.end, items: DIRECTIVES.map(item).into() };
        }
        let fragment = self
            .fragments
            .at(span.start)
            .filter(|_| !self.text[span.clone()].starts_with(|c: char| c.is_ascii_digit()));
        Completions { items: fragment.map(|fragment| self.words_for(fragment, &span)).unwrap_or_default(), span }
    }

    fn words_for(&self, fragment: &Fragment, word: &Range<usize>) -> Vec<Completion> {
        // The role that any name would have here.
        let mut tokens = fragment.tokens(&self.text);
        let next =
            tokens.iter().find(|token| token.1.start >= word.end).filter(|token| token.0 == Token::Sign(':')).cloned();
        tokens.retain(|token| token.1.end <= word.start);
        let index = tokens.len();
        tokens.extend([(Token::Name("_"), word.clone())].into_iter().chain(next));
        let own = |wanted: &dyn Fn(&Symbol) -> bool| -> Vec<_> {
            let item =
                |symbol: &Symbol| Completion::new(&symbol.name, symbol.kind, &symbol.code, &self.describe(symbol));
            self.symbols.all.iter().filter(|symbol| wanted(symbol)).take(MOST_NAMES).map(item).collect()
        };
        let keyword = fragment.keyword.clone().map(|span| self.text[span].to_ascii_lowercase());
        match (fragment.roles(&self.text, &tokens)[index], keyword.as_deref()) {
            (_, Some(".preset")) => {
                let item = |preset: &Preset| Completion::new(preset.name, Kind::BuiltIn, "", &sentence(preset.summary));
                Preset::ALL.iter().map(item).collect()
            }
            (Role::Instruction, _) => {
                let item = |known: &Mnemonic| {
                    Completion::new(known.name(), Kind::Mnemonic, &known.signature(), &sentence(known.summary()))
                };
                own(&|symbol| symbol.kind == Kind::NamedCell)
                    .into_iter()
                    .chain(Mnemonic::ALL.iter().map(item))
                    .collect()
            }
            (Role::Plain(Kind::Flow), _) => {
                let item = |way: Direction| {
                    Completion::new(&way.letter().to_string(), Kind::Flow, "", &sentence(direction_name(way)))
                };
                let star = Completion::new("*", Kind::Flow, "", "Each neighbour that also has `*`.");
                Direction::ALL.map(item).into_iter().chain([star]).collect()
            }
            (Role::Value, Some(".start")) => own(&|symbol| symbol.kind == Kind::Label),
            (Role::Value, keyword) => {
                let has_place = matches!(keyword, None | Some(".cell" | ".const"));
                let is_here = |symbol: &Symbol| fragment.spans[0].contains(&symbol.span.start);
                let own = own(&|symbol| match symbol.kind {
                    Kind::Constant => !is_here(symbol),
                    Kind::Label => has_place,
                    kind => kind == Kind::Parameter && is_here(symbol),
                });
                let built_ins = words::built_ins().filter(|(name, _)| {
                    (has_place || crate::options::setting(&self.assembly.settings, name).is_some())
                        && self.symbols.find(Namespace::Values, name).is_none()
                });
                own.into_iter()
                    .chain(
                        built_ins.map(|(name, meaning)| Completion::new(name, Kind::BuiltIn, "", &sentence(meaning))),
                    )
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// What the instruction takes whose operands are being typed at this offset.
    pub fn signature(&self, offset: usize) -> Option<Signature> {
        let fragment = self.fragments.at(offset)?;
        let mut tokens = fragment.tokens(&self.text);
        tokens.retain(|token| token.1.start < offset);
        let roles = fragment.roles(&self.text, &tokens);
        let name = roles.iter().position(|role| *role == Role::Instruction)?;
        if tokens[name].1.end >= offset || roles.contains(&Role::Plain(Kind::Flow)) {
            return None;
        }
        let word = &self.text[tokens[name].1.clone()];
        let operands = roles::operands(&tokens, name);
        let depths = tokens[name..].iter().scan(0, |depth, (token, _)| {
            *depth += isize::from(*token == Token::Sign('(')) - isize::from(*token == Token::Sign(')'));
            Some((*token, *depth))
        });
        if let Some(mnemonic) = Mnemonic::from_name(word) {
            let is_closed = matches!(depths.last(), Some((Token::Sign(')' | ','), 0)));
            let active = operands.len().saturating_sub(usize::from(!is_closed));
            let parameters = words::operands(mnemonic).into_iter().map(|(letter, meaning)| (letter, sentence(meaning)));
            return Some(Signature::new(
                word.len(),
                mnemonic.signature(),
                sentence(mnemonic.summary()),
                parameters,
                active,
            ));
        }
        let cell = self.symbols.find(Namespace::NamedCells, word).filter(|cell| !cell.parameters.is_empty())?;
        let active = depths.filter(|found| matches!(found, (Token::Sign(','), 1) | (Token::Sign(')'), 0))).count();
        let parameters = cell.parameters.iter().map(|name| (name.clone(), "An expression.".into()));
        let code = format!("{}{}", cell.name, list(&cell.parameters));
        Some(Signature::new(word.len(), code, self.describe(cell), parameters, active))
    }
}

/// No real warrior has more, and describing each one looks through the constants.
const MOST_NAMES: usize = 1000;

impl Completion {
    fn new(text: &str, kind: Kind, code: &str, help: &str) -> Self {
        Self { text: text.into(), kind, code: code.into(), help: help.into() }
    }
}

impl Signature {
    /// In `code` the parameters follow the first `name_length` bytes, each after one more character.
    fn new(
        name_length: usize,
        code: String,
        help: String,
        parameters: impl Iterator<Item = (String, String)>,
        active: usize,
    ) -> Self {
        let place = |end: &mut usize, (name, help): (String, String)| {
            let start = *end + 1;
            *end = start + name.len();
            Some((start..*end, help))
        };
        let parameters: Vec<_> = parameters.scan(name_length, place).collect();
        Self { code, help, active: Some(active).filter(|&active| active < parameters.len()), parameters }
    }
}
