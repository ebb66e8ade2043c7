use corelife_life::{Bounds, Cells, LifeError, MAX_COORDINATE};
use proptest::prelude::*;

use crate::naive::{Places, cells, patches, places};

fn near_or_far() -> impl Strategy<Value = Places> {
    prop_oneof![patches(12), patches(200), patches(1 << 60)]
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn a_set_gives_back_its_cells_in_reading_order(set in near_or_far()) {
        let mut expected: Vec<_> = set.iter().copied().collect();
        expected.sort_by_key(|&(x, y)| (y, x));
        let built = cells(&set);
        prop_assert_eq!(built.iter().collect::<Vec<_>>(), expected);
        prop_assert_eq!(built.population(), set.len() as u128);
        let bounds = set.iter().map(|&(x, y)| Bounds { left: x, top: y, right: x, bottom: y }).reduce(Bounds::union);
        prop_assert_eq!(built.bounds(), bounds);
        prop_assert!(set.iter().all(|&(x, y)| built.contains(x, y) && built.contains(x + 1, y) == set.contains(&(x + 1, y))));
    }

    #[test]
    fn edits_agree_with_sets(a in near_or_far(), b in patches(12), east in -99..99_i64, south in -99..99_i64) {
        let mapped = |set: &Places, map: &dyn Fn(i64, i64) -> (i64, i64)| set.iter().map(|&(x, y)| map(x, y)).collect::<Places>();
        let own = cells(&a);
        let moved = cells(&b).translated(east / 9, south / 9).unwrap();
        let b = mapped(&b, &|x, y| (x + east / 9, y + south / 9));
        prop_assert_eq!(&moved, &cells(&b));
        prop_assert_eq!(places(&own.union(&moved)), &a | &b);
        prop_assert_eq!(places(&own.difference(&moved)), &a - &b);
        prop_assert_eq!(places(&moved.difference(&own)), &b - &a);
        prop_assert_eq!(places(&own.mirrored()), mapped(&a, &|x, y| (-x, y)));
        prop_assert_eq!(places(&own.upside_down()), mapped(&a, &|x, y| (x, -y)));
        prop_assert_eq!(places(&own.turned()), mapped(&a, &|x, y| (-y, x)));
        let window = Bounds { left: east.min(3), top: south.min(3), right: east.max(3), bottom: south.max(3) };
        prop_assert_eq!(places(&own.cropped(window)), a.iter().copied().filter(|&(x, y)| window.contains(x, y)).collect::<Places>());
        prop_assert!(own.same_shape(&cells(&mapped(&a, &|x, y| (x + east, y + south)))));
        prop_assert_eq!(own.turned().turned() == own, mapped(&a, &|x, y| (-x, -y)) == a);
    }
}

#[test]
fn a_move_out_of_range_is_refused() {
    let corners: Cells = [(-MAX_COORDINATE, 0), (MAX_COORDINATE, 0)].into_iter().collect();
    assert_eq!(corners.mirrored(), corners);
    for east in [1, -1, i64::MAX, i64::MIN] {
        assert_eq!(corners.translated(east, 0), Err(LifeError::CoordinateOverflow));
    }
}
