//! What a run has been through: checkpoints to go back to, and its population. Both take bounded memory.

use super::runner::Moment;
use crate::view::series::Series;

const MOST_CHECKPOINTS: usize = 256;
const MOST_BYTES: usize = 128 << 20;

pub struct Timeline {
    /// In order. The first is where the run began, and is never dropped.
    checkpoints: Vec<Moment>,
    /// By generations since the first.
    pub populations: Series<u128>,
}

impl Timeline {
    pub fn new(first: Moment) -> Self {
        let mut populations = Series::default();
        populations.record(0, || first.cells.population());
        Self { checkpoints: vec![first], populations }
    }

    pub fn first(&self) -> &Moment {
        &self.checkpoints[0]
    }

    pub fn checkpoints(&self) -> &[Moment] {
        &self.checkpoints
    }

    /// A generation's place on the chart.
    pub fn time_of(&self, generation: u128) -> u64 {
        u64::try_from(generation - self.first().generation).unwrap_or(u64::MAX)
    }

    /// The last checkpoint that is no later than `generation`.
    pub fn before(&self, generation: u128) -> &Moment {
        &self.checkpoints[self.checkpoints.partition_point(|moment| moment.generation <= generation).max(1) - 1]
    }

    pub fn count(&mut self, generation: u128, population: u128) {
        self.populations.record(self.time_of(generation), || population);
    }

    pub fn record(&mut self, moment: &Moment) {
        self.count(moment.generation, moment.cells.population());
        if let Err(place) = self.checkpoints.binary_search_by_key(&moment.generation, |kept| kept.generation) {
            self.checkpoints.insert(place, moment.clone());
        }
        let mut bytes: usize = self.checkpoints.iter().map(Moment::memory).sum();
        while (self.checkpoints.len() > MOST_CHECKPOINTS || bytes > MOST_BYTES)
            && let Some(spare) = self.least_missed(moment.generation)
        {
            bytes -= self.checkpoints.remove(spare).memory();
        }
    }

    /// The checkpoint that leaves the smallest gap for its distance from `now`, so that the near past stays dense.
    fn least_missed(&self, now: u128) -> Option<usize> {
        let generation = |index: usize| self.checkpoints[index].generation;
        let loss = |index: usize| {
            (generation(index + 1) - generation(index - 1)) as f64 / generation(index).abs_diff(now) as f64
        };
        (1..self.checkpoints.len() - 1).min_by(|&a, &b| loss(a).total_cmp(&loss(b)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_keeps_its_start_and_its_near_past() {
        let mut timeline = Timeline::new(Moment::default());
        (1..=3000).for_each(|generation| timeline.record(&Moment { generation, ..Moment::default() }));
        assert_eq!(timeline.checkpoints.len(), MOST_CHECKPOINTS);
        assert_eq!([0, 2990].map(|wanted| timeline.before(wanted).generation), [0, 2990]);
        assert!(timeline.before(1500).generation > 1400);
    }
}
