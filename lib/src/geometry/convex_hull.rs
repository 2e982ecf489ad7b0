//! Convex hulls, by Andrew's monotone chain.

use super::{turn, Point};

/// The corners of the hull, counter-clockwise from the least point, in O(n log n). Repeats and
/// points inside a side are left out.
///
/// ```
/// # use algo::prelude::*;
/// let points = [(0, 2), (1, 1), (2, 0), (0, 0)].map(|(x, y)| Point::new(x, y));
/// assert_eq!(convex_hull(&points), [points[3], points[2], points[0]]);
/// ```
pub fn convex_hull(points: &[Point]) -> Vec<Point> {
	let mut points = points.to_vec();
	points.sort_unstable();
	points.dedup();
	if points.len() < 2 {
		return points;
	}
	let mut hull = Vec::new();
	// The lower chain, then the upper one. Each leaves its last point to the other.
	for _ in 0..2 {
		let start = hull.len();
		for &point in &points {
			while matches!(hull[start..], [.., a, b] if turn(a, b, point) <= 0) {
				hull.pop();
			}
			hull.push(point);
		}
		hull.pop();
		points.reverse();
	}
	hull
}
