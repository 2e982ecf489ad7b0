//! When two tokens are equal.

use crate::{Rules, Tolerance};

/// The rules for tokens, and a record of how far they were needed.
pub(super) struct TokenRules {
    pub(super) ignore_case: bool,
    tolerance: Option<Tolerance>,
    pub(super) case_differed: bool,
    /// Among the numbers that passed by the tolerance.
    pub(super) worst_error: Option<f64>,
}

impl TokenRules {
    pub(super) fn new(rules: &Rules) -> Self {
        Self { ignore_case: rules.ignore_case, tolerance: rules.tolerance, case_differed: false, worst_error: None }
    }

    #[inline]
    pub(super) fn accepts(&mut self, expected: &[u8], actual: &[u8]) -> bool {
        if expected == actual {
            return true;
        }
        if self.ignore_case && expected.eq_ignore_ascii_case(actual) {
            self.case_differed = true;
            return true;
        }
        let Some(tolerance) = self.tolerance else {
            return false;
        };
        let error = match (integer(expected), integer(actual)) {
            (Some(expected), Some(actual)) => (expected == actual).then_some(0.0),
            _ => Errors::of(expected, actual).map(|errors| errors.absolute.min(errors.relative)),
        };
        let Some(error) = error.filter(|&error| tolerance.allows(error)) else {
            return false;
        };
        self.worst_error = Some(self.worst_error.unwrap_or(0.0).max(error));
        true
    }
}

pub(super) struct Errors {
    pub(super) absolute: f64,
    /// Not finite when 0 is expected.
    pub(super) relative: f64,
}

impl Errors {
    /// `None` unless both tokens are finite numbers.
    pub(super) fn of(expected: &[u8], actual: &[u8]) -> Option<Self> {
        let (expected, actual) = (number(expected)?, number(actual)?);
        let absolute = (actual - expected).abs();
        Some(Self { absolute, relative: absolute / expected.abs() })
    }
}

pub(super) fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

/// An integer of any size, as whether it is negative and its significant digits.
pub(super) fn integer(token: &[u8]) -> Option<(bool, &[u8])> {
    let digits = token.strip_prefix(b"-").or(token.strip_prefix(b"+")).unwrap_or(token);
    if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
        return None;
    }
    let digits = &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..];
    Some((token[0] == b'-' && !digits.is_empty(), digits))
}
