//! Cuts text into a document: comments, directives, and rows or boxes of cells.

mod boxes;

use std::collections::BTreeMap;

pub(crate) use self::boxes::{border_columns, fits_border};
use corelife_text::closest;

use crate::{
    decode::{self, is_space},
    diagnostic::{Diagnostic, Diagnostics, error, quote},
    document::{Directive, Document, Form, Item, Repeat, Row, Statement},
    lexer::{self, Tokens},
    limits::{MAX_CELLS, MAX_DEPTH, MAX_LINES, MAX_SOURCE_BYTES},
    parser::{self, Grammar, directive},
    redcode,
    syntax::Span,
};

/// Those that take the rest of the line as text.
pub(crate) const TEXT_DIRECTIVES: [&str; 5] = ["name", "author", "win", "lose", "strategy"];
const OTHER_DIRECTIVES: [&str; 7] = ["const", "cell", "start", "preset", "repeat", "end", "assert"];

/// A line of the file, or a part of one.
#[derive(Clone, Copy)]
struct Piece<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

impl Piece<'_> {
    fn part(self, range: Span) -> Self {
        Self { offset: self.offset + range.start, text: &self.text[range], ..self }
    }

    fn after(self, length: usize) -> Self {
        self.part(length..self.text.len())
    }

    fn trim(self) -> Self {
        let rest = self.after(self.text.len() - self.text.trim_start_matches(is_space).len());
        Self { text: rest.text.trim_end_matches(is_space), ..rest }
    }

    fn span(self) -> Span {
        self.offset..self.offset + self.text.len()
    }

    fn split_comment(self) -> (Self, Option<String>) {
        match self.text.find(';') {
            Some(at) => (self.part(0..at), Some(self.after(at).trim().text.into())),
            None => (self, None),
        }
    }
}

/// The bytes of the dot and the keyword, if this trimmed line is a directive.
pub(crate) fn keyword_length(line: &str) -> Option<usize> {
    let rest = line.strip_prefix('.').filter(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic()))?;
    Some(line.len() - rest.trim_start_matches(lexer::is_name_character).len())
}

/// A mistake after which the rest of the file cannot be made sense of.
type Fatal = Box<Diagnostic>;

/// The document, unless its very shape is in doubt. Mistakes within cells and borders leave it standing.
pub(crate) fn read(text: &str, report: &mut Diagnostics) -> Option<Document> {
    let mut reader = Reader {
        report,
        grammar: Grammar::new(),
        items: Vec::new(),
        open: Vec::new(),
        drawing: None,
        has_rows: false,
        cells: 0,
        redcode_comments: BTreeMap::new(),
    };
    let read = reader.lines(text);
    read.and_then(|()| reader.finish()).map_err(|fatal| report.push(*fatal)).ok().flatten()
}

struct Reader<'a, 'r> {
    report: &'r mut Diagnostics,
    grammar: Grammar<'a>,
    items: Vec<Item>,
    /// The repeats that have not ended, outermost first.
    open: Vec<Repeat>,
    drawing: Option<boxes::Drawing<'a>>,
    has_rows: bool,
    cells: usize,
    redcode_comments: BTreeMap<&'static str, Diagnostic>,
}

impl<'a> Reader<'a, '_> {
    fn lines(&mut self, text: &'a str) -> Result<(), Fatal> {
        if text.len() > MAX_SOURCE_BYTES || decode::lines(text).skip(MAX_LINES).any(|(at, _)| at < text.len()) {
            let message = format!("the source is longer than {MAX_SOURCE_BYTES} bytes or {MAX_LINES} lines");
            return Err(error("too-large", message, &(0..0), "not read").with_help("is this the right file?").into());
        }
        if let Some(warning) = decode::lost_character(text) {
            self.report.push(warning);
        }
        for (index, (offset, text)) in decode::lines(text).enumerate() {
            let line = Piece { text, offset, line: index + 1 };
            if let Some(at) = line.split_comment().0.text.find('\0') {
                let mistake =
                    error("not-text", "this is not a text file", &line.part(at..at + 1).span(), "a zero byte");
                return Err(mistake.with_help("save the source as plain text, in UTF-8").into());
            }
            let trimmed = line.trim();
            match trimmed.text.as_bytes() {
                [] => self.push(Item::EmptyLine),
                [b';', ..] => {
                    if let Some((keyword, lint)) = redcode::directive_comment(trimmed.text, trimmed.offset) {
                        self.redcode_comments.entry(keyword).or_insert(lint);
                    }
                    self.push(Item::Comment(trimmed.text.into()));
                }
                _ if let Some(length) = keyword_length(trimmed.text) => self.directive(trimmed, length)?,
                [first, ..] => {
                    if *first == b'+' && !self.has_rows && self.drawing.is_none() {
                        self.drawing = Some(boxes::Drawing::new(line)?);
                    }
                    self.row(line)?;
                }
            }
        }
        Ok(())
    }

    fn push(&mut self, item: Item) {
        self.open.last_mut().map_or(&mut self.items, |repeat| &mut repeat.items).push(item);
    }

    fn row(&mut self, line: Piece<'a>) -> Result<(), Fatal> {
        let (code, comment) = line.split_comment();
        self.cells +=
            self.drawing.as_ref().map_or_else(|| code.text.split('|').count(), |drawing| drawing.cells_closed_by(line));
        if self.cells > MAX_CELLS {
            return Err(too_many_cells(&line.trim().span()).into());
        }
        if let Some(drawing) = &mut self.drawing {
            if let Some(row) = drawing.line(line, &self.grammar, self.report) {
                self.push(Item::Row(row));
            }
            return Ok(());
        }
        let cells = parser::row(code.offset, code.text, line.line, &self.grammar, self.report);
        let row = Row { cells, comments: comment.into_iter().collect() };
        self.has_rows = true;
        self.push(Item::Row(row));
        Ok(())
    }

    fn directive(&mut self, line: Piece<'a>, length: usize) -> Result<(), Fatal> {
        let keyword = line.text[1..length].to_ascii_lowercase();
        let span = line.part(0..length).span();
        let rest = line.after(length).trim();
        if let Some(keyword) = TEXT_DIRECTIVES.into_iter().find(|&known| known == keyword) {
            let statement = Statement::Text(keyword, rest.text.into());
            self.push(Item::Directive(Directive { statement, span, rest: rest.span(), comment: None }));
            return Ok(());
        }
        let (code, comment) = rest.split_comment();
        let tokens: Vec<_> = lexer::tokens(code.offset, code.text).collect();
        let statement = match keyword.as_str() {
            "start" => Some(Statement::Start(directive::start(&tokens, &self.grammar, &span, self.report))),
            "preset" => Some(Statement::Preset(directive::preset(&tokens, &self.grammar, &span, self.report))),
            "const" => directive::constant(&tokens, &self.grammar, &span, self.report).map(Statement::Const),
            "cell" => directive::named_cell(&tokens, &self.grammar, &span, self.report).map(Statement::Cell),
            "assert" => Some(Statement::Assert(directive::assert(&tokens, &self.grammar, &span, self.report))),
            "repeat" => return self.begin_repeat(&tokens, span, comment),
            "end" => {
                self.end_repeat(&tokens, &span, comment);
                return Ok(());
            }
            // Go on as if it were spelled right, so that what depends on it is not reported too.
            _ => match self.unknown_directive(line.part(0..length)) {
                Some("repeat") => return self.begin_repeat(&tokens, span, comment),
                Some("end") if !self.open.is_empty() => {
                    self.end_repeat(&[], &span, comment);
                    return Ok(());
                }
                Some("const") => directive::constant(&tokens, &self.grammar, &span, &mut Diagnostics::default())
                    .map(Statement::Const),
                Some("cell") => directive::named_cell(&tokens, &self.grammar, &span, &mut Diagnostics::default())
                    .map(Statement::Cell),
                _ => None,
            },
        };
        if let Some(statement) = statement {
            self.push(Item::Directive(Directive { statement, span, rest: code.trim().span(), comment }));
        }
        Ok(())
    }

    /// Reports it, and gives the keyword that was most likely meant.
    fn unknown_directive(&mut self, written: Piece) -> Option<&'static str> {
        let keyword = written.text[1..].to_ascii_lowercase();
        let known = TEXT_DIRECTIVES.into_iter().chain(OTHER_DIRECTIVES);
        // `.endrepeat` and `.strat` say more by how they begin than by what they are near to.
        let begins_alike =
            |known: &&str| keyword.starts_with(known) || keyword.len() > 3 && known.starts_with(&keyword);
        let guess = known.clone().find(begins_alike).or_else(|| closest(&keyword, known.clone()));
        let guess = guess.or_else(|| redcode::directive(&keyword));
        let message = format!("there is no directive {}", quote(written.text));
        let mistake = error("unknown-directive", message, &written.span(), "unknown");
        self.report.push(match guess {
            Some(guess) => mistake.with_guess(&format!(".{guess}")),
            None => mistake.with_help(format!("the directives are .{}", known.collect::<Vec<_>>().join(" ."))),
        });
        guess
    }

    /// Warns once of each kind of comment that Redcode would act on, unless the file has that directive too.
    fn warn_of_redcode_comments(&mut self, document: &Document) {
        for (keyword, lint) in std::mem::take(&mut self.redcode_comments) {
            if !document.directives().any(|directive| directive.statement.keyword() == keyword) {
                self.report.push(lint);
            }
        }
    }

    fn begin_repeat(&mut self, tokens: &Tokens<'a>, span: Span, comment: Option<String>) -> Result<(), Fatal> {
        if self.open.len() == MAX_DEPTH {
            let message = format!("repeats are nested more than {MAX_DEPTH} deep");
            return Err(error("repeat-too-deep", message, &span, "one too many").into());
        }
        let count = directive::repeat(tokens, &self.grammar, &span, self.report);
        self.open.push(Repeat { count, span, items: Vec::new(), comment, end_comment: None });
        Ok(())
    }

    fn end_repeat(&mut self, tokens: &Tokens, span: &Span, end_comment: Option<String>) {
        let Some(repeat) = self.open.pop() else {
            let mistake = error("unmatched-end", "`.end` has no `.repeat`", span, "ends nothing");
            return self
                .report
                .push(mistake.with_help("remove it; a file needs no `.end`, and `.start` names the start"));
        };
        if !tokens.is_empty() {
            self.report.push(error("syntax", "`.end` takes nothing", &lexer::extent(tokens), "remove this"));
        }
        self.push(Item::Repeat(Repeat { end_comment, ..repeat }));
    }

    fn finish(mut self) -> Result<Option<Document>, Fatal> {
        while let Some(repeat) = self.open.pop() {
            let mistake = error("unclosed-repeat", "`.repeat` has no `.end`", &repeat.span, "begins here");
            self.report.push(mistake.with_help("put `.end` after the last row to repeat"));
            self.push(Item::Repeat(Repeat { count: None, ..repeat }));
        }
        let form = if self.drawing.is_some() { Form::Boxes } else { Form::Rows };
        let mut document = Document { form, items: std::mem::take(&mut self.items) };
        self.warn_of_redcode_comments(&document);
        let Some(drawing) = self.drawing else { return Ok(Some(document)) };
        drawing.finish(&mut document.items, self.report);
        let mut sound = true;
        for item in document.walk() {
            if let Item::Repeat(repeat) = item {
                self.report.push(boxes::repeat_in_boxes(&repeat.span));
                sound = false;
            }
        }
        Ok(sound.then_some(document))
    }
}

pub(crate) fn too_many_cells(span: &Span) -> Diagnostic {
    error("too-many-cells", "there are too many cells", span, "the limit is passed here")
        .with_help(format!("a program has at most 12 × 12 cells, and a file at most {MAX_CELLS} with its blanks"))
}
