//! A diagnostic as a person reads it: the lines at fault, underlined.

use std::iter::once;

use ariadne::{Color, Config, Label, Report, ReportKind, Source};
use corelife_text::{printable, printable_char};

use crate::{Diagnostic, Severity, decode, line_and_column, syntax::Span};

/// A line of more characters than this is cut down to what stands near its marks.
const LONGEST_LINE: usize = 110;
const CONTEXT: usize = 30;

impl Diagnostic {
    /// The diagnostic with an excerpt of `text`, which must be what was assembled. It ends with a line break.
    pub fn render(&self, file_name: &str, text: &str, colour: bool) -> String {
        let (kind, tint) = match self.severity {
            Severity::Error => (ReportKind::Error, Color::Red),
            Severity::Warning => (ReportKind::Warning, Color::Yellow),
        };
        let related = self.related.iter().map(|(span, label)| (span, label, Color::Blue));
        let marks: Vec<_> = once((&self.span, &self.label, tint)).chain(related).collect();
        let excerpt = Excerpt::new(text, &marks.iter().map(|mark| mark.0).collect::<Vec<_>>());
        let name = printable(file_name);
        let name = name.as_str();

        let mut labels: Vec<_> = marks.iter().zip(&excerpt.spans).collect();
        labels.sort_by_key(|(_, span)| span.start);
        let mut report = Report::build(kind, (name, excerpt.spans[0].clone()))
            .with_config(Config::default().with_color(colour))
            .with_message(format!("{} [{}]", self.message, self.code))
            .with_labels(labels.into_iter().map(|((_, label, tint), span)| {
                Label::new((name, span.clone())).with_message(label).with_color(*tint)
            }));
        if let Some(help) = &self.help {
            report.set_help(help);
        }
        let source = Source::from(excerpt.text.as_str());
        let mut bytes = Vec::new();
        report.finish().write((name, source), &mut bytes).expect("writing to memory cannot fail");

        // The heading has to give the column in the file, which in a shortened line is not the excerpt's.
        let (line, column) = line_and_column(text, self.span.start);
        let shown_column = excerpt.text.chars().take(excerpt.spans[0].start).fold(1, next_column);
        let place = |column| format!("{name}:{line}:{column}");
        let rendered = String::from_utf8_lossy(&bytes).replacen(&place(shown_column), &place(column), 1);
        rendered.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}

fn next_column(column: usize, c: char) -> usize {
    if c == '\n' { 1 } else { column + 1 }
}

/// The marked lines, made printable and short, with empty lines for the others.
struct Excerpt {
    text: String,
    /// The marks, in characters of `text`.
    spans: Vec<Span>,
}

impl Excerpt {
    fn new(text: &str, marks: &[&Span]) -> Self {
        let places: Vec<_> = marks.iter().map(|mark| line_and_column(text, mark.start)).collect();
        let last = places.iter().map(|place| place.0).max().unwrap_or(0);
        let mut shown = Vec::new();
        let mut spans = vec![0..0; marks.len()];
        for (index, (start, line)) in decode::lines(text).enumerate().take(last) {
            let column = |offset: usize| line.char_indices().take_while(|(at, _)| start + at < offset).count();
            let here: Vec<_> = (0..marks.len())
                .filter(|&mark| places[mark].0 == index + 1)
                .map(|mark| (mark, places[mark].1 - 1, column(marks[mark].end).max(places[mark].1)))
                .collect();
            if !here.is_empty() {
                let short = line.chars().nth(LONGEST_LINE).is_none();
                let mut cutting = false;
                // The added space gives a mark at the end of the line something to point at.
                for (at, c) in line.chars().chain([' ']).enumerate() {
                    let keep =
                        short || here.iter().any(|&(_, from, to)| at.abs_diff(from).min(at.abs_diff(to)) <= CONTEXT);
                    if keep || !cutting {
                        shown.push(if keep { printable_char(c) } else { '…' });
                    }
                    cutting = !keep;
                    for &(mark, from, to) in &here {
                        if at == from {
                            spans[mark].start = shown.len() - 1;
                        }
                        if at + 1 == to {
                            spans[mark].end = shown.len();
                        }
                    }
                }
            }
            shown.push('\n');
        }
        Self { text: shown.into_iter().collect(), spans }
    }
}
