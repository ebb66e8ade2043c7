//! What the shapes on the field mean, drawn by the code that draws the field.

use super::field_view::{Mark, Threads};
use crate::palette;
use crate::window::egui::{self, Sense, Ui, Vec2};
use crate::window::sprites::Sprites;
use crate::window::theme::{self, colour};

const SWATCH: f32 = 14.0;

#[derive(Clone, Copy)]
enum Sample {
    Territory,
    Thread,
    Mark(Mark),
}

#[derive(Default)]
pub(super) struct Legend {
    marks: Sprites,
    threads: Threads,
}

impl Legend {
    pub fn show(&mut self, ui: &mut Ui) {
        let mark = Sample::Mark;
        let entries = [
            ("Territory", Sample::Territory, "Squares that a warrior owns. Their number is its area."),
            ("Code", mark(Mark::Code(Some(0))), "An instruction, in the colour of the square's owner."),
            ("Data", mark(Mark::Data(Some(0))), "A value. A thread that runs it ends."),
            ("Thread", Sample::Thread, "Runs one instruction each tick. A warrior with none is out."),
            ("Shield", mark(Mark::Shield), "Stops one write or one birth."),
            ("Life", mark(Mark::Life(palette::WARRIORS[0].life)), "A birth wipes the square and takes it."),
            ("Wild Life", mark(Mark::Life(palette::WILD.life)), "A birth wipes the square and leaves it to nobody."),
        ];
        ui.add_space(10.0);
        egui::Grid::new("legend").min_col_width(0.0).spacing([9.0, 4.0]).show(ui, |ui| {
            for row in entries.chunks(4) {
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
        ui.label(theme::note("Drag to pan. Scroll to zoom."));
    }

    fn swatch(&mut self, ui: &mut Ui, sample: Sample) {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(SWATCH), Sense::hover());
        let (painter, pixels) = (ui.painter(), SWATCH * ui.pixels_per_point());
        match sample {
            Sample::Territory => _ = painter.rect_filled(rect, 0, colour(palette::territory(Some(0)))),
            Sample::Thread => self.threads.paint(painter, pixels, &[(0, rect.center())]),
            Sample::Mark(mark) => {
                let mut batch = self.marks.batch(ui.ctx(), pixels);
                mark.stamp(&mut batch, rect.center());
                batch.paint(painter);
            }
        }
    }
}
