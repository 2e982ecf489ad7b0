//! Accepts any assignment that satisfies every clause.

use algo::{checker::*, prelude::*};

fn main() {
    check(|input, output, answer| {
        input! { from input, _header: (String, String), n: usize, clauses: [(isize, isize, u8)] }
        input! { from answer, _s: String, verdict: String }
        output.expect("s");
        output.expect(&verdict);
        if verdict == "UNSATISFIABLE" {
            return;
        }
        output.expect("v");
        input! { from output, literals: [isize; n] }
        output.expect("0");
        for (variable, &literal) in (1..).zip(&literals) {
            ensure!(literal.unsigned_abs() == variable, "literal {variable} is {literal}");
        }
        let holds = |literal: isize| literals[literal.unsigned_abs() - 1] == literal;
        for (a, b, _) in clauses {
            ensure!(holds(a) || holds(b), "the clause {a} {b} fails");
        }
    })
}
