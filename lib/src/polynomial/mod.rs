//! Convolutions and power series. A polynomial is a slice of coefficients, the lowest first.

mod bitwise;
mod convolution;
mod lanes;
mod ntt;
mod recurrence;
mod series;

pub use bitwise::{and_convolution, or_convolution, subset_sums, superset_sums, xor_convolution};
pub use convolution::{convolution, convolution_i64};
pub use recurrence::{find_recurrence, linear_recurrence};
pub use series::{series_exp, series_inv, series_log, series_pow};
