//! Settles `cfg` predicates as far as they do not depend on the site.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, Ident, Literal, TokenStream, TokenTree};

use crate::source::tokens::is_punct;

const SITE_NAMES: [&str; 9] = [
    "unix",
    "windows",
    "debug_assertions",
    "overflow_checks",
    "panic",
    "ub_checks",
    "ONLINE_JUDGE",
    "online_judge",
    "atcoder",
];

/// Set only by Cargo's other jobs and by tools.
const TOOL_NAMES: [&str; 9] =
    ["test", "doc", "doctest", "docsrs", "miri", "clippy", "rustfmt", "proc_macro", "fuzzing"];

#[derive(Clone, Default)]
pub struct Config {
    /// As `--cfg` takes them: `has_i128`, `feature="std"`.
    pub set: BTreeSet<String>,
    /// Whether an unknown name may be one that the user's own site profile sets.
    pub has_own_names: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Truth {
    Known(bool),
    /// What is left of the predicate.
    Open(String),
}

impl Config {
    pub fn evaluate(&self, predicate: &TokenStream) -> Truth {
        self.combine(predicate, true)
    }

    /// `all` of a list has the identity `true`, and `any` has `false`.
    fn combine(&self, list: &TokenStream, identity: bool) -> Truth {
        let trees = flatten(list);
        let mut open = Vec::new();
        for predicate in trees.split(|tree| is_punct(Some(tree), ',')).filter(|predicate| !predicate.is_empty()) {
            match self.predicate(predicate) {
                Truth::Known(value) if value == identity => {}
                Truth::Known(value) => return Truth::Known(value),
                Truth::Open(text) => open.push(text),
            }
        }
        match open.len() {
            0 => Truth::Known(identity),
            1 => Truth::Open(open.concat()),
            _ => Truth::Open(format!("{}({})", if identity { "all" } else { "any" }, open.join(","))),
        }
    }

    fn predicate(&self, trees: &[TokenTree]) -> Truth {
        match trees {
            [TokenTree::Ident(name), TokenTree::Group(list)] if name == "all" || name == "any" => {
                self.combine(&list.stream(), name == "all")
            }
            [TokenTree::Ident(name), TokenTree::Group(list)] if name == "not" => match self.evaluate(&list.stream()) {
                Truth::Known(value) => Truth::Known(!value),
                Truth::Open(text) => Truth::Open(format!("not({text})")),
            },
            [TokenTree::Ident(name)] if name == "true" || name == "false" => Truth::Known(name == "true"),
            [TokenTree::Ident(name)] => self.option(name, None),
            [TokenTree::Ident(name), _, TokenTree::Literal(value)] => self.option(name, Some(value)),
            _ => Truth::Open(trees.iter().cloned().collect::<TokenStream>().to_string()),
        }
    }

    fn option(&self, name: &Ident, value: Option<&Literal>) -> Truth {
        let Some(spelling) = spelled_option(name, value) else {
            return Truth::Known(false);
        };
        let name = &*name.to_string();
        let is_own = self.has_own_names && name != "feature" && !TOOL_NAMES.contains(&name);
        if self.set.contains(&spelling) {
            Truth::Known(true)
        } else if is_own || name.starts_with("target_") || SITE_NAMES.contains(&name) {
            Truth::Open(spelling)
        } else {
            Truth::Known(false)
        }
    }
}

impl Truth {
    /// As a predicate that every version of rustc reads.
    pub fn spelling(&self) -> &str {
        match self {
            Self::Known(true) => "all()",
            Self::Known(false) => "any()",
            Self::Open(text) => text,
        }
    }
}

/// As in [`Config::set`]; `None` if the value is no string.
pub fn spelled_option(name: &Ident, value: Option<&Literal>) -> Option<String> {
    match value.cloned().map(syn::Lit::new) {
        None => Some(name.to_string()),
        Some(syn::Lit::Str(value)) => Some(format!("{name}={:?}", value.value())),
        Some(_) => None,
    }
}

/// Opens the invisible groups that macro fragments leave.
pub fn flatten(tokens: &TokenStream) -> Vec<TokenTree> {
    let open = |tree| match tree {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => flatten(&group.stream()),
        tree => vec![tree],
    };
    tokens.clone().into_iter().flat_map(open).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_depends_on_the_site_stays_open() {
        let config = Config { set: ["feature=\"on\"".to_owned(), "has_i128".to_owned()].into(), has_own_names: false };
        for (predicate, expected) in [
            ("feature = \"on\"", "all()"),
            ("feature = r\"on\"", "all()"),
            ("any(test, feature = \"off\", unheard_of)", "any()"),
            ("all(has_i128, not(unix),)", "not(unix)"),
            ("any(windows, target_os = \"linux\", test)", "any(windows,target_os=\"linux\")"),
            ("all(unix, test)", "any()"),
        ] {
            assert_eq!(config.evaluate(&predicate.parse().unwrap()).spelling(), expected, "{predicate}");
        }
    }
}
