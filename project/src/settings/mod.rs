//! Settings in layers: a flag beats the problem's file, which beats the root's.

mod file;
mod keys;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use bento_compiler::{Site, SiteTable};
pub use bento_judge::stress::GenProtocol;
use bento_judge::{Limits, Protocol, Rules};
pub(crate) use file::SettingsFile;
use serde::{Deserialize, Serialize};

use crate::{Error, Problem, Project, Role, project::SETTINGS_FILE};

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub limits: Limits,
    pub rules: Rules,
    pub protocol: Protocol,
    /// The last arguments of a Kattis checker or interactor.
    pub validator_flags: Vec<String>,
    pub gen_protocol: GenProtocol,
    pub objective: Option<Objective>,
    /// What the first numbers of an input are called.
    pub parameters: Vec<String>,
    pub site: Option<Site>,
    pub debug: bool,
    /// The problem's page. It is whatever text the file holds.
    pub url: Option<String>,
    pub title: Option<String>,
    /// Whether the problem cannot be judged without an interactor.
    pub interactive: bool,
    /// [`Project::helper`] finds the programs.
    pub(crate) helpers: BTreeMap<Role, Choice>,
}

/// Which scores are better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    Max,
    Min,
}

#[derive(Clone, Debug)]
pub(crate) enum Choice {
    Off,
    Program(Given),
}

/// A value as the user wrote it.
#[derive(Clone, Debug)]
pub(crate) struct Given {
    pub key: String,
    pub text: String,
    /// The flag, or the file and line.
    pub place: String,
    /// The folder that a relative path starts from.
    pub base: PathBuf,
}

pub(crate) type Sites = BTreeMap<String, SiteTable>;

impl Given {
    fn invalid(&self, cause: impl ToString, help: Option<String>) -> Error {
        Error::Invalid { place: self.place.clone(), cause: cause.to_string(), help }
    }
}

impl Settings {
    /// The defaults with `flags` applied, for a command that needs no project. A flag is a key and its value.
    pub fn from_flags(flags: &[(&str, String)]) -> Result<Self, Error> {
        Self::layered(given_by(flags, Path::new("")), &Sites::new())
    }

    /// A later value beats an earlier one, and all must be valid.
    pub(crate) fn layered(values: impl IntoIterator<Item = Given>, sites: &Sites) -> Result<Self, Error> {
        let mut settings = Self::default();
        for given in values {
            settings.set(given, sites)?;
        }
        Ok(settings)
    }
}

impl Project {
    /// The settings of `problem`, or with none those of the root. A flag is a key and its value.
    pub fn settings(&self, problem: Option<&Problem>, flags: &[(&str, String)]) -> Result<Settings, Error> {
        let root = self.root_settings()?;
        let mut values = root.values;
        if let Some(problem) = problem {
            values.extend(self.suite_settings(problem)?);
            values.extend(SettingsFile::of_problem(self, &problem.settings_file())?.values);
        }
        values.extend(given_by(flags, &self.here));
        let mut settings = Settings::layered(values, &root.sites)?;
        settings.url = settings.url.or_else(|| problem?.url.clone());
        Ok(settings)
    }

    /// Every name that the `site` setting takes.
    pub fn site_names(&self) -> Vec<String> {
        Site::names(&self.root_settings().map(|file| file.sites).unwrap_or_default())
    }

    pub(crate) fn root_settings(&self) -> Result<SettingsFile, Error> {
        SettingsFile::of_root(self, &self.root.join(SETTINGS_FILE))
    }
}

fn given_by(flags: &[(&str, String)], base: &Path) -> Vec<Given> {
    let given = |(key, text): &(&str, String)| Given {
        key: (*key).to_owned(),
        text: text.clone(),
        place: format!("--{key}"),
        base: base.to_owned(),
    };
    flags.iter().map(given).collect()
}
