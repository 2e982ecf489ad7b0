use crate::{edges, for_seeds};
use algo::prelude::*;

type Edges = [(usize, usize, i64)];

/// The lightest walks from `source` of at most `steps` edges.
fn walks(n: usize, edges: &Edges, source: usize, steps: usize) -> Vec<Option<i64>> {
    let mut best = vec![None; n];
    best[source] = Some(0);
    for _ in 0..steps {
        let before = best.clone();
        for &(from, to, weight) in edges {
            best[to] = best[to].into_iter().chain(before[from].map(|d| d + weight)).min();
        }
    }
    best
}

fn reach(n: usize, edges: &Edges) -> Vec<Vec<bool>> {
    (0..n).map(|from| walks(n, edges, from, n).iter().map(Option::is_some).collect()).collect()
}

fn both_ways(edges: &Edges) -> Vec<(usize, usize, i64)> {
    edges.iter().flat_map(|&(a, b, weight)| [(a, b, weight), (b, a, weight)]).collect()
}

fn count_components(n: usize, edges: &Edges) -> usize {
    let reach = reach(n, &both_ways(edges));
    (0..n).filter(|&vertex| !reach[vertex][..vertex].contains(&true)).count()
}

#[test]
fn bfs_and_dijkstra_find_the_lightest_walks() {
    for_seeds(500, |rng| {
        let (n, edges) = edges(rng, 0..9);
        let (graph, sources) = (Graph::directed(n, &edges), [rng.below(n), rng.below(n)]);
        let nearest = |edges: &Edges, to: usize| {
            sources.iter().flat_map(|&s| walks(n, edges, s, n)[to]).min()
        };
        let units = Vec::from_iter(edges.iter().map(|&(a, b, _)| (a, b, 1)));
        let (weighted, plain) = (dijkstra(&graph, sources), bfs(&graph, sources));
        let weight = |step: &[usize]| {
            graph.edges_from(step[0]).filter(|e| e.0 == step[1]).map(|e| e.1).min().unwrap()
        };
        for to in 0..n {
            assert_eq!(weighted.distances()[to], nearest(&edges, to));
            assert_eq!(plain.distance(to).map(|d| d as i64), nearest(&units, to));
            assert_eq!(plain.path(to).map(|path| path.len() - 1), plain.distance(to));
            if let Some(path) = weighted.path(to) {
                assert!(sources.contains(&path[0]) && path.ends_with(&[to]));
                assert_eq!(Some(path.windows(2).map(weight).sum()), weighted.distance(to));
            }
        }
    });
}

#[test]
fn negative_weights_match_long_walks() {
    for_seeds(300, |rng| {
        let (n, edges) = edges(rng, -3..6);
        let graph = Graph::directed(n, &edges);
        let mut any_unbounded = false;
        let rows = Vec::from_iter((0..n).map(|from| walks(n, &edges, from, n)));
        for (from, short) in rows.iter().enumerate() {
            let expected = short.iter().zip(walks(n, &edges, from, 600)).map(|pair| match pair {
                (None, _) => Distance::Unreachable,
                (&Some(short), long) if Some(short) == long => Distance::Finite(short),
                _ => Distance::Unbounded,
            });
            let found = bellman_ford(&graph, from);
            assert_eq!(found, expected.collect::<Vec<_>>());
            any_unbounded |= found.contains(&Distance::Unbounded);
        }
        assert_eq!(floyd_warshall(&graph), (!any_unbounded).then_some(rows));
    });
}

#[test]
fn strong_components_and_topological_order_follow_reachability() {
    for_seeds(1000, |rng| {
        let (n, edges) = edges(rng, 0..1);
        let (graph, reach) = (Graph::directed(n, &edges), reach(n, &edges));
        let components = strong_components(&graph);
        assert!(components.iter().all(|component| !component.is_empty()));
        let labels = components.labels();
        for (a, b) in (0..n * n).map(|pair| (pair / n, pair % n)) {
            assert_eq!(labels[a] == labels[b], reach[a][b] && reach[b][a]);
            assert!(!reach[a][b] || labels[a] <= labels[b]);
        }
        match topological_order(&graph).map(|order| inverse_permutation(&order)) {
            Some(places) => assert!(edges.iter().all(|&(a, b, _)| places[a] < places[b])),
            None => assert!(edges.iter().any(|&(a, b, _)| reach[b][a])),
        }
    });
}

#[test]
fn bridges_and_articulation_points_split_when_removed() {
    for_seeds(500, |rng| {
        let (n, edges) = edges(rng, 0..1);
        let (graph, whole) = (Graph::undirected(n, &edges), count_components(n, &edges));
        assert_eq!(connected_components(&graph).len(), whole);
        let splits =
            |&i: &usize| count_components(n, &[&edges[..i], &edges[i + 1..]].concat()) > whole;
        let (cut, kept): (Vec<_>, Vec<_>) = (0..edges.len()).partition(splits);
        let ends = |&i: &usize| (edges[i].0.min(edges[i].1), edges[i].0.max(edges[i].1));
        assert_eq!(FastSet::from_iter(bridges(&graph)), cut.iter().map(ends).collect());

        let reach = reach(n, &both_ways(&Vec::from_iter(kept.iter().map(|&i| edges[i]))));
        let labels = two_edge_components(&graph).labels();
        assert!((0..n).all(|a| (0..n).all(|b| (labels[a] == labels[b]) == reach[a][b])));

        let without = |v| Vec::from_iter(edges.iter().copied().filter(|e| e.0 != v && e.1 != v));
        let points = (0..n).filter(|&vertex| count_components(n, &without(vertex)) > whole + 1);
        assert_eq!(articulation_points(&graph), points.collect::<Vec<_>>());
    });
}

#[test]
fn spanning_trees_and_colourings_match_every_subset() {
    for_seeds(100, |rng| {
        let (n, mut edges) = edges(rng, -9..9);
        edges.truncate(7);
        let whole = count_components(n, &edges);
        let pick = |mask: u32| {
            Vec::from_iter((0..edges.len()).filter(|i| (mask >> i) & 1 == 1).map(|i| edges[i]))
        };
        let spans =
            |forest: &Vec<_>| forest.len() == n - whole && count_components(n, forest) == whole;
        let forests = (0..1 << edges.len()).map(pick).filter(spans);
        let (weight, chosen) = minimum_spanning_tree(n, &edges);
        assert_eq!(Some(weight), forests.map(|forest| forest.iter().map(|e| e.2).sum()).min());
        assert!(spans(&chosen.iter().map(|&i| edges[i]).collect()));

        let proper = |color: &dyn Fn(usize) -> bool| edges.iter().all(|e| color(e.0) != color(e.1));
        match two_coloring(&Graph::undirected(n, &edges)) {
            Some(colors) => assert!(proper(&|vertex| colors[vertex])),
            None => assert!(!(0..1 << n).any(|mask| proper(&|vertex| (mask >> vertex) & 1 == 1))),
        }
    });
}

#[test]
fn two_sat_matches_every_assignment() {
    for_seeds(1000, |rng| {
        let (n, clauses) = edges(rng, 0..4);
        let mut formula = TwoSat::new(n);
        clauses
            .iter()
            .for_each(|&(i, j, signs)| formula.add_clause(i, signs < 2, j, signs % 2 == 0));
        let holds = |x: &dyn Fn(usize) -> bool| {
            clauses.iter().all(|&(i, j, signs)| x(i) == (signs < 2) || x(j) == (signs % 2 == 0))
        };
        match formula.solve() {
            Some(values) => assert!(holds(&|i| values[i])),
            None => assert!(!(0..1 << n).any(|mask| holds(&|i| (mask >> i) & 1 == 1))),
        }
    });
}

#[test]
fn grid_and_state_searches_match_the_explicit_graph() {
    for_seeds(100, |rng| {
        let (h, w) = (rng.range(1..6usize), rng.range(1..6usize));
        let grid = Vec::from_iter((0..h).map(|_| Vec::from_iter((0..w).map(|_| rng.chance(0.7)))));
        let cells = Vec::from_iter((0..h * w).map(|i| (i / w, i % w)));
        let gap =
            |a: usize, b: usize| (cells[a].0.abs_diff(cells[b].0), cells[a].1.abs_diff(cells[b].1));
        let steps = (0..h * w).flat_map(|a| (0..h * w).map(move |b| (a, b, 1)));
        let steps = steps.filter(|&(a, b, _)| gap(a, b).0 + gap(a, b).1 == 1 && grid[b / w][b % w]);
        let expected = walks(h * w, &Vec::from_iter(steps), 0, h * w);
        let moves = |&cell: &(usize, usize)| neighbors4(cell, (h, w)).filter(|&(r, c)| grid[r][c]);
        let (by_grid, by_state) =
            (grid_distances(&grid, [(0, 0)], |&open| open), distances((0, 0), moves));
        for (index, &(r, c)) in cells.iter().enumerate() {
            let found = [
                by_grid[r][c],
                by_state.get(&(r, c)).copied(),
                fewest_moves((0, 0), moves, |&at| at == (r, c)),
            ];
            assert_eq!(found, [expected[index].map(|steps| steps as usize); 3]);
            let around =
                (0..h * w).filter(|&other| gap(index, other).0.max(gap(index, other).1) == 1);
            assert!(neighbors8((r, c), (h, w)).eq(around.map(|other| cells[other])));
            assert_eq!([rotated(&grid)[c][h - 1 - r], transposed(&grid)[c][r]], [grid[r][c]; 2]);
        }
    });
}

#[test]
fn a_long_path_needs_no_stack() {
    let search = || {
        let n = 100_000;
        let edges = Vec::from_iter((1..n).map(|vertex| (vertex - 1, vertex)));
        assert_eq!(strong_components(&Graph::directed(n, &edges)).len(), n);
        assert_eq!(bridges(&Graph::undirected(n, &edges)).len(), n - 1);
        assert_eq!(Tree::new(n, &edges, 0).depth(n - 1), n - 1);
        let mut network = MaxFlow::new(n);
        edges.iter().for_each(|&(from, to)| _ = network.add_edge(from, to, 7));
        assert_eq!(network.flow(0, n - 1), 7);
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(search).unwrap().join().unwrap();
}
