//! Closed line segments, given by their ends, which may coincide. Both tests take O(1).
//!
//! ```
//! # use algo::prelude::*;
//! let [a, b, c, d] = [(0, 0), (2, 2), (1, 1), (2, 0)].map(|(x, y)| Point::new(x, y));
//! assert!(on_segment(c, (a, b)) && segments_intersect((a, b), (c, d)));
//! ```

use super::{turn, Point};

/// Whether `point` lies on the segment.
pub fn on_segment(point: Point, (a, b): (Point, Point)) -> bool {
	turn(a, b, point) == 0 && a.min(b) <= point && point <= a.max(b)
}

/// Whether the segments share a point.
pub fn segments_intersect((a, b): (Point, Point), (c, d): (Point, Point)) -> bool {
	let cross = turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
	let touches = |ends: [Point; 2], other| ends.iter().any(|&end| on_segment(end, other));
	cross || touches([a, b], (c, d)) || touches([c, d], (a, b))
}
