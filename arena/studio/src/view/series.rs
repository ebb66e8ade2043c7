//! Figures over time for a chart, in bounded memory. Plain state.

const MOST_SAMPLES: usize = 1024;

/// Samples in order of time. When there are too many, every other one is dropped, and later ones are kept as sparsely.
#[derive(Clone, Debug)]
pub struct Series<T> {
    samples: Vec<(u64, T)>,
    spacing: u64,
}

impl<T> Default for Series<T> {
    fn default() -> Self {
        Self { samples: Vec::new(), spacing: 1 }
    }
}

impl<T> Series<T> {
    /// Adds a sample, unless it is no later than the last. The latest is always kept.
    pub fn record(&mut self, time: u64, sample: impl FnOnce() -> T) {
        match self.samples[..] {
            [.., (last, _)] if time <= last => return,
            [.., (settled, _), (last, _)] if last - settled < self.spacing => drop(self.samples.pop()),
            _ => {}
        }
        if self.samples.len() == MOST_SAMPLES {
            self.samples = std::mem::take(&mut self.samples).into_iter().step_by(2).collect();
            self.spacing = ((time - self.samples[0].0) / self.samples.len() as u64).max(2);
        }
        self.samples.push((time, sample()));
    }

    pub fn samples(&self) -> &[(u64, T)] {
        &self.samples
    }

    pub fn latest_time(&self) -> u64 {
        self.samples.last().map_or(0, |&(time, _)| time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_is_sampled_evenly_from_first_to_last() {
        let mut series = Series::default();
        (0..=100_000).chain(0..10).for_each(|time| series.record(time, || time));
        let times: Vec<u64> = series.samples().iter().map(|&(time, _)| time).collect();
        assert!((MOST_SAMPLES / 2..=MOST_SAMPLES).contains(&times.len()));
        assert_eq!((times[0], series.latest_time()), (0, 100_000));
        assert!(times.windows(2).all(|pair| pair[1] - pair[0] < 400));
    }
}
