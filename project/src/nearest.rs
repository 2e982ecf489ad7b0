//! Suggestions for a mistyped word.

/// "did you mean …?", if a candidate is close enough to be what was meant.
pub fn suggestion<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> Option<String> {
    let typed = plain(word);
    let scored = candidates.into_iter().map(|candidate| (likeness(&typed, &plain(candidate.as_ref())), candidate));
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    let (_, nearest) = best.filter(|(likeness, _)| *likeness >= 0.5)?;
    Some(format!("did you mean `{}`?", nearest.as_ref()))
}

fn plain(word: &str) -> String {
    word.to_lowercase().replace(['-', '_', ' '], "")
}

fn likeness(typed: &str, candidate: &str) -> f64 {
    let by_edits = strsim::normalized_damerau_levenshtein(typed, candidate);
    let is_part = typed.len() >= 3 && candidate.contains(typed);
    if is_part { 0.6 + 0.4 * by_edits } else { by_edits }
}
