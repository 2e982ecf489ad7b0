//! Reading `bento.toml` and `problem.toml`, in whatever encoding they were saved.

use std::{fs, io, path::Path};

use bento_judge::CleanFile;
use serde::Deserialize;
use toml::{
    Spanned,
    de::{DeTable, DeValue, ValueDeserializer},
};

use super::{
    Given, Sites,
    keys::{KEYS, unknown_key},
};
use crate::{Error, Project};

/// What a file with no `format` key is in, and the only format so far.
const FORMAT: &str = "1";
const ROOT_KEYS: [&str; 2] = ["sites", "template"];

/// A missing file is an empty one.
#[derive(Default)]
pub struct SettingsFile {
    pub values: Vec<Given>,
    pub sites: Sites,
    pub template: Option<Given>,
}

impl SettingsFile {
    pub fn of_root(project: &Project, path: &Path) -> Result<Self, Error> {
        Self::read(project, path, &ROOT_KEYS)
    }

    pub fn of_problem(project: &Project, path: &Path) -> Result<Self, Error> {
        Self::read(project, path, &[])
    }

    fn read(project: &Project, path: &Path, extra_keys: &[&str]) -> Result<Self, Error> {
        let bytes = match fs::read(path) {
            Ok(bytes) => CleanFile::bytes(&bytes),
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Ok(Self::default());
            }
            Err(error) => return Err(Error::file("read", path)(error)),
        };
        // A comment in a legacy encoding does no harm.
        let source = Source {
            text: &String::from_utf8_lossy(&bytes),
            shown: project.shown(path),
            folder: path.parent().unwrap_or(path),
        };
        source.parse(extra_keys)
    }
}

struct Source<'a> {
    text: &'a str,
    shown: String,
    folder: &'a Path,
}

impl Source<'_> {
    fn parse(&self, extra_keys: &[&str]) -> Result<SettingsFile, Error> {
        let table = DeTable::parse(self.text).map_err(|error| self.syntax_error(&error))?;
        let mut entries: Vec<_> = table.into_inner().into_iter().collect();
        // A newer format explains every other fault, so it is looked at first.
        entries.sort_by_key(|(key, _)| (key.get_ref() != "format", key.span().start));
        let mut file = SettingsFile::default();
        for (key, value) in entries {
            let place = self.place(key.span().start);
            match &**key.get_ref() {
                "format" => check_format(&self.given("format", &value, place)?)?,
                "sites" if extra_keys.contains(&"sites") => {
                    let sites = Sites::deserialize(ValueDeserializer::from(value));
                    file.sites = sites.map_err(|error| self.site_error(&error))?;
                }
                key if extra_keys.contains(&key) => file.template = Some(self.given(key, &value, place)?),
                key if KEYS.contains(&key) => file.values.push(self.given(key, &value, place)?),
                key if ROOT_KEYS.contains(&key) => {
                    return Err(invalid(place, format!("`{key}` is not a problem's key"), "move it to bento.toml"));
                }
                key if value.get_ref().is_table() && !key.starts_with("site") => {
                    let help = "settings stand at the top of the file, under no heading";
                    return Err(invalid(place, format!("unknown table `{key}`"), help));
                }
                key => return Err(unknown_key(key, &place, extra_keys)),
            }
        }
        Ok(file)
    }

    fn given(&self, key: &str, value: &Spanned<DeValue>, place: String) -> Result<Given, Error> {
        let text = match value.get_ref() {
            DeValue::String(text) => text.to_string(),
            DeValue::Integer(number) => number.to_string(),
            DeValue::Float(number) => number.as_str().to_owned(),
            DeValue::Boolean(switch) => switch.to_string(),
            DeValue::Array(names) if key == "parameters" => {
                let names = names.iter().map(|name| Ok(self.given(key, name, place.clone())?.text));
                names.collect::<Result<Vec<_>, Error>>()?.join(" ")
            }
            other => {
                let help = match key {
                    "site" => "write `site = \"NAME\"`; a profile is a [sites.NAME] table".to_owned(),
                    _ => format!("write `{key} = \"VALUE\"`"),
                };
                return Err(invalid(place, format!("`{key}` takes one value, not this {}", other.type_str()), &help));
            }
        };
        Ok(Given { key: key.to_owned(), text, place, base: self.folder.to_owned() })
    }

    fn line_number(&self, byte: usize) -> usize {
        let before = &self.text.as_bytes()[..byte.min(self.text.len())];
        1 + before.iter().filter(|&&byte| byte == b'\n').count()
    }

    fn place(&self, byte: usize) -> String {
        format!("{}:{}", self.shown, self.line_number(byte))
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Error {
        let byte = error.span().map_or(0, |span| span.start);
        let line = self.text.lines().nth(self.line_number(byte) - 1).unwrap_or_default();
        invalid(self.place(byte), error.message().to_owned(), &mend(line))
    }

    fn site_error(&self, error: &toml::de::Error) -> Error {
        let place = self.place(error.span().map_or(0, |span| span.start));
        let Some(rest) = error.message().strip_prefix("unknown field ") else {
            return invalid(place, error.message().to_owned(), "the keys of [sites.NAME] are in docs/sites.md");
        };
        let mut words = rest.split('`').skip(1).step_by(2);
        let key = words.next().unwrap_or_default();
        let known: Vec<_> = words.collect();
        let help = match crate::nearest::suggestion(key, &known) {
            _ if KEYS.contains(&key) => "move this setting above the first [sites.NAME] heading".to_owned(),
            Some(suggestion) => suggestion,
            None => format!("a site's keys are {}", known.join(", ")),
        };
        invalid(place, format!("unknown key `{key}` of a site"), &help)
    }
}

fn check_format(given: &Given) -> Result<(), Error> {
    if given.text == FORMAT {
        return Ok(());
    }
    let cause = format!("this file is in format {}, and this bento reads format {FORMAT}", given.text);
    Err(given.invalid(cause, Some("update bento".to_owned())))
}

/// Advice for a line that is not TOML: most often a value without its quotes, or with typographic ones.
fn mend(line: &str) -> String {
    let general = "each line is `key = \"value\"`, and a key stands once".to_owned();
    let Some((key, value)) = line.split_once(['=', ':', '＝']) else {
        return general;
    };
    let value = value.split('#').next().unwrap_or_default();
    let value = value.trim_matches(|c: char| c.is_whitespace() || "\"'“”‘’,;".contains(c));
    let mended = format!("{} = {}", key.trim(), toml::Value::from(value));
    let is_new = mended.parse::<toml::Table>().is_ok() && line.parse::<toml::Table>().is_err();
    if is_new && !value.is_empty() && !value.starts_with(['[', '{']) { format!("write `{mended}`") } else { general }
}

fn invalid(place: String, cause: String, help: &str) -> Error {
    Error::Invalid { place, cause, help: Some(help.to_owned()) }
}
