//! Debug output that a submission does not pay for.

/// Prints the line number and each `expression = value` to standard error, in debug builds only
/// (`bento test --debug`). In other builds the expressions are not evaluated.
///
/// ```
/// # use algo::prelude::*;
/// let (n, a) = (2, vec![5, 7]);
/// debug!(n, a); // line 3: n = 2, a = [5, 7]
/// ```
#[macro_export]
macro_rules! debug {
	($($value:expr),* $(,)?) => {
		if cfg!(debug_assertions) {
			let values: &[String] = &[$(format!("{} = {:?}", stringify!($value), &$value)),*];
			$crate::io::flush();
			eprintln!("line {}: {}", line!(), values.join(", "));
		}
	};
}
