//! The crates of a program, as Cargo resolves them.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use crate::{Edition, Inputs};

/// An index into [`Graph::crates`].
pub type CrateId = usize;

/// The solution's own crate.
pub const SOLUTION: CrateId = 0;

/// A bin or example of a package.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Target {
    pub manifest: PathBuf,
    pub name: String,
    pub is_example: bool,
    pub source: PathBuf,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Graph {
    pub crates: Vec<Crate>,
    /// What Cargo's answer depends on.
    pub inputs: Inputs,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Crate {
    /// The name in code, such as `ac_library`.
    pub name: String,
    pub package: String,
    pub version: String,
    pub origin: Origin,
    /// The folder of the manifest.
    pub folder: PathBuf,
    pub root_file: PathBuf,
    pub edition: Edition,
    pub features: BTreeSet<String>,
    pub dependencies: Vec<Dependency>,
    pub is_proc_macro: bool,
    pub license: Option<String>,
    pub license_file: Option<PathBuf>,
    pub authors: Vec<String>,
    /// The variables that Cargo sets for rustc, such as `CARGO_PKG_NAME`.
    pub variables: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    Path,
    /// `crates.io`, or another registry's address.
    Registry(String),
    Git {
        url: String,
        commit: String,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dependency {
    /// The name in the dependent's code, after any rename.
    pub name: String,
    pub id: CrateId,
}

/// What a build script told Cargo.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct BuildOutput {
    /// As rustc's `--cfg` takes them: `has_i128`, `kind="fast"`.
    pub cfgs: Vec<String>,
    /// With `OUT_DIR`.
    pub variables: BTreeMap<String, String>,
    pub native_libraries: Vec<String>,
    pub inputs: Inputs,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {}

impl Error {
    pub fn help(&self) -> Option<String> {
        None
    }
}

impl Graph {
    /// Asks Cargo, or the cache under `cache`.
    pub fn load(_target: &Target, _cache: &Path) -> Result<Self, Error> {
        todo!()
    }

    /// Runs the build script of one crate, if it has one and no cached output holds.
    pub fn build_output(&self, _id: CrateId) -> Result<BuildOutput, Error> {
        todo!()
    }
}
