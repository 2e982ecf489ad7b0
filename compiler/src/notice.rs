//! What a build has to say while it runs.

/// One line for standard error, without a prefix.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Notice {
    /// A slow step starts.
    Progress(String),
    Note(String),
    Warning(String),
}
