use crate::{for_seeds, range, vector};
use algo::prelude::*;

/// Over few letters, and often periodic with a few changes.
fn text(rng: &mut Rng, longest: usize) -> Vec<u8> {
    let (letters, period) = (rng.range(1..5u8), rng.range(1..=longest));
    let mut text = Vec::new();
    for index in 0..rng.range(0..=longest) {
        let fresh = index < period || rng.chance(0.03);
        text.push(if fresh { b'a' + rng.range(0..letters) } else { text[index - period] });
    }
    text
}

fn shared(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

fn sorted_suffixes<T: Ord>(text: &[T]) -> Vec<usize> {
    let mut starts = Vec::from_iter(0..text.len());
    starts.sort_by_key(|&start| &text[start..]);
    starts
}

fn occurrences(text: &[u8], pattern: &[u8]) -> Vec<usize> {
    (0..=text.len()).filter(|&start| text[start..].starts_with(pattern)).collect()
}

#[test]
fn suffix_and_lcp_arrays_match_sorting() {
    for_seeds(1500, |rng| {
        let longest = *rng.choose(&[6, 30, 300]);
        let text = text(rng, longest);
        let suffixes = sorted_suffixes(&text);
        assert_eq!(suffix_array(&text), suffixes);
        let lengths = suffixes.windows(2).map(|pair| shared(&text[pair[0]..], &text[pair[1]..]));
        assert_eq!(lcp_array(&text, &suffixes), Vec::from_iter(lengths));
        let numbers = Vec::from_iter(vector(rng, 0..12, -2..3).iter().map(|x| x << 31));
        assert_eq!(suffix_array(&numbers), sorted_suffixes(&numbers));
    });
    assert_eq!(suffix_array(&['é', '\0', 'é', '語']), [1, 0, 2, 3]);
}

#[test]
fn z_manacher_and_hashes_match_comparing() {
    for_seeds(500, |rng| {
        let (text, pattern) = (text(rng, 20), text(rng, 3));
        let n = text.len();
        assert_eq!(
            z_array(&text),
            Vec::from_iter((0..n).map(|start| shared(&text, &text[start..])))
        );
        assert_eq!(find_all(&text, &pattern), occurrences(&text, &pattern));
        let mut longest = vec![0; (2 * n).saturating_sub(1)];
        for (l, r) in (0..=n).flat_map(|r| (0..r).map(move |l| (l, r))) {
            if text[l..r].iter().eq(text[l..r].iter().rev()) {
                longest[l + r - 1].chmax(r - l);
            }
        }
        assert_eq!(palindrome_lengths(&text), longest);
        let (hashes, a, b) = (RollingHash::new(&text), range(rng, n), range(rng, n));
        assert_eq!(
            hashes.hash(a.clone()) == hashes.hash(b.clone()),
            text[a.clone()] == text[b.clone()]
        );
        let joined = RollingHash::new(&[&text[a.clone()], &text[b.clone()]].concat());
        assert_eq!(hashes.hash(a) + hashes.hash(b), joined.hash(..));
    });
}

#[test]
fn aho_corasick_matches_searching_for_each_pattern() {
    for_seeds(500, |rng| {
        let patterns = Vec::from_iter((0..rng.below(7)).map(|_| text(rng, 4)));
        let (automaton, text) = (AhoCorasick::new(&patterns), text(rng, 30));
        let counts = patterns.iter().map(|pattern| occurrences(&text, pattern).len());
        assert_eq!(automaton.count(&text), Vec::from_iter(counts));
        let mut state = 0;
        for (index, &byte) in text.iter().enumerate() {
            state = automaton.step(state, byte);
            let mut ending = Vec::from_iter(
                (0..patterns.len()).filter(|&i| text[..=index].ends_with(&patterns[i])),
            );
            ending.sort_by_key(|&i| std::cmp::Reverse(patterns[i].len()));
            assert_eq!(Vec::from_iter(automaton.matches(state)), ending);
        }
    });
}
