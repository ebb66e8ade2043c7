//! Reads a drawing of boxes, a line at a time.

use std::collections::BTreeSet;

use corelife_vm::{Direction, Flow};

use super::{Fatal, Piece};
use crate::{
    decode::{is_dash, is_space},
    diagnostic::{Diagnostic, Diagnostics, error, quote},
    document::{Cell, Item, Row},
    lexer,
    parser::{self, Grammar},
    syntax::Span,
};

pub(super) struct Drawing<'a> {
    /// The border columns, in characters.
    columns: Vec<usize>,
    top: Piece<'a>,
    previous: Option<Piece<'a>>,
    /// The row that the next border line will close.
    boxes: Vec<OpenBox<'a>>,
    margin: Vec<String>,
    /// Arrows on the latest border line that point north: refused if it turns out to be the last.
    northward: Vec<Span>,
    /// No line has been misdrawn, so every label has been seen.
    sound: bool,
    /// Each word before a colon, whether or not its box can be cut out.
    labels: BTreeSet<String>,
}

#[derive(Clone, Default)]
struct OpenBox<'a> {
    lines: Vec<Piece<'a>>,
    flow: Flow,
    /// Its text could not be cut out.
    damaged: bool,
}

/// The columns of the top border's corners, in characters.
pub(crate) fn border_columns(top: &str) -> Vec<usize> {
    let characters: Vec<char> = top.chars().collect();
    let indent = characters.iter().take_while(|&&c| is_space(c)).count();
    let in_margin = |at: usize| characters[at] == ';' || characters[at..].iter().take(2).all(|&c| is_space(c));

    (indent..characters.len()).take_while(|&at| !in_margin(at)).filter(|&at| characters[at] == '+').collect()
}

/// Whether the character may stand in a border column, of a level border or of a line of text.
pub(crate) fn fits_border(c: char, is_level: bool) -> bool {
    if is_level { c == '+' || c == '|' || is_dash(c) } else { matches!(c, '|' | '<' | '>' | '*') }
}

impl<'a> Drawing<'a> {
    pub(super) fn new(top: Piece<'a>) -> Result<Self, Fatal> {
        let columns = border_columns(top.text);
        if columns.len() < 2 {
            let mistake =
                error("bad-border", "the top border has only one corner", &top.trim().span(), "expected `+---+`");
            return Err(mistake.with_help("a `+` stands at each end of every box").into());
        }
        let boxes = vec![OpenBox::default(); columns.len() - 1];
        Ok(Self {
            columns,
            top,
            previous: None,
            boxes,
            margin: Vec::new(),
            northward: Vec::new(),
            sound: true,
            labels: BTreeSet::new(),
        })
    }

    fn is_border(line: Piece) -> bool {
        line.trim().text.starts_with('+')
    }

    pub(super) fn cells_closed_by(&self, line: Piece) -> usize {
        if Self::is_border(line) && self.previous.is_some() { self.boxes.len() } else { 0 }
    }

    /// Takes a line, and gives back the row that it closes.
    pub(super) fn line(&mut self, line: Piece<'a>, grammar: &Grammar<'a>, report: &mut Diagnostics) -> Option<Row> {
        if report.is_full() {
            self.sound = false;
            return None;
        }
        let tokens: Vec<_> = lexer::tokens(line.offset, line.text).collect();
        self.labels.extend(tokens.windows(2).filter_map(|pair| match (pair[0].0, pair[1].0) {
            (lexer::Token::Name(name), lexer::Token::Sign(':')) => Some(name.to_ascii_lowercase()),
            _ => None,
        }));
        let previous = self.previous.replace(line);
        let is_border = Self::is_border(line);
        let after_border = previous.filter(|&previous| Self::is_border(previous));
        let after_gap = after_border.is_some_and(|border| border.line + 1 < line.line);
        let borders = match self.find_borders(line, is_border) {
            Ok(_) if is_border && after_gap => Err(outside_drawing(line).into()),
            Err(_) if after_border.is_some() && !line.text.contains(['|', '+', '\t']) => {
                self.previous = previous;
                Err(outside_drawing(line).into())
            }
            found => found,
        };
        let Ok(borders) = borders.map_err(|mistake| report.push(*mistake)) else {
            self.sound = false;
            self.boxes.iter_mut().for_each(|open| open.damaged = true);
            return None;
        };
        let inside: Vec<_> = borders.windows(2).map(|pair| line.part(pair[0].end..pair[1].start)).collect();
        let row = if is_border {
            self.level_border(&inside, previous.is_none(), grammar, report)
        } else {
            self.upright_borders(line, &borders, report);
            self.boxes.iter_mut().zip(inside).for_each(|(open, text)| open.lines.push(text));
            None
        };
        self.margin(line.after(borders[borders.len() - 1].end), report);
        row
    }

    /// The bytes of each border character in the line.
    fn find_borders(&self, line: Piece, is_border: bool) -> Result<Vec<Span>, Fatal> {
        let last = self.columns[self.columns.len() - 1];
        let characters: Vec<_> =
            line.text.char_indices().take(last + 1).map(|(at, c)| (at..at + c.len_utf8(), c)).collect();
        if let Some((tab, _)) = characters.iter().find(|(_, c)| *c == '\t') {
            let mistake =
                error("tab-in-drawing", "a drawing cannot hold a tab", &line.part(tab.clone()).span(), "a tab");
            return Err(mistake.with_help("use spaces, since editors differ on how wide a tab is").into());
        }
        let expected = if is_border { "expected `+`" } else { "expected `|`, `<`, `>` or `*`" };
        let misaligned = |column: usize, span: Span, label: &str| {
            let corner = self.top.text.char_indices().nth(column).map_or(0, |(at, _)| at);
            error("misaligned-border", format!("this line has no border in column {}", column + 1), &span, label)
                .with_related(&self.top.part(corner..corner + 1).span(), "this corner fixes the column")
                .with_help("add or remove spaces until the borders line up")
        };
        if let Some((bytes, _)) = characters.iter().take(self.columns[0]).find(|(_, c)| !is_space(*c)) {
            return Err(misaligned(self.columns[0], line.part(bytes.clone()).span(), "left of the drawing").into());
        }
        let find = |&column: &usize| match characters.get(column) {
            Some((bytes, c)) if fits_border(*c, is_border) => Ok(bytes.clone()),
            Some((bytes, _)) => Err(misaligned(column, line.part(bytes.clone()).span(), expected).into()),
            None => Err(misaligned(column, line.after(line.text.len()).span(), "the line ends here").into()),
        };
        self.columns.iter().map(find).collect()
    }

    fn upright_borders(&mut self, line: Piece, borders: &[Span], report: &mut Diagnostics) {
        for (index, bytes) in borders.iter().enumerate() {
            let mark = line.part(bytes.clone());
            for (arrow, direction, from) in
                [(">", Direction::East, index.checked_sub(1)), ("<", Direction::West, Some(index))]
            {
                if mark.text == arrow || mark.text == "*" {
                    match from.and_then(|from| self.boxes.get_mut(from)) {
                        Some(open) => open.flow = open.flow.with(direction),
                        None => report.push(inward_arrow(&mark.span())),
                    }
                }
            }
        }
    }

    fn level_border(
        &mut self,
        edges: &[Piece<'a>],
        is_top: bool,
        grammar: &Grammar<'a>,
        report: &mut Diagnostics,
    ) -> Option<Row> {
        let mut below = vec![OpenBox::default(); edges.len()];
        self.northward.clear();
        for ((edge, above), below) in edges.iter().zip(&mut self.boxes).zip(&mut below) {
            for (at, c) in edge.text.char_indices().filter(|&(_, c)| !is_dash(c)) {
                let mark = edge.part(at..at + c.len_utf8());
                if !matches!(c, '^' | 'v' | 'V' | '*') {
                    let message = format!("{} cannot stand in a level border", quote(mark.text));
                    report.push(error("bad-border", message, &mark.span(), "expected `-`, `^`, `v` or `*`"));
                    break;
                }
                if matches!(c, '^' | '*') {
                    below.flow = below.flow.with(Direction::North);
                    self.northward.push(mark.span());
                }
                if c != '^' {
                    above.flow = above.flow.with(Direction::South);
                    if is_top {
                        report.push(inward_arrow(&mark.span()));
                    }
                }
            }
        }
        let above = std::mem::replace(&mut self.boxes, below);
        (!is_top).then(|| Row {
            cells: above.into_iter().zip(edges).map(|(open, &edge)| open.close(edge, grammar, report)).collect(),
            comments: std::mem::take(&mut self.margin),
        })
    }

    fn margin(&mut self, margin: Piece, report: &mut Diagnostics) {
        let text = margin.trim();
        if text.text.starts_with(';') {
            self.margin.push(text.text.into());
        } else if text.text.is_empty() {
        } else if margin.text.chars().take(2).all(is_space) {
            self.margin.push(format!("; {}", text.text));
        } else {
            let mistake =
                error("text-beside-drawing", "text touches the drawing", &text.span(), "past the last border");
            report.push(mistake.with_help("put `;` or two spaces before a remark; the top border fixes the boxes"));
        }
    }

    pub(super) fn finish(self, items: &mut [Item], report: &mut Diagnostics) {
        let last = self.previous.unwrap_or(self.top);
        if !Self::is_border(last) || last.line == self.top.line {
            if self.sound {
                let mistake =
                    error("unclosed-drawing", "the drawing has no bottom border", &last.trim().span(), "its last line");
                report.push(mistake.with_help("end it with a line like its first"));
            }
            report.unread_labels = Some(self.labels);
            return;
        }
        if self.sound {
            self.northward.iter().for_each(|span| report.push(inward_arrow(span)));
        } else {
            report.unread_labels = Some(self.labels);
        }
        if let Some(Item::Row(row)) = items.iter_mut().rfind(|item| matches!(item, Item::Row(_))) {
            row.comments.extend(self.margin);
        }
    }
}

impl<'a> OpenBox<'a> {
    /// A box with no text is pointed at by its `bottom` edge.
    fn close(self, bottom: Piece<'a>, grammar: &Grammar<'a>, report: &mut Diagnostics) -> Cell {
        if self.damaged {
            return Cell { broken: true, ..Cell::default() };
        }
        let mut tokens = Vec::new();
        let mut comments = Vec::new();
        let mut lines = Vec::new();
        let mut first = None;
        for line in &self.lines {
            let (code, comment) = line.split_comment();
            let code = code.trim();
            comments.extend(comment);
            if !code.text.is_empty() {
                report.fence(code.span());
                lines.push(code.span());
                first.get_or_insert(code);
                tokens.extend(lexer::tokens(code.offset, code.text));
            }
        }
        if let Some(arrow) = tokens.iter().position(|token| token.0 == lexer::Token::Arrow) {
            let mistake = error("arrow-in-box", "`->` cannot stand in a box", &tokens[arrow].1, "for rows only");
            report.push(mistake.with_help("draw flow in the border, with `>`, `<`, `^`, `v` or `*`"));
            tokens.truncate(arrow);
        }
        let cell = parser::cell(&tokens, grammar, report);
        if cell.count.is_some() {
            report.push(repeat_in_boxes(&lexer::extent(&tokens[..parser::count_length(&tokens)])));
        }
        let first = first.or(self.lines.first().copied()).unwrap_or(bottom);
        let span = if tokens.is_empty() { first.span() } else { cell.span };
        Cell { count: None, flow: self.flow, comments, span, lines, line: first.line, ..cell }
    }
}

fn inward_arrow(span: &Span) -> Diagnostic {
    error("inward-arrow", "an arrow on the outer border points inwards", span, "there is no cell for this to flow from")
        .with_help("on the outer border only outward arrows are allowed")
}

fn outside_drawing(line: Piece) -> Diagnostic {
    error("outside-drawing", "this line is no part of the drawing", &line.trim().span(), "after the bottom border")
        .with_help("a file in boxes holds one drawing and no rows; a comment starts with `;`")
}

pub(super) fn repeat_in_boxes(span: &Span) -> Diagnostic {
    error("repeat-in-boxes", "boxes cannot be repeated", span, "for rows only")
        .with_help("draw each box, or write the program in rows")
}
