//! The round numbers that are marked along a chart's axis.

use corelife_text::grouped;

/// Runs from 0 to `end`, with a mark at each multiple of its step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    pub end: u64,
    step: u64,
}

impl Axis {
    /// Ends at `end`, and has at most so many marks after 0.
    pub fn up_to(end: u64, most_steps: u64) -> Self {
        let end = end.max(1);
        let round_steps = (0..19).flat_map(|power| [10, 20, 25, 50].map(|tenths| tenths * 10_u128.pow(power)));
        let mut whole_steps = round_steps.filter(|tenths| tenths % 10 == 0).map(|tenths| (tenths / 10) as u64);
        Self { end, step: whole_steps.find(|&step| end.div_ceil(step) <= most_steps.max(1)).unwrap_or(end) }
    }

    /// In per cent, up to the first mark that is not below this fraction.
    pub fn of_percent(highest: f64, most_steps: u64) -> Self {
        let Self { end, step } = Self::up_to((highest * 100.0).ceil() as u64, most_steps);
        Self { end: end.next_multiple_of(step), step }
    }

    /// Each mark's place, from 0 to 1, and its number. Millions are shortened, as `2.5M`.
    pub fn marks(self) -> impl Iterator<Item = (f64, String)> {
        (0..=self.end / self.step).map(move |count| {
            let number = count * self.step;
            let is_in_full = number == 0 || self.end < 1_000_000;
            let label = if is_in_full { grouped(number) } else { format!("{}M", number as f64 / 1e6) };
            (number as f64 / self.end as f64, label)
        })
    }
}

#[test]
fn marks_are_round_and_few() {
    let labels = |axis: Axis| axis.marks().map(|(_, label)| label).collect::<Vec<_>>().join(" ");
    assert_eq!(labels(Axis::up_to(0, 4)), "0 1");
    assert_eq!(labels(Axis::up_to(1234, 4)), "0 500 1,000");
    assert_eq!(labels(Axis::up_to(9_000_000, 4)), "0 2.5M 5M 7.5M");
    assert_eq!(labels(Axis::of_percent(1.0, 4)), "0 25 50 75 100");
    assert_eq!(labels(Axis::of_percent(0.171, 2)), "0 10 20");
    assert_eq!(Axis::up_to(1234, 4).marks().last().unwrap().0, 1000.0 / 1234.0);
}
