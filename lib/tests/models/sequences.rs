use crate::{for_seeds, vector};
use algo::prelude::*;

#[test]
fn longest_subsequences_match_the_quadratic_method() {
    for_seeds(300, |rng| {
        let values = vector(rng, 0..20, 0..8);
        for (chain, rise) in
            [(longest_increasing(&values), 1), (longest_non_decreasing(&values), 0)]
        {
            let follows = |i: usize, j: usize| i < j && values[i] + rise <= values[j];
            let mut best = vec![1; values.len()];
            for j in 0..values.len() {
                best[j] += (0..j).filter(|&i| follows(i, j)).map(|i| best[i]).max().unwrap_or(0);
            }
            assert_eq!(chain.len(), best.into_iter().max().unwrap_or(0));
            assert!(chain.windows(2).all(|pair| follows(pair[0], pair[1])));
        }
    });
}

#[test]
fn permutations_are_the_words_with_the_same_letters() {
    for_seeds(60, |rng| {
        let items = vector(rng, 0..6, 0..3);
        let n = items.len() as u32;
        let words = (0..3i64.pow(n))
            .map(|code| Vec::from_iter((0..n).rev().map(|i| code / 3i64.pow(i) % 3)));
        let counts =
            |word: &[i64]| [0, 1].map(|letter| word.iter().filter(|&&x| x == letter).count());
        assert!(permutations(items.clone()).eq(words.filter(|word| counts(word) == counts(&items))));
        let falls = (0..items.len()).map(|j| items[..j].iter().filter(|&&x| x > items[j]).count());
        assert_eq!(inversions(&items), falls.sum::<usize>() as u64);
        let runs = run_lengths(items.clone());
        assert!(runs.windows(2).all(|pair| pair[0].0 != pair[1].0));
        assert_eq!(Vec::from_iter(runs.iter().flat_map(|&(item, count)| vec![item; count])), items);
    });
    for permutation in permutations(0..5) {
        let mut rebuilt = vec![5; 5];
        for cycle in cycles(&permutation) {
            (0..cycle.len()).for_each(|i| rebuilt[cycle[(i + 1) % cycle.len()]] = cycle[i]);
        }
        assert_eq!(rebuilt, inverse_permutation(&permutation));
    }
}

#[test]
fn binary_searches_match_scanning_up_to_the_ends_of_the_type() {
    let points = [i8::MIN, -127, -3, -2, -1, 0, 1, 2, 77, 126, i8::MAX];
    for (low, high) in points.into_iter().flat_map(|low| points.map(|high| (low, high))) {
        for turn in points {
            assert_eq!(first_true(low..high, |x| x >= turn), (low..high).find(|&x| x >= turn));
            assert_eq!(first_true(low..=high, |x| x > turn), (low..=high).find(|&x| x > turn));
            assert_eq!(last_true(low..=high, |x| x < turn), (low..=high).rfind(|&x| x < turn));
            assert_eq!(last_true(.., |x| x <= turn), Some(turn));
        }
    }
    assert_eq!(first_true(.., |x: u64| x == u64::MAX), Some(u64::MAX));
    assert_eq!(bisect(1e9, -1e9, |x| x <= 0.75), 0.75);
}
