//! Changing the cells: drawing, the selection, the stamp and the clipboard.

use std::collections::HashSet;

use corelife_life::format::{self, Format, ReadOptions, Reading};
use corelife_life::{Bounds, Cells, Pattern, Space};

use super::Lab;
use super::error::{LabError, Result};
use super::geometry::{self, Square};
use super::tools::{Stroke, Tool, Turn};

/// RLE names every cell, so a pattern that is small in memory can be far too long as text.
const MOST_COPIED_CELLS: u128 = 2_000_000;

impl Lab {
    pub fn extent(&self) -> Bounds {
        geometry::extent(self.run.origin.space)
    }

    pub fn selection(&self) -> Option<Bounds> {
        self.corners.map(|[from, to]| geometry::between(from, to))
    }

    pub fn select(&mut self, from: Square, to: Square) {
        self.corners = Some([from, to].map(|corner| geometry::nearest_in(self.extent(), corner)));
    }

    pub fn select_all(&mut self) {
        self.corners = self.run.now.cells.bounds().map(|all| [(all.left, all.top), (all.right, all.bottom)]);
    }

    /// The selection, or with none the whole pattern, as a pattern of its own.
    pub fn chosen(&self) -> Pattern {
        let mut pattern = self.run.pattern();
        if let Some(selection) =
            self.selection().filter(|&some| pattern.cells.bounds().is_some_and(|all| some.union(all) != some))
        {
            let rule = pattern.rule;
            let generation = phase(&pattern);
            pattern = Pattern::new(pattern.cells.cropped(selection));
            pattern.rule = rule;
            pattern.generation = generation;
        }
        pattern
    }

    fn replace_cells(&mut self, cells: Cells) {
        if cells != self.run.now.cells {
            let mut pattern = self.run.pattern();
            if self.run.now.cells.is_empty() {
                pattern.generation = 0;
            }
            // What the user draws is no longer the pattern that somebody else found and named.
            if pattern.author.take().is_some() {
                pattern.name = None;
                pattern.comments.clear();
            }
            pattern.cells = cells;
            self.commit(pattern);
        }
    }

    pub fn paint(&mut self, squares: impl IntoIterator<Item = Square>, alive: bool) {
        let extent = self.extent();
        let cells = &self.run.now.cells;
        let painted: Cells = squares.into_iter().filter(|&(x, y)| extent.contains(x, y)).collect();
        self.replace_cells(if alive { cells.union(&painted) } else { cells.difference(&painted) });
    }

    /// Begins or continues a stroke. One that begins on a live cell erases.
    pub fn stroke_to(&mut self, at: Square) {
        self.pause();
        let alive = self.tool != Tool::Erase && !self.run.now.cells.contains(at.0, at.1);
        let stroke = self.stroke.get_or_insert_with(|| Stroke { alive, squares: HashSet::new(), last: at });
        stroke.squares.extend(geometry::line(stroke.last, at));
        stroke.last = at;
    }

    pub fn finish_stroke(&mut self) {
        if let Some(stroke) = self.stroke.take() {
            self.paint(stroke.squares, stroke.alive);
        }
    }

    pub fn move_cursor(&mut self, (east, south): Square, selects: bool, paints: bool) {
        let from = self.cursor;
        let space = self.run.origin.space;
        let to = (from.0 + east, from.1 + south);
        self.cursor = geometry::nearest_in(self.extent(), if selects { to } else { space.wrap(to.0, to.1) });
        if selects {
            self.select(self.corners.filter(|[_, end]| *end == from).map_or(from, |[start, _]| start), self.cursor);
        } else if paints {
            self.paint([from, self.cursor], self.tool != Tool::Erase);
        }
    }

    /// Puts down the stamp at the cursor, or with none turns over the cell there.
    pub fn press(&mut self) -> Result<()> {
        let Some(stamp) = self.placed_stamp()? else {
            self.paint([self.cursor], !self.run.now.cells.contains(self.cursor.0, self.cursor.1));
            return Ok(());
        };
        self.replace_cells(self.run.now.cells.union(&geometry::wrapped(&stamp, self.run.origin.space)?));
        self.stamp = None;
        Ok(())
    }

    pub fn placed_stamp(&self) -> Result<Option<Cells>> {
        Ok(self.stamp.as_ref().map(|stamp| geometry::centred(stamp, self.cursor)).transpose()?)
    }

    pub fn pick_up(&mut self, cells: Cells) -> Result<()> {
        if cells.is_empty() {
            return Err(LabError::EmptyStamp);
        }
        self.stamp = Some(cells);
        self.corners = None;
        Ok(())
    }

    /// The pattern in some text, for [`offer_stamp`](Self::offer_stamp). If the text gives no rule, it has the scene's.
    pub fn read_pasted(&self, text: &str) -> Result<Reading> {
        let reading = format::read_with(text.as_bytes(), &ReadOptions::default());
        let mut reading = reading.map_err(LabError::NoPatternPasted)?;
        if !reading.names_rule {
            reading.pattern.rule = self.run.origin.rule;
        }
        Ok(reading)
    }

    /// Picks up a pattern's cells, and in an empty scene takes its rule and grid too. It is given back if the scene has
    /// cells that live by another rule.
    pub fn offer_stamp(&mut self, pattern: Pattern) -> Result<Option<Pattern>> {
        if self.run.now.cells.is_empty() || pattern.rule == self.run.origin.rule {
            return self.pick_up_with_rule(pattern).map(|()| None);
        }
        if pattern.cells.is_empty() { Err(LabError::EmptyStamp) } else { Ok(Some(pattern)) }
    }

    /// Picks up a pattern's cells, and gives the scene its rule.
    pub fn pick_up_with_rule(&mut self, pattern: Pattern) -> Result<()> {
        let mut scene = self.run.pattern();
        scene.rule = pattern.rule;
        if scene.cells.is_empty() && pattern.space != Space::PLANE {
            scene.space = pattern.space;
        }
        self.pick_up(pattern.cells)?;
        self.set_rule(&scene.rule_text())
    }

    /// The selection, or with none everything, as RLE.
    pub fn copy(&self) -> Result<String> {
        let mut pattern = self.chosen();
        match pattern.cells.population() {
            0 => return Err(LabError::NothingToCopy),
            1..=MOST_COPIED_CELLS => {}
            _ => return Err(LabError::TooManyToCopy),
        }
        pattern.generation = phase(&pattern);
        pattern.space = Space::PLANE;
        let mut text = Vec::new();
        format::write(&pattern, Format::Rle, &mut text)?;
        Ok(String::from_utf8_lossy(&text).into())
    }

    /// Clears the selection, or with none everything.
    pub fn clear(&mut self) {
        self.replace_cells(self.run.now.cells.difference(&self.chosen().cells));
    }

    /// Turns the stamp, or else the selection, or else everything.
    pub fn turn(&mut self, turn: Turn) -> Result<()> {
        let turned = match turn {
            Turn::Clockwise => Cells::turned,
            Turn::LeftToRight => Cells::mirrored,
            Turn::TopToBottom => Cells::upside_down,
        };
        if let Some(stamp) = &mut self.stamp {
            *stamp = turned(stamp);
            return Ok(());
        }
        let Some(old) = self.selection().or(self.run.now.cells.bounds()) else { return Ok(()) };
        // The rectangle's corners go through the same turn, and show where its contents must be moved to.
        let corners = turned(&[(old.left, old.top), (old.right, old.bottom)].into_iter().collect());
        let Some((new, placed)) = corners.bounds().zip(geometry::centred(&corners, geometry::middle(old))?.bounds())
        else {
            return Ok(());
        };
        let inside = self.run.now.cells.cropped(old);
        let moved = turned(&inside).translated(placed.left - new.left, placed.top - new.top)?;
        let moved = geometry::wrapped(&moved, self.run.origin.space)?;
        self.replace_cells(self.run.now.cells.difference(&inside).union(&moved));
        if self.corners.is_some() {
            self.select((placed.left, placed.top), (placed.right, placed.bottom));
        }
        Ok(())
    }

    /// Takes a rule such as `B36/S23` or `B3/S23:T80,48`.
    pub fn set_rule(&mut self, text: &str) -> Result<()> {
        let (rule, space) = format::parse_rule(text.trim())?;
        let mut pattern = self.run.pattern();
        pattern.rule = rule;
        pattern.space = space.unwrap_or(Space::PLANE);
        pattern.cells = geometry::wrapped(&pattern.cells, pattern.space)?;
        if pattern != self.run.pattern() {
            self.commit(pattern);
            self.corners = None;
            self.cursor = geometry::nearest_in(self.extent(), self.cursor);
        }
        Ok(())
    }

    /// What [`set_rule`](Self::set_rule) would take to change nothing.
    pub fn rule_text(&self) -> String {
        self.run.origin.rule_text()
    }
}

/// The least generation from which the same cells run in the same way.
fn phase(pattern: &Pattern) -> u128 {
    if pattern.rule.alternates() { pattern.generation % 2 } else { 0 }
}
