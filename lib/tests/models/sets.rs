use crate::{for_seeds, vector};
use algo::prelude::*;
use std::collections::BTreeSet;
use std::hash::BuildHasher;

/// Gives `b`'s set the label of `a`'s. False if they had one label.
fn relabel(labels: &mut [usize], a: usize, b: usize) -> bool {
    let (new, old) = (labels[a], labels[b]);
    labels.iter_mut().filter(|label| **label == old).for_each(|label| *label = new);
    new != old
}

#[test]
fn union_finds_match_labels() {
    for_seeds(200, |rng| {
        let n = rng.range(1..20);
        let (mut plain, mut undoable) = (UnionFind::new(n), RollbackUnionFind::new(n));
        let (mut labels, mut past) = (Vec::from_iter(0..n), Vec::new());
        for _ in 0..n {
            past.push((undoable.snapshot(), labels.clone()));
            let (a, b) = (rng.below(n), rng.below(n));
            let merged = relabel(&mut labels, a, b);
            assert_eq!([plain.merge(a, b), undoable.merge(a, b)], [merged; 2]);
            let members = Vec::from_iter((0..n).filter(|&c| labels[c] == labels[a]));
            assert_eq!([plain.size(a), undoable.size(a)], [members.len(); 2]);
            assert!(plain.groups().contains(&members));
            assert_eq!([plain.count(), undoable.count()], [BTreeSet::from_iter(&labels).len(); 2]);
        }
        for (snapshot, labels) in past.into_iter().rev().step_by(2) {
            undoable.rollback(snapshot);
            assert!((0..n).all(|a| undoable.same(0, a) == (labels[0] == labels[a])));
            assert_eq!(
                undoable.size(0),
                labels.iter().filter(|&&label| label == labels[0]).count()
            );
        }
    });
}

#[test]
fn weighted_union_find_recovers_hidden_values() {
    for_seeds(200, |rng| {
        let hidden = vector(rng, 1..30, -99..99);
        let n = hidden.len();
        let (mut sets, mut labels) = (WeightedUnionFind::new(n), Vec::from_iter(0..n));
        for _ in 0..2 * n {
            let (a, b) = (rng.below(n), rng.below(n));
            let (known, gap) = (!relabel(&mut labels, a, b), hidden[a] - hidden[b]);
            assert_eq!(sets.difference(a, b), known.then_some(gap));
            assert!(sets.relate(a, b, gap) && !sets.relate(a, b, gap + 1));
            assert_eq!(sets.size(a), labels.iter().filter(|&&label| label == labels[a]).count());
        }
    });
}

#[test]
fn integer_set_matches_a_b_tree() {
    for_seeds(100, |rng| {
        let n = *rng.choose(&[1, 63, 64, 65, 4095, 4096, 4097, 300_000]);
        let (mut set, mut model) = (IntegerSet::new(n), BTreeSet::new());
        for _ in 0..60 {
            let (value, probe) = (rng.below(n), rng.below(n + 70));
            match model.range(value..).next().copied() {
                Some(member) if rng.chance(0.5) => {
                    assert!(set.remove(member) && model.remove(&member))
                }
                _ => assert_eq!(set.insert(value), model.insert(value)),
            }
            assert_eq!(set.contains(probe), model.contains(&probe));
            assert_eq!(set.at_least(probe), model.range(probe..).next().copied());
            assert_eq!(set.at_most(probe), model.range(..=probe).next_back().copied());
        }
        assert!(set.iter().eq(model));
    });
}

#[test]
fn bit_set_matches_booleans() {
    for_seeds(300, |rng| {
        let (n, by) = (*rng.choose(&[0, 1, 63, 64, 65, 128, 200]), rng.below(18) * rng.below(18));
        let [(a, x), (b, y)] = [(); 2].map(|()| {
            let (mut set, bits) = (BitSet::new(n), Vec::from_iter((0..n).map(|_| rng.chance(0.5))));
            set.flip_all();
            bits.iter().enumerate().for_each(|(index, &bit)| set.set(index, bit));
            (set, bits)
        });
        let check = |set: BitSet, bit: &dyn Fn(usize) -> bool| {
            assert!(set.ones().eq((0..n).filter(|&i| bit(i))));
            assert_eq!(set.count_ones(), set.ones().count());
        };
        check(&a << by, &|i| i >= by && x[i - by]);
        check(&a >> by, &|i| i + by < n && x[i + by]);
        let (mut and, mut or, mut xor) = (a.clone(), a.clone(), a);
        and &= &b;
        or |= &b;
        xor ^= &b;
        check(and, &|i| x[i] & y[i]);
        check(or, &|i| x[i] | y[i]);
        check(xor, &|i| x[i] ^ y[i]);
    });
}

#[test]
fn compression_counts_the_smaller_values() {
    for_seeds(50, |rng| {
        let values = vector(rng, 0..20, -9..9);
        let (ranks, model) = (Compression::new(values.clone()), BTreeSet::from_iter(values));
        assert!(ranks.iter().eq(&model));
        assert!(model.iter().all(|value| ranks.rank(value) == model.range(..value).count()));
    });
}

#[test]
fn fast_hash_spreads_patterned_keys_and_differs_between_maps() {
    // A random function leaves about 2590 of 4096 buckets in use, give or take 20.
    let spread =
        |hash: &dyn Fn(u64) -> u64| BTreeSet::from_iter((0..4096).map(|i| hash(i) % 4096)).len();
    let state = FastState::default();
    for stride in [1, 1 << 20, 1 << 32, 1 << 51, 107_897, 0xf135_7aea_2e62_a9c5] {
        assert!(spread(&|i| state.hash_one(i.wrapping_mul(stride))) > 2400);
        assert!(spread(&|i| state.hash_one((i.wrapping_mul(stride), i))) > 2400);
    }
    assert!(
        spread(&|i| state.hash_one("\0".repeat(i as usize % 64) + &(i / 64).to_string())) > 2400
    );
    assert_ne!(state.hash_one(1), FastState::default().hash_one(1));
}
