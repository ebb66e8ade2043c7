//! An error as the window shows it: one line, and under it a warrior's diagnostics.

use corelife_assembler::{Severity, line_and_column};
use corelife_text::{printable, shortened};
use corelife_warriors::Rejected;
use egui::{Label, RichText, ScrollArea, Ui, style};

use crate::theme;

const MOST_DETAILS: usize = 20;
const LONGEST_QUOTE: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Problem {
    pub headline: String,
    pub details: Vec<Detail>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Detail {
    pub message: String,
    source_line: String,
    help: Option<String>,
}

pub(crate) type Result<T, E = Problem> = std::result::Result<T, E>;

impl<E: std::error::Error + 'static> From<E> for Problem {
    fn from(error: E) -> Self {
        let rejected = (&error as &dyn std::error::Error).downcast_ref();
        Self { headline: error.to_string(), details: rejected.map(details).unwrap_or_default() }
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.headline)
    }
}

fn details(Rejected { source, diagnostics }: &Rejected) -> Vec<Detail> {
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
    let detailed = errors.take(MOST_DETAILS).map(|error| {
        let (line, column) = line_and_column(&source.text, error.span.start);
        let source_line = source.text.lines().nth(line - 1).unwrap_or_default().trim();
        Detail {
            message: format!("Line {line}, column {column}: {}", printable(&error.message)),
            source_line: printable(&shortened(source_line, LONGEST_QUOTE)),
            help: error.help.as_deref().map(printable),
        }
    });
    detailed.collect()
}

impl Problem {
    pub fn new(headline: impl Into<String>) -> Self {
        Self { headline: headline.into(), details: Vec::new() }
    }

    /// Shows it, scrolling if it is taller than `height`.
    pub fn show(&self, ui: &mut Ui, height: f32) {
        ui.spacing_mut().scroll = style::ScrollStyle::solid();
        let area = ScrollArea::vertical().id_salt(&self.headline).auto_shrink([false, true]);
        area.max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.colored_label(theme::DANGER, &self.headline);
            for Detail { message, source_line, help } in &self.details {
                ui.label(message);
                if !source_line.is_empty() {
                    ui.add(Label::new(RichText::new(format!("  {source_line}")).monospace()).truncate());
                }
                if let Some(help) = help {
                    ui.label(theme::note(help));
                }
            }
        });
    }
}
