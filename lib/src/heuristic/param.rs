use std::any::type_name;
use std::ffi::OsStr;
use std::str::FromStr;

/// The value of the environment variable `name`, or `default` where it is not set, as on a
/// contest site. `bento score --env NAME=VALUE` sets it, so tuning needs no rebuild.
///
/// Every call reads the environment: keep the value rather than ask inside a loop.
///
/// ```
/// use algo::heuristic::param;
///
/// let temperature = param("START_TEMPERATURE", 20.0);
/// assert_eq!(temperature, 20.0);
/// ```
///
/// # Panics
/// If the variable is set to something that is not a `T`.
#[track_caller]
pub fn param<T: FromStr>(name: &str, default: T) -> T {
	match std::env::var_os(name) {
		Some(value) => parse(name, &value),
		None => default,
	}
}

#[track_caller]
fn parse<T: FromStr>(name: &str, value: &OsStr) -> T {
	match value.to_str().and_then(|text| text.trim().parse().ok()) {
		Some(parsed) => parsed,
		None => panic!(
			"the parameter {name} is set to {value:?}, which is not a valid {}",
			type_name::<T>()
		),
	}
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn a_set_variable_beats_the_default() {
		let path = std::env::var("PATH").unwrap();
		assert_eq!(param("PATH", String::new()), path.trim());
		assert_eq!(param("ALGO_PARAMETER_THAT_IS_NOT_SET", 7), 7);
	}

	#[test]
	fn blanks_around_a_value_are_ignored() {
		assert_eq!(parse::<f64>("HOT", " 1e-3\r".as_ref()), 0.001);
	}

	#[test]
	#[should_panic(expected = "the parameter WIDTH is set to \"2.5\", which is not a valid usize")]
	fn a_bad_value_is_named() {
		parse::<usize>("WIDTH", "2.5".as_ref());
	}
}
