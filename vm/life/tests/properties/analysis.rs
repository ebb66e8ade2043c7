use std::pin::pin;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use corelife_life::format::read;
use corelife_life::{Analyser, Fate, FateKind, Options, Pattern, Space, Universe};
use proptest::prelude::*;

use crate::naive::{self, Places, patches, rules};

fn fate(text: &str, generations: u128) -> Option<Fate> {
    Analyser::new(&read(text.as_bytes()).unwrap(), &Options::default()).fate_within(generations).unwrap()
}

#[test]
fn known_patterns_have_their_fates() {
    use FateKind::{Dies, Oscillator, Spaceship, Still};
    for (text, kind, period, displacement, from) in [
        ("x = 0, y = 0\n!", Dies, 1, (0, 0), 0),
        ("6bo$2o$bo3b3o!", Dies, 1, (0, 0), 130),
        ("#CXRLE Gen=70\n2o$o!", Still, 1, (0, 0), 71),
        ("10o!", Oscillator, 15, (0, 0), 2),
        ("bo$2bo$3o!", Spaceship, 4, (1, 1), 0),
        ("bo2bo$o$o3bo$4o!", Spaceship, 4, (-2, 0), 0),
        ("#r Life:T5,5\nbo$2bo$3o!", Spaceship, 4, (1, 1), 0),
        ("#r Life:T9+2,7\nbo$2bo$3o!", Spaceship, 4, (1, 1), 0),
        ("#r Life:P0,20\n8$bo2bo$o$o3bo$4o!", Spaceship, 4, (-2, 0), 0),
        // It must go twice round to be the right way up again.
        ("#r Life:K10*,10\nbo$2bo$3o!", Oscillator, 80, (0, 0), 0),
        ("x = 3, y = 3, rule = B3/S23:P6,6\nbo$2bo$3o!", Still, 1, (0, 0), 7),
        ("#r B0/S\no!", Oscillator, 2, (0, 0), 0),
    ] {
        let found = fate(text, 1 << 100).unwrap();
        assert_eq!(
            (found.kind, found.period, found.displacement, found.from_generation),
            (kind, period, displacement, from),
            "{text}"
        );
    }
}

#[test]
fn a_fate_is_found_just_when_its_start_and_period_are_within_the_limit() {
    let found = |text, limits: [u128; 2]| limits.map(|limit| fate(text, limit).is_some());
    assert_eq!(found("6bo$2o$bo3b3o!", [129, 130]), [false, true]);
    assert_eq!(found("10o!", [14, 15]), [false, true]);
    assert_eq!(fate("b2o$2o$bo!", 5000), None, "its gliders never stop leaving");
}

#[test]
fn a_paced_analysis_pauses_and_finds_the_same() {
    static READINGS: AtomicU64 = AtomicU64::new(0);
    let pattern = read(b"10o!").unwrap();
    let options = Options::default();
    let clock = || Duration::from_millis(READINGS.fetch_add(1, Ordering::Relaxed));
    let mut analyser = Analyser::new(&pattern, &options).pausing_every(Duration::from_millis(4), clock);
    let mut universe = Universe::new(&pattern, &options).unwrap();
    universe.advance(50).unwrap();
    let checkpoints = [(0, pattern.cells.clone()), (50, universe.cells().unwrap())];
    let mut search = pin!(analyser.fate_of_run(&checkpoints, 100));
    let mut pauses = 0;
    let found = loop {
        match search.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(found) => break found.unwrap(),
            Poll::Pending => pauses += 1,
        }
    };
    assert!(pauses > 5 && found.is_some() && found == fate("10o!", 100), "{pauses}: {found:?}");
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    /// A torus of 4 × 3 has so few states that the first repeat, in any place, can be found by keeping them all.
    #[test]
    fn the_first_repeat_is_found(alive in patches(0), rule in rules()) {
        let space = Space::torus(4, 3);
        let moved = |cells: &Places, (east, south): (i64, i64)| cells.iter().map(|(x, y)| space.wrap(x + east, y + south)).collect::<Places>();
        let mut history = vec![moved(&alive.into_iter().take(7).collect(), (0, 0))];
        let (from, period) = loop {
            let count = history.len();
            let now = naive::step(&history[count - 1], rule, space, count as u128 - 1);
            let is_alike = |&then: &usize| {
                (!rule.alternates() || (count - then) % 2 == 0) && (0..12).any(|n| moved(&history[then], (n % 4, n / 4)) == now)
            };
            if let Some(then) = (0..count).find(is_alike) {
                history.push(now);
                break (then, count - then);
            }
            history.push(now);
        };
        let mut pattern = Pattern::new(naive::cells(&history[0]));
        pattern.rule = rule;
        pattern.space = space;
        let fate = Analyser::new(&pattern, &Options::default()).fate_within(4096).unwrap().unwrap();
        prop_assert_eq!(fate.from_generation, from as u128);
        prop_assert_eq!(fate.period, if history[from].is_empty() { 1 } else { period as u128 });
        prop_assert_eq!(&moved(&history[from], fate.displacement), &history[from + period]);
    }
}
