//! Decides how many steps a simulation takes in each frame. Plain state: it is told the time.

use std::time::Duration;

/// One notch of a speed control. `U` names the kinds of step that a simulation has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed<U> {
    pub label: &'static str,
    pub unit: U,
    /// Infinite for flat out.
    pub per_second: f64,
}

impl<U> Speed<U> {
    pub const fn new(label: &'static str, unit: U, per_second: f64) -> Self {
        Self { label, unit, per_second }
    }

    /// As many steps as the frame's budget allows.
    pub const fn flat_out(unit: U) -> Self {
        Self::new("Flat out", unit, f64::INFINITY)
    }
}

/// Whether a simulation runs, and how fast.
#[derive(Clone, Debug)]
pub struct Pacer<U: 'static> {
    speeds: &'static [Speed<U>],
    notch: usize,
    running: bool,
    /// The fraction of a step that earlier frames have earned.
    owed: f64,
}

impl<U: Copy> Pacer<U> {
    /// A running pacer, at one notch of `speeds`, which go from slowest to fastest.
    pub fn new(speeds: &'static [Speed<U>], notch: usize) -> Self {
        assert!(notch < speeds.len());
        Self { speeds, notch, running: true, owed: 0.0 }
    }

    pub fn is_running(&self) -> bool {
        self.running
    }

    pub fn set_running(&mut self, running: bool) {
        self.running = running;
        self.owed = 0.0;
    }

    pub fn speed(&self) -> Speed<U> {
        self.speeds[self.notch]
    }

    pub fn notch(&self) -> usize {
        self.notch
    }

    pub fn top_notch(&self) -> usize {
        self.speeds.len() - 1
    }

    pub fn set_notch(&mut self, notch: usize) {
        self.notch = notch.min(self.top_notch());
    }

    /// Calls `step` for each step that `elapsed` has earned, until it returns false or time runs out.
    /// Steps that there was no time for are dropped, so a slow machine never falls into debt.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        mut out_of_time: impl FnMut() -> bool,
        mut step: impl FnMut(U) -> bool,
    ) {
        if !self.running || elapsed.is_zero() {
            return;
        }
        let Speed { unit, per_second, .. } = self.speed();
        self.owed += elapsed.as_secs_f64() * per_second;
        while self.owed >= 1.0 {
            self.owed -= 1.0;
            if !step(unit) || out_of_time() {
                self.owed = 0.0;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPEEDS: [Speed<()>; 3] = [Speed::new("slow", (), 1.0), Speed::new("fast", (), 800.0), Speed::flat_out(())];

    /// The steps taken in frames of an eighth of a second, each with time for `budget` steps.
    fn steps(pacer: &mut Pacer<()>, frames: u32, budget: u32) -> u32 {
        let taken = std::cell::Cell::new(0);
        for _ in 0..frames {
            let limit = taken.get() + budget;
            let step = |()| {
                taken.set(taken.get() + 1);
                true
            };
            pacer.advance(Duration::from_millis(125), || taken.get() >= limit, step);
        }
        taken.get()
    }

    #[test]
    fn fractions_of_a_step_add_up() {
        let mut pacer = Pacer::new(&SPEEDS, 0);
        assert_eq!([steps(&mut pacer, 7, 99), steps(&mut pacer, 1, 99), steps(&mut pacer, 80, 99)], [0, 1, 10]);
    }

    #[test]
    fn a_slow_frame_leaves_no_debt() {
        let mut pacer = Pacer::new(&SPEEDS, 1);
        assert_eq!([steps(&mut pacer, 1, 10), steps(&mut pacer, 1, 999)], [10, 100]);
    }

    #[test]
    fn flat_out_fills_the_budget_unless_paused_or_stopped() {
        let mut pacer = Pacer::new(&SPEEDS, 0);
        pacer.set_notch(99);
        assert_eq!(steps(&mut pacer, 2, 5000), 10_000);
        let mut left = 3;
        pacer.advance(Duration::from_millis(1), || false, |()| std::mem::replace(&mut left, 0) > 0);
        assert_eq!(left, 0);
        pacer.set_running(false);
        assert_eq!(steps(&mut pacer, 2, 5000), 0);
    }
}
