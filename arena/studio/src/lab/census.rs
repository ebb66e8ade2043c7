//! The census of the laboratory's run, taken in the background, and going to its objects one by one.

use corelife_life::census::Census;
use corelife_life::{Analyser, Bounds};

use super::error::{LabError, Result};
use super::{Lab, geometry};
use crate::host::task::{Background, Task};

/// The object that was last gone to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Visit {
    pub apgcode: String,
    /// Which of its kind, from 0.
    pub index: usize,
}

#[derive(Default)]
pub struct LabCensus {
    /// The revision of the run that it is of.
    revision: Option<u64>,
    task: Task<Result<Census>>,
    result: Option<Result<Census>>,
    visit: Option<Visit>,
}

impl LabCensus {
    /// Collects the result, and starts again if the run has been replaced.
    pub fn follow(&mut self, lab: &Lab, background: &dyn Background) {
        if self.revision != Some(lab.revision) {
            let pattern = lab.run.origin.clone();
            let options = lab.options.clone();
            let clock = background.clock();
            let task = Task::start(background, async move {
                let mut analyser = Analyser::new(&pattern, &options).pausing_every(clock.slice, clock.now);
                Ok(analyser.census(Census::USUAL_GENERATIONS).await?)
            });
            *self = Self { revision: Some(lab.revision), task, ..Self::default() };
        }
        if let Some(result) = self.task.take() {
            self.result = Some(result.map_err(LabError::from).flatten());
        }
    }

    /// `None` while it is being taken.
    pub fn result(&self) -> Option<&Result<Census>> {
        self.result.as_ref()
    }

    pub fn visit(&self) -> Option<&Visit> {
        self.visit.as_ref()
    }

    /// Selects the next object with this apgcode, and returns where it is. The run pauses, no earlier than it settles.
    pub fn go_to(&mut self, apgcode: &str, lab: &mut Lab) -> Option<Bounds> {
        let census = self.result.as_ref()?.as_ref().ok().filter(|_| self.revision == Some(lab.revision))?;
        let generation = census.settled_at()?.max(lab.run.now.generation);
        let places = census.places(apgcode, generation);
        let next = self.visit.take().filter(|last| last.apgcode == apgcode).map_or(0, |last| last.index + 1);
        let index = next.checked_rem(places.len())?;
        let place = places[index];
        self.visit = Some(Visit { apgcode: apgcode.into(), index });
        lab.pause();
        lab.seek(generation);
        let on_grid = |square| geometry::nearest_in(lab.extent(), square);
        let corners = [(place.left, place.top), (place.right, place.bottom)].map(on_grid);
        lab.corners = Some(corners);
        lab.cursor = corners[1];
        Some(place)
    }
}
