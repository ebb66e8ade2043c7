//! What the word or the operand at an offset means.

use std::ops::Range;

use corelife_vm::Mnemonic;

use super::{
    Analysis, Kind, Symbol, operands,
    roles::{self, Role},
    words::{self, DIRECTIVES, sentence},
};
use crate::{lexer, parser};

/// An explanation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hover {
    /// What is explained.
    pub span: Range<usize>,
    /// A line of source to stand as its heading.
    pub code: String,
    /// Plain sentences, with source between backticks.
    pub paragraphs: Vec<String>,
}

impl Analysis {
    /// Explains the character at this offset. A name in an operand is explained first, and then the operand.
    pub fn hover(&self, offset: usize) -> Option<Hover> {
        match (self.hover_on_word(offset), self.hover_on_operand(offset)) {
            (Some(mut word), Some(operand)) => {
                word.paragraphs.push(format!("In `{}`:", operand.code));
                word.paragraphs.extend(operand.paragraphs);
                Some(word)
            }
            (word, operand) => word.or(operand),
        }
    }

    fn hover_on_word(&self, offset: usize) -> Option<Hover> {
        let highlight = self.highlights.iter().find(|highlight| highlight.span.contains(&offset))?;
        let word = &self.text[highlight.span.clone()];
        let (code, paragraphs) = match highlight.kind {
            Kind::Mnemonic => {
                let mnemonic = Mnemonic::from_name(word)?;
                let operands =
                    words::operands(mnemonic).into_iter().map(|(letter, meaning)| format!("{letter} is {meaning}."));
                let mut paragraphs = words::instruction(mnemonic);
                paragraphs.push(operands.collect::<Vec<_>>().join(" "));
                (mnemonic.signature(), paragraphs)
            }
            Kind::Directive => {
                let keyword = if word.starts_with('.') { word } else { ".const" };
                let (_, form, meaning) = DIRECTIVES.into_iter().find(|known| known.0.eq_ignore_ascii_case(keyword))?;
                (form.into(), vec![meaning.into()])
            }
            Kind::BuiltIn => {
                let (name, meaning) = words::built_in(word)?;
                let now = crate::options::setting(&self.assembly.settings, name)
                    .map(|value| format!(" It follows the battle's settings, and is {value} here."));
                (name.into(), vec![sentence(meaning) + &now.unwrap_or_default()])
            }
            Kind::Flow => {
                let general =
                    "Flow says where a thread goes after a cell. With no direction it ends, and with several it forks.";
                let star = match self.fragments.drawing {
                    Some(_) => "An arrow is flow across this border, and `*` is flow both ways.",
                    None => "N, E, S and W are the directions, and `*` is each neighbour that also has `*`.",
                };
                ("flow".into(), vec![general.into(), star.into()])
            }
            Kind::Label | Kind::Constant | Kind::NamedCell | Kind::Parameter => {
                let (symbol, _) = self.symbol_at(offset)?;
                let code = if symbol.code.is_empty() { &symbol.name } else { &symbol.code };
                (code.clone(), vec![self.describe(symbol)])
            }
            _ => return None,
        };
        Some(Hover { span: highlight.span.clone(), code, paragraphs })
    }

    pub(super) fn describe(&self, symbol: &Symbol) -> String {
        match symbol.kind {
            Kind::Label => {
                symbol.place.map_or("A label.".into(), |at| format!("The label of the cell at ({},{}).", at.x, at.y))
            }
            Kind::Parameter => "A parameter: each use of the named cell gives it an expression.".into(),
            Kind::NamedCell => {
                let word = symbol
                    .code
                    .split([' ', '('])
                    .filter(|word| !word.is_empty())
                    .nth(2 + usize::from(!symbol.parameters.is_empty()));
                let does = word
                    .and_then(Mnemonic::from_name)
                    .map(|known| format!(" `{}` {}.", known.signature(), known.summary()));
                format!("A named cell.{}", does.unwrap_or_default())
            }
            _ => {
                let constant = self.assembly.constants.iter().find(|constant| constant.is_named(&symbol.name));
                match constant.map(|constant| (constant.value, &constant.range)) {
                    Some((Some(value), Some(range))) => {
                        format!("A constant: {value}. It may be tuned from {} to {}.", range.start(), range.end())
                    }
                    Some((Some(value), None)) => format!("A constant: {value}."),
                    _ if self.assembly.warrior.is_some() => "A constant that is worked out where it is used.".into(),
                    _ => "A constant.".into(),
                }
            }
        }
    }

    fn hover_on_operand(&self, offset: usize) -> Option<Hover> {
        let fragment = self.fragments.at(offset)?;
        let tokens = fragment.tokens(&self.text);
        let name = fragment.roles(&self.text, &tokens).iter().position(|role| *role == Role::Instruction)?;
        // What follows a named cell is its arguments.
        Mnemonic::from_name(&self.text[tokens[name].1.clone()])?;
        let mut all = roles::operands(&tokens, name).into_iter().map(|range| &tokens[range]);
        let operand = parser::operand(all.find(|tokens| lexer::extent(tokens).contains(&offset))?)?;
        let paragraphs = operands::explain(&operand, self.operands.get(&operand.span.start), &self.assembly);
        // In a box an operand may run on to the next line.
        let line = fragment.spans.iter().find(|line| line.contains(&offset))?;
        let span = operand.span.start.max(line.start)..operand.span.end.min(line.end);
        Some(Hover { span, code: operand.to_string(), paragraphs })
    }
}
