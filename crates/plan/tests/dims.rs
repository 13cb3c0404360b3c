//! `balance` against a search of every factorisation.

use cartwheel_plan::dims::balance;
use errors::Class;

fn balanced(count: i32, dims: &[i32]) -> Vec<i32> {
    let mut dims = dims.to_vec();
    balance(count, &mut dims).unwrap();
    dims
}

/// Every non-increasing list of `axes` factors, none above `ceiling`.
fn factorisations(count: i32, axes: usize, ceiling: i32) -> Vec<Vec<i32>> {
    if axes == 0 {
        return Vec::from_iter((count == 1).then(Vec::new));
    }
    let firsts = (1..=ceiling.min(count)).filter(|first| count % first == 0);
    let with_tails = |first| {
        let tails = factorisations(count / first, axes - 1, first).into_iter();
        tails.map(move |tail| [vec![first], tail].concat())
    };
    firsts.flat_map(with_tails).collect()
}

#[test]
fn matches_brute_force() {
    for count in (1..=1500).chain([5040, 30030, 55440, 65536, 720720]) {
        for axes in 1..=8 {
            let all = factorisations(count, axes, count).into_iter();
            let best = all.min_by_key(|dims| (dims[0] - dims[axes - 1], dims.clone()));
            assert_eq!(Some(balanced(count, &vec![0; axes])), best, "{count}");
        }
    }
}

#[test]
fn beats_the_greedy_method() {
    assert_eq!(balanced(72, &[0, 0]), [9, 8]);
    assert_eq!(balanced(180, &[0, 0]), [15, 12]);
    assert_eq!(balanced(432, &[0, 0, 0]), [9, 8, 6]);
}

#[test]
fn keeps_fixed_entries() {
    assert_eq!(balanced(144, &[0, 2, 0]), [9, 2, 8]);
    assert_eq!(balanced(6, &[2, 3]), [2, 3]);
    assert_eq!(balanced(i32::MAX, &[0, 0, 0]), [i32::MAX, 1, 1]);
}

#[test]
fn refuses_and_changes_nothing() {
    let overflowing = [1 << 16, 1 << 16, 0];
    for (count, given) in [
        (0, [0, 0, 0]),
        (6, [0, -1, 0]),
        (6, [0, 4, 0]),
        (8, [2, 2, 1]),
        (1 << 30, overflowing),
    ] {
        let mut dims = given;
        assert_eq!(balance(count, &mut dims).unwrap_err().class(), Class::DIMS);
        assert_eq!(dims, given);
    }
}
