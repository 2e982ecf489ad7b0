//! Settles the features in `cfg`s that macros put together, at the place where each one's name is written.

use rustc_hash::FxHashMap;

use super::{Kept, edits::Edits};
use crate::{
    Error,
    expand::AssembledOption,
    source::{Extent, Sources},
};

pub fn settle(kept: Kept, edits: &mut Edits) -> Result<(), Error> {
    let (program, mut seen) = (kept.program, FxHashMap::<Extent, bool>::default());
    for call in kept.nodes() {
        for option in program[call].as_call().into_iter().flat_map(|call| &call.options) {
            let Some(name) = program.sources.extent(option.name, option.name) else {
                continue;
            };
            let earlier = seen.insert(name.clone(), option.is_set);
            if earlier == Some(option.is_set) || (earlier.is_none() && !option.is_set) {
                continue;
            }
            let (end, code) =
                replacement(&program.sources, &name, option).filter(|_| earlier.is_none()).ok_or_else(|| {
                    Error::Unsupported {
                        at: program.locate(call),
                        cause: "this macro puts together a `cfg` that no single text can stand for".into(),
                        help: "pass it the whole option, such as `feature = \"x\"`, or write the `cfg` outside it"
                            .into(),
                    }
                })?;
            edits.of(name.file).replace(name.bytes.start..end, code);
        }
    }
    Ok(())
}

/// Where the text of an option that is set ends, and a predicate that holds everywhere to take its place.
fn replacement(sources: &Sources, name: &Extent, option: &AssembledOption) -> Option<(usize, String)> {
    let Some(value) = option.value else {
        return Some((name.bytes.end, "all()".into()));
    };
    let text = &sources[name.file].text;
    let written = text[name.bytes.end..].trim_start().strip_prefix('=')?.trim_start();
    let Some(variable) = written.strip_prefix('$') else {
        let value = sources.extent(value, value).filter(|value| value.bytes.start == text.len() - written.len())?;
        return Some((value.bytes.end, "all()".into()));
    };
    let end = text.len() - variable.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_').len();
    // The variable stays, since a repetition around it needs one.
    Some((end, format!("any(all(),{}={})", &text[name.bytes.clone()], &text[text.len() - written.len()..end])))
}
