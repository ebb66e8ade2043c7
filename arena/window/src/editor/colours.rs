//! The colours of source and of its mistakes.

use corelife_assembler::analysis::Kind;
use corelife_assembler::{Diagnostic, Severity};
use egui::Color32;

use crate::theme;

pub(super) const WARNING: Color32 = Color32::from_rgb(240, 196, 96);
pub(super) const LABEL: Color32 = Color32::from_rgb(140, 226, 178);

pub(super) fn severity_colour(diagnostic: &Diagnostic) -> Color32 {
    if diagnostic.severity == Severity::Error { theme::DANGER } else { WARNING }
}

pub(super) fn of_kind(kind: Kind) -> Color32 {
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
