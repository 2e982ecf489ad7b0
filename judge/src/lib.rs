//! Executable and cases in, verdicts out.
