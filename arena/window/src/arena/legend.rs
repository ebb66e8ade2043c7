//! What the shapes on the field mean, drawn by the code that draws the field.

use corelife_studio::debugger::FlashKind;
use corelife_studio::view::palette;
use egui::{Sense, Ui, Vec2};

use super::field_view::{Mark, Threads};
use super::overlay;
use crate::sprites::Sprites;
use crate::theme::{self, colour};

const SWATCH: f32 = 14.0;

#[derive(Clone, Copy)]
enum Sample {
    Territory,
    Thread,
    Mark(Mark),
    Flash(FlashKind),
    Attack,
    Breakpoint,
}

/// How many of the entries are things that stand on the field. The rest come and go.
const STANDING: usize = 7;
const ENTRIES: [(&str, Sample, &str); 14] = [
    ("Territory", Sample::Territory, "Owned squares. Their number is the area."),
    ("Code", Sample::Mark(Mark::Code(Some(0))), "An instruction, in its owner's colour."),
    ("Data", Sample::Mark(Mark::Data(Some(0))), "A value. A thread that runs it ends."),
    ("Thread", Sample::Thread, "Runs one instruction each tick."),
    ("Shield", Sample::Mark(Mark::Shield), "Stops one write or one birth."),
    ("Life", Sample::Mark(Mark::Life(palette::WARRIORS[0].life)), "A birth wipes the square and takes it."),
    ("Wild Life", Sample::Mark(Mark::Life(palette::WILD.life)), "A birth wipes it and leaves it to nobody."),
    ("Write", Sample::Flash(FlashKind::Write), "In the writer's colour."),
    ("Failed write", Sample::Flash(FlashKind::FailedWrite), "Stopped by a shield or by the dice."),
    ("Out of reach", Sample::Flash(FlashKind::OutOfReach), "Too far from the thread, so nothing changed."),
    ("Attack", Sample::Attack, "From a thread to an enemy's square."),
    ("Birth", Sample::Flash(FlashKind::Birth), "It took a square or broke a shield."),
    ("Death", Sample::Flash(FlashKind::Death), "A thread ended here."),
    ("Breakpoint", Sample::Breakpoint, "The battle pauses at this square."),
];

#[derive(Default)]
pub(super) struct Legend {
    marks: Sprites,
    threads: Threads,
}

impl Legend {
    /// The names of what stands on the field, in two rows.
    pub fn show_briefly(&mut self, ui: &mut Ui) {
        egui::Grid::new("legend").min_col_width(0.0).spacing([9.0, 4.0]).show(ui, |ui| {
            for row in ENTRIES[..STANDING].chunks(4) {
                for &(name, sample, meaning) in row {
                    ui.horizontal(|ui| {
                        ui.spacing_mut().item_spacing.x = 5.0;
                        self.swatch(ui, sample);
                        ui.label(theme::note(name).color(theme::TEXT)).on_hover_text(meaning);
                    });
                }
                ui.end_row();
            }
        });
    }

    /// Every mark, with its meaning.
    pub fn show_fully(&mut self, ui: &mut Ui) {
        egui::Grid::new("full legend").min_col_width(0.0).spacing([9.0, 6.0]).show(ui, |ui| {
            for (name, sample, meaning) in ENTRIES {
                self.swatch(ui, sample);
                ui.label(name);
                ui.label(theme::note(meaning));
                ui.end_row();
            }
        });
        ui.add_space(6.0);
        ui.label(theme::note(
            "Arrows show where a thread's operands will resolve: dashed to the pointer square, and solid to the square \
             that is meant. The first operand is green and the second orange.",
        ));
    }

    fn swatch(&mut self, ui: &mut Ui, sample: Sample) {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(SWATCH), Sense::hover());
        let painter = ui.painter();
        let pixels = SWATCH * ui.pixels_per_point();
        match sample {
            Sample::Territory => _ = painter.rect_filled(rect, 0, colour(palette::territory(Some(0)))),
            Sample::Thread => self.threads.paint(painter, pixels, &[(0, rect.center())]),
            Sample::Flash(kind) => {
                overlay::flash(painter, rect.shrink(3.0), kind, colour(palette::WARRIORS[0].text), 0.1)
            }
            Sample::Attack => {
                _ = painter
                    .line_segment([rect.left_bottom(), rect.right_top()], (1.0, colour(palette::WARRIORS[0].full)))
            }
            Sample::Breakpoint => overlay::breakpoint(painter, rect),
            Sample::Mark(mark) => {
                let mut batch = self.marks.batch(ui.ctx(), pixels);
                mark.stamp(&mut batch, rect.center());
                batch.paint(painter);
            }
        }
    }
}
