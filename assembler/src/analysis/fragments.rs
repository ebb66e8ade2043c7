//! Cuts text into cells and directives, as `layout` does, but never gives up on a line.

use super::{
    drawing::{Drawing, DrawnLine},
    roles::{self, Highlight, Kind, Role},
};
use crate::{
    MAX_SOURCE_BYTES,
    decode::{self, is_dash, is_space},
    layout::{TEXT_DIRECTIVES, keyword_length},
    lexer::{self, Token},
    syntax::Span,
};

/// A cell, or what follows a directive's keyword.
#[derive(Clone, Debug, Default)]
pub(super) struct Fragment {
    /// With its dot. `None` for a cell.
    pub keyword: Option<Span>,
    /// Where its text is or could be typed: one span for each line of a box.
    pub spans: Vec<Span>,
}

impl Fragment {
    pub fn tokens<'t>(&self, text: &'t str) -> Vec<(Token<'t>, Span)> {
        self.spans.iter().flat_map(|span| lexer::tokens(span.start, &text[span.clone()])).collect()
    }

    /// What each of these tokens is. They are the fragment's, or the first few of them.
    pub fn roles(&self, text: &str, tokens: &lexer::Tokens) -> Vec<Role> {
        match &self.keyword {
            None => roles::of_cell(tokens),
            Some(keyword) => roles::of_directive(&text[keyword.start + 1..keyword.end].to_ascii_lowercase(), tokens),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Fragments {
    pub all: Vec<Fragment>,
    /// The colours of what is in no fragment: comments, keywords, text and borders.
    pub between: Vec<Highlight>,
    pub drawing: Option<Drawing>,
    /// Where in `all` the row of boxes begins that the next level border will close.
    open_row: Option<usize>,
    has_cells: bool,
}

impl Fragments {
    pub fn new(text: &str) -> Self {
        let mut fragments = Self::default();
        for (offset, line) in decode::lines(text).filter(|_| text.len() <= MAX_SOURCE_BYTES) {
            let trimmed = line.trim_start_matches(is_space);
            let start = offset + line.len() - trimmed.len();
            let end = offset + line.len();
            if let Some(length) = keyword_length(trimmed) {
                fragments.directive(text, start..start + length, end);
                continue;
            }
            let is_blank = trimmed.is_empty() || trimmed.starts_with(';');
            if !is_blank && !std::mem::replace(&mut fragments.has_cells, true) && trimmed.starts_with('+') {
                fragments.drawing = Some(Drawing::new(line));
            }
            let drawing = fragments.drawing.as_mut().filter(|_| !is_blank);
            match drawing.and_then(|drawing| drawing.add_line(offset, line)).cloned() {
                Some(drawn) => fragments.boxes(text, &drawn, end),
                None => fragments.row(text, offset..end),
            }
        }
        fragments
    }

    /// The one that typing at this offset would add to.
    pub fn at(&self, offset: usize) -> Option<&Fragment> {
        self.all.iter().find(|fragment| fragment.spans.iter().any(|span| (span.start..=span.end).contains(&offset)))
    }

    fn colour(&mut self, text: &str, span: Span, kind: Kind) {
        let part = &text[span.clone()];
        let start = span.end - part.trim_start_matches(is_space).len();
        let length = part.trim_matches(is_space).len();
        self.between.extend((length > 0).then_some(Highlight { span: start..start + length, kind }));
    }

    fn before_comment(&mut self, text: &str, span: Span) -> Span {
        let end = text[span.clone()].find(';').map_or(span.end, |at| span.start + at);
        self.colour(text, end..span.end, Kind::Comment);
        span.start..end
    }

    fn directive(&mut self, text: &str, keyword: Span, end: usize) {
        self.colour(text, keyword.clone(), Kind::Directive);
        if TEXT_DIRECTIVES.iter().any(|known| known.eq_ignore_ascii_case(&text[keyword.start + 1..keyword.end])) {
            return self.colour(text, keyword.end..end, Kind::Text);
        }
        let spans = vec![self.before_comment(text, keyword.end..end)];
        self.all.push(Fragment { keyword: Some(keyword), spans });
    }

    fn row(&mut self, text: &str, line: Span) {
        let code = self.before_comment(text, line);
        let mut start = code.start;
        for cell in text[code.clone()].split('|') {
            let span = start..start + cell.len();
            start = span.end + 1;
            self.colour(text, span.end..start.min(code.end), Kind::Border);
            self.all.push(Fragment { keyword: None, spans: Vec::from([span]) });
        }
    }

    fn boxes(&mut self, text: &str, line: &DrawnLine, end: usize) {
        let drawn = line.borders[0].start..line.borders[line.borders.len() - 1].end;
        self.colour(text, drawn.end..end, Kind::Comment);
        if line.is_level {
            self.open_row = None;
            return self.border(text, drawn);
        }
        let first = *self.open_row.get_or_insert(self.all.len());
        self.all.resize_with(self.all.len().max(first + line.borders.len() - 1), Fragment::default);
        for (index, part) in line.parts().enumerate() {
            let code = self.before_comment(text, part);
            self.all[first + index].spans.push(code);
        }
        line.borders.iter().for_each(|border| self.border(text, border.clone()));
    }

    /// Arrows have the colour of flow.
    fn border(&mut self, text: &str, span: Span) {
        for (at, c) in text[span.clone()].char_indices() {
            let kind = if is_dash(c) || matches!(c, '+' | '|') { Kind::Border } else { Kind::Flow };
            let span = span.start + at..span.start + at + c.len_utf8();
            match self.between.last_mut() {
                Some(last) if at > 0 && last.kind == kind => last.span.end = span.end,
                _ => self.between.push(Highlight { span, kind }),
            }
        }
    }
}
