//! Simple polygons, given by their corners in order. Both functions take O(n).
//!
//! ```
//! # use algo::prelude::*;
//! let triangle = [(0, 0), (3, 0), (0, 3)].map(|(x, y)| Point::new(x, y));
//! assert_eq!(doubled_area(&triangle), 9);
//! assert_eq!(locate(Point::new(1, 2), &triangle), Location::Boundary);
//! ```

use super::{on_segment, turn, Point};

/// Where a point is, as seen from a polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
	Inside,
	Boundary,
	Outside,
}

/// Twice the area, negative if the corners run clockwise.
pub fn doubled_area(polygon: &[Point]) -> i64 {
	sides(polygon).fold(0, |area, (a, b)| area.wrapping_add(a.cross(b)))
}

/// Where `point` is.
pub fn locate(point: Point, polygon: &[Point]) -> Location {
	let mut inside = false;
	for (a, b) in sides(polygon) {
		if on_segment(point, (a, b)) {
			return Location::Boundary;
		}
		let (low, high) = if a.y < b.y { (a, b) } else { (b, a) };
		inside ^= (low.y..high.y).contains(&point.y) && turn(low, high, point) > 0;
	}
	if inside {
		Location::Inside
	} else {
		Location::Outside
	}
}

fn sides(polygon: &[Point]) -> impl Iterator<Item = (Point, Point)> + '_ {
	polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}
