//! Rust editions, and what moving code between them takes.

use std::{fmt, ops::Range, path::PathBuf, str::FromStr};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Edition {
    #[serde(rename = "2015")]
    E2015 = 2015,
    #[serde(rename = "2018")]
    E2018 = 2018,
    #[serde(rename = "2021")]
    E2021 = 2021,
    #[serde(rename = "2024")]
    E2024 = 2024,
}

/// What rustc's migration lints say about one crate.
///
/// The bundler itself mends what is plain from the tokens: new keywords, 2015 paths, `...` patterns, macro fragments
/// and the `unsafe` that extern blocks and attributes came to need.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Migration {
    pub patches: Vec<Patch>,
    pub hazards: Vec<Hazard>,
}

/// A fix that keeps the meaning. `bytes` count in the file as it is on disk.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patch {
    pub file: PathBuf,
    pub bytes: Range<usize>,
    pub text: String,
}

/// A change of meaning with no fix. Bundling fails if the code at `byte` is kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hazard {
    pub file: PathBuf,
    pub byte: usize,
    pub cause: String,
    pub help: String,
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", *self as u16)
    }
}

impl FromStr for Edition {
    type Err = String;

    fn from_str(year: &str) -> Result<Self, String> {
        [Self::E2015, Self::E2018, Self::E2021, Self::E2024]
            .into_iter()
            .find(|edition| edition.to_string() == year)
            .ok_or_else(|| format!("unknown edition `{year}`: use 2015, 2018, 2021 or 2024"))
    }
}
