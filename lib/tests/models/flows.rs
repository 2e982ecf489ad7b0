use crate::{edges, for_seeds, vector};
use algo::prelude::*;

/// What leaves each vertex, less what enters it.
fn balances(n: usize, edges: impl IntoIterator<Item = (usize, usize, i64)>) -> Vec<i64> {
    let mut balances = vec![0; n];
    for (from, to, flow) in edges {
        balances[from] += flow;
        balances[to] -= flow;
    }
    balances
}

#[test]
fn max_flow_equals_the_least_cut() {
    for_seeds(1000, |rng| {
        let (n, mut arcs) = edges(rng, 0..9);
        let n = n.max(2);
        arcs.extend((0..n).map(|_| (rng.below(n), rng.below(n), 3)));
        let mut network = MaxFlow::new(n);
        for &(from, to, capacity) in &arcs {
            let id = network.add_edge(from, to, 99);
            network.set_edge(id, capacity, 0);
        }
        let cut = |inside: &dyn Fn(usize) -> bool| {
            arcs.iter().filter(|arc| inside(arc.0) && !inside(arc.1)).map(|arc| arc.2).sum::<i64>()
        };
        let least =
            (1..1 << n).step_by(4).map(|mask| cut(&|v| (mask >> v) & 1 == 1)).min().unwrap();
        assert_eq!(network.flow_up_to(0, 1, 2), least.min(2));
        assert_eq!(network.flow(0, 1), least - least.min(2));
        let (side, edges) = (network.min_cut(0), network.edges());
        assert_eq!(cut(&|vertex| side[vertex]), least);
        assert!(edges.iter().zip(&arcs).all(|(edge, arc)| (0..=arc.2).contains(&edge.flow)));
        let found = balances(n, edges.iter().map(|edge| (edge.from, edge.to, edge.flow)));
        assert_eq!(found, balances(n, [(0, 1, least)]));
    });
}

#[test]
fn min_cost_flow_matches_every_flow() {
    for_seeds(150, |rng| {
        // Costs that differ from non-negative ones by potentials leave no negative cycle.
        let heights = vector(rng, 4..5, 0..9);
        let arcs = Vec::from_iter((0..6).map(|_| (rng.below(4), rng.below(4))));
        let costs =
            Vec::from_iter(arcs.iter().map(|&(a, b)| rng.range(0..4) + heights[a] - heights[b]));
        let mut cheapest = std::collections::BTreeMap::new();
        for code in 0..3i64.pow(6) {
            let flow = |i: usize| code / 3i64.pow(i as u32) % 3;
            let net = balances(4, (0..6).map(|i| (arcs[i].0, arcs[i].1, flow(i))));
            if net[0] >= 0 && net[2..] == [0, 0] {
                cheapest
                    .entry(net[0])
                    .or_insert(i64::MAX)
                    .chmin((0..6).map(|i| flow(i) * costs[i]).sum());
            }
        }
        let curve = Vec::from_iter(cheapest);
        let straight = |i: usize| {
            i > 0 && i + 1 < curve.len() && curve[i - 1].1 + curve[i + 1].1 == 2 * curve[i].1
        };
        let corners = Vec::from_iter((0..curve.len()).filter(|&i| !straight(i)).map(|i| curve[i]));

        let mut network = MinCostFlow::new(4);
        (0..6).for_each(|i| _ = network.add_edge(arcs[i].0, arcs[i].1, 2, costs[i]));
        assert_eq!(network.clone().slope(0, 1, i64::MAX), corners);
        let (first, rest) = (network.flow_up_to(0, 1, 1), network.flow(0, 1));
        assert_eq!(first, curve[1.min(curve.len() - 1)]);
        assert_eq!((first.0 + rest.0, first.1 + rest.1), curve[curve.len() - 1]);
        assert_eq!((0..6).map(|i| network.edge(i).flow * costs[i]).sum::<i64>(), first.1 + rest.1);
    });
}

#[test]
fn matching_is_as_large_as_the_flow() {
    for_seeds(1500, |rng| {
        let (left, right) = (rng.range(1..40), rng.range(1..40));
        let edges =
            Vec::from_iter((0..rng.below(100)).map(|_| (rng.below(left), rng.below(right))));
        let mut network = MaxFlow::new(82);
        let ends = (0..40).flat_map(|vertex| [(80, vertex), (40 + vertex, 81)]);
        ends.chain(edges.iter().map(|&(a, b)| (a, 40 + b)))
            .for_each(|(a, b)| _ = network.add_edge(a, b, 1));
        let pairs = bipartite_matching(left, right, &edges);
        assert!(pairs.iter().all(|pair| edges.contains(pair)));
        let (lefts, rights): (FastSet<_>, FastSet<_>) = pairs.iter().copied().unzip();
        assert_eq!([pairs.len(), lefts.len(), rights.len()], [network.flow(80, 81); 3]);
    });
}

#[test]
fn assignment_matches_every_permutation() {
    for_seeds(300, |rng| {
        let width = rng.below(6);
        let costs =
            Vec::from_iter((0..rng.range(0..=width)).map(|_| vector(rng, width..width + 1, -9..9)));
        let total =
            |columns: &[usize]| costs.iter().zip(columns).map(|(row, &c)| row[c]).sum::<i64>();
        let (least, columns) = assignment(&costs);
        assert_eq!(Some(least), permutations(0..width).map(|columns| total(&columns)).min());
        assert_eq!((total(&columns), FastSet::from_iter(&columns).len()), (least, costs.len()));
    });
}
