use super::SettingError;
use std::{fmt, str::FromStr};

/// How much of an output's white space counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Compare {
    /// None of it.
    #[default]
    Tokens,
    /// All but blanks at the ends of lines and at the end of the output.
    Lines,
    /// All of it.
    Exact,
    /// The output is shown and not compared.
    None,
}

impl Compare {
    pub const ALL: [Self; 4] = [Self::Tokens, Self::Lines, Self::Exact, Self::None];

    pub fn name(self) -> &'static str {
        match self {
            Self::Tokens => "tokens",
            Self::Lines => "lines",
            Self::Exact => "exact",
            Self::None => "none",
        }
    }
}

impl FromStr for Compare {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let found = Self::ALL.into_iter().find(|choice| choice.name().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| SettingError::new(text, "a way to compare", "`tokens`, `lines`, `exact` or `none`"))
    }
}

impl fmt::Display for Compare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How a checker or an interactor is called, and how it answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
    Cms,
    Oj,
    /// AtCoder's `tester`, which starts the solution itself. For interactors only.
    Ahc,
}

impl Protocol {
    pub const ALL: [Self; 5] = [Self::Testlib, Self::Kattis, Self::Cms, Self::Oj, Self::Ahc];

    pub fn name(self) -> &'static str {
        match self {
            Self::Testlib => "testlib",
            Self::Kattis => "kattis",
            Self::Cms => "cms",
            Self::Oj => "oj",
            Self::Ahc => "ahc",
        }
    }
}

impl FromStr for Protocol {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let found = Self::ALL.into_iter().find(|choice| choice.name().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| SettingError::new(text, "a protocol", "`testlib`, `kattis`, `cms`, `oj` or `ahc`"))
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
