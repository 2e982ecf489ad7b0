//! The variables and constants that a format string names: `{name}`, `{:width$}`.

pub fn names(literal: &syn::LitStr) -> Vec<String> {
    let text = literal.value().replace("{{", "");
    let mut names = Vec::new();
    for (placeholder, _) in text.split('{').skip(1).filter_map(|rest| rest.split_once('}')) {
        let (argument, format) = placeholder.split_once(':').unwrap_or((placeholder, ""));
        let counts = format.split_inclusive('$').filter_map(|part| part.strip_suffix('$'));
        let counts =
            counts.filter_map(|part| part.rsplit(|symbol: char| !symbol.is_alphanumeric() && symbol != '_').next());
        names.extend(counts.map(|count| count.trim_start_matches(|symbol: char| symbol.is_ascii_digit())));
        names.push(argument.trim());
    }
    let is_name = |name: &&str| name.starts_with(|first: char| first.is_alphabetic() || first == '_');
    names.into_iter().filter(is_name).map(str::to_owned).collect()
}
