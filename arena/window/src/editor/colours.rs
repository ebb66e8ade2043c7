//! The colours of source and of its mistakes.

use corelife_assembler::analysis::{Analysis, Kind};
use corelife_assembler::{Diagnostic, Severity};
use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, FontId};

use crate::theme;

pub(crate) const FONT: FontId = FontId::monospace(13.0);
pub(super) const WARNING: Color32 = Color32::from_rgb(240, 196, 96);
pub(super) const LABEL: Color32 = Color32::from_rgb(140, 226, 178);

pub(super) fn severity_colour(diagnostic: &Diagnostic) -> Color32 {
    if diagnostic.severity == Severity::Error { theme::DANGER } else { WARNING }
}

/// It is not wrapped, which would tear rows and boxes apart.
pub(crate) fn coloured(text: &str, analysis: &Analysis) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut done = 0;
    for highlight in analysis.highlights().iter().filter(|_| text == analysis.text()) {
        if done < highlight.span.start {
            job.append(&text[done..highlight.span.start], 0.0, TextFormat::simple(FONT, theme::TEXT));
        }
        job.append(&text[highlight.span.clone()], 0.0, TextFormat::simple(FONT, of_kind(highlight.kind)));
        done = highlight.span.end;
    }
    job.append(&text[done..], 0.0, TextFormat::simple(FONT, theme::TEXT));
    job
}

fn of_kind(kind: Kind) -> Color32 {
    match kind {
        Kind::Comment => Color32::from_rgb(128, 140, 164),
        Kind::Border => Color32::from_rgb(84, 96, 124),
        Kind::Directive => Color32::from_rgb(206, 156, 255),
        Kind::Mnemonic | Kind::NamedCell => Color32::from_rgb(110, 190, 255),
        Kind::Label => LABEL,
        Kind::Constant | Kind::BuiltIn | Kind::Parameter => Color32::from_rgb(120, 220, 232),
        Kind::Number => Color32::from_rgb(238, 208, 150),
        Kind::Mode => Color32::from_rgb(255, 150, 200),
        Kind::Flow => Color32::from_rgb(255, 176, 96),
        Kind::Text | Kind::Operator => theme::TEXT,
    }
}
