//! Verdicts for hard programs, checkers, interactors and case layouts.
