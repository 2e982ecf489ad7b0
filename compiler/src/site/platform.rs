//! The system that a site runs on, which need not be the one that Cargo picked the dependencies for.

use bento_bundler::PlatformCrate;
use cfg_expr::{
    Expression, Predicate,
    targets::{TargetInfo, get_builtin_target_by_triple},
};
use serde::{Deserialize, Deserializer, de};

use crate::{Notice, Site};

pub const USUAL: &str = "x86_64-unknown-linux-gnu";

impl Site {
    /// For a crate that only one of this machine and the site would link. `at` is where live code names it.
    pub(crate) fn platform_warning(&self, used: &PlatformCrate, at: &str) -> Option<Notice> {
        let dependency = &used.dependency;
        let target = get_builtin_target_by_triple(&self.platform)?;
        let answers: Vec<_> = dependency.platforms.iter().map(|platform| applies(platform, target)).collect();
        let is_linked_there = answers.contains(&Some(true));
        let is_in_doubt = !is_linked_there && answers.contains(&None);
        if is_in_doubt || is_linked_there == dependency.is_linked || self.crates.contains_key(&dependency.package) {
            return None;
        }
        let (package, platforms) = (&dependency.package, dependency.platforms.join(" or "));
        let consequence = match is_linked_there {
            true => "the bundle lacks it: declare it under plain [dependencies]",
            false => "the bundle holds it all the same: make sure that it compiles there",
        };
        Some(Notice::Warning(format!(
            "{at}: `{package}` is a dependency only for {platforms}. {} runs on {}, and {consequence}",
            self.name, self.platform
        )))
    }
}

/// Whether a manifest's `[target.PLATFORM]` holds; `None` if that depends on more than the system.
fn applies(platform: &str, target: &TargetInfo) -> Option<bool> {
    if !platform.starts_with("cfg(") {
        return Some(platform == target.triple.as_str());
    }
    Expression::parse(platform).ok()?.eval(|predicate| match predicate {
        Predicate::Target(predicate) => Some(predicate.matches(target)),
        Predicate::TargetFeature(_) | Predicate::DebugAssertions => None,
        _ => Some(false),
    })
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let name = String::deserialize(deserializer)?;
    match get_builtin_target_by_triple(&name) {
        Some(_) => Ok(Some(name)),
        None => Err(de::Error::custom(format!("a platform is one of rustc's targets, such as {USUAL}, not {name:?}"))),
    }
}
