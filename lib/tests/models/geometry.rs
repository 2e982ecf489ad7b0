use crate::for_seeds;
use algo::prelude::*;

fn point(rng: &mut Rng) -> Point {
    Point::new(rng.range(-3..=3), rng.range(-3..=3))
}

#[test]
fn hulls_are_strictly_convex_and_obey_picks_theorem() {
    for_seeds(500, |rng| {
        let points = Vec::from_iter((0..rng.below(9)).map(|_| point(rng)));
        let hull = convex_hull(&points);
        assert_eq!(hull.first(), points.iter().min());
        assert!(hull.iter().all(|corner| points.contains(corner)));
        assert_eq!(FastSet::from_iter(&hull).len(), hull.len());
        assert!(points.iter().all(|&point| locate(point, &hull) != Location::Outside));
        let n = hull.len();
        if n > 2 {
            assert!((0..n).all(|i| turn(hull[i], hull[(i + 1) % n], hull[(i + 2) % n]) == 1));
            let share = |i: i64| match locate(Point::new(i / 9 - 4, i % 9 - 4), &hull) {
                Location::Inside => 2,
                Location::Boundary => 1,
                Location::Outside => 0,
            };
            assert_eq!(doubled_area(&hull), (0..81).map(share).sum::<i64>() - 2);
        }
    });
}

#[test]
fn a_notch_is_outside() {
    let notched = [(0, 0), (4, 0), (4, 4), (2, 1), (0, 4)].map(|(x, y)| Point::new(x, y));
    let found = [(2, 2), (1, 1), (2, 1), (-1, 4)].map(|(x, y)| locate(Point::new(x, y), &notched));
    assert_eq!(found, [Location::Outside, Location::Inside, Location::Boundary, Location::Outside]);
}

#[test]
fn segments_meet_when_their_difference_holds_the_origin() {
    for_seeds(2000, |rng| {
        let [a, b, c, d] = [(); 4].map(|()| point(rng));
        let difference = convex_hull(&[a - c, a - d, b - c, b - d]);
        let meet = locate(Point::default(), &difference) != Location::Outside;
        assert_eq!(segments_intersect((a, b), (c, d)), meet);
        assert_eq!(on_segment(c, (a, b)), (a - c).cross(b - c) == 0 && (a - c).dot(b - c) <= 0);
    });
}

#[test]
fn angles_order_as_floats_do() {
    let angle = |point: Point| match point.norm() {
        0 => -1,
        _ => {
            ((point.y as f64).atan2(point.x as f64).rem_euclid(std::f64::consts::TAU) * 1e6) as i64
        }
    };
    for_seeds(2000, |rng| {
        let (a, b) = (point(rng), point(rng));
        assert_eq!(a.cmp_angle(&(b * (1 << 59))), angle(a).cmp(&angle(b)));
    });
}
