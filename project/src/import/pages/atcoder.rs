//! AtCoder's page of one task, or of a whole contest for printing.

use scraper::{Element, ElementRef};

use super::{
    html::{all, first, own_words, trimmed_block, words},
    prose,
};
use crate::import::{
    address::Address,
    naming::{contest_word, pattern, word},
    task::{Origin, Task},
};

const STATEMENT: &str = "#task-statement:not(#task-statement *)";

pub fn read(page: ElementRef, url: Option<&str>) -> Vec<Task> {
    let statements = all(page, STATEMENT);
    let url = url.map(str::to_owned).or_else(|| linked_url(page));
    statements.iter().map(|statement| task(*statement, url.as_deref())).collect()
}

fn task(statement: ElementRef, url: Option<&str>) -> Task {
    let mut task = Task::new(Origin::Statement);
    let mut around = statement.ancestors().filter_map(ElementRef::wrap);
    let frame = around.find(|it| first(*it, ".h2, h2:not(#task-statement *)").is_some());
    let title = frame.and_then(|frame| first(frame, ".h2").or_else(|| first(frame, "h2")));
    let title = title.map(own_words).unwrap_or_default();
    task.set_title(&title);
    task.set_url(url.unwrap_or_default());
    task.set("site", "atcoder");
    if url.and_then(Address::parse).is_none_or(|it| it.known_name().is_none()) {
        task.name = name_in_list(url, &title);
    }
    prose::read_limits(&mut task, &words(frame.or(statement.parent_element()).unwrap_or(statement)));
    let text = words(statement);
    if prose::says_interactive(&text) {
        task.set("interactive", "true");
    }
    if let Some(objective) = objective(statement, &text) {
        task.set("objective", objective);
    }
    prose::read_rules(&mut task, &text);
    // A page in two languages has each sample twice.
    let languages = [".lang-ja", ".lang-en"].map(|language| first(statement, language));
    let mut found = languages.into_iter().flatten().chain([statement]).map(samples);
    task.add_samples(found.find(|samples| !samples.is_empty()).unwrap_or_default());
    task
}

/// The links to the other language and to the editorial lead to the task itself.
fn linked_url(page: ElementRef) -> Option<String> {
    let form = pattern(r"(/contests/[\w-]+/tasks/[\w-]+)(?:\?lang=|/editorial)");
    let links = all(page, "a[href]:not(#task-statement *)");
    let path = links.iter().find_map(|link| form.captures(link.attr("href")?))?;
    Some(format!("https://atcoder.jp{}", &path[1]))
}

/// The page for printing has one address for all tasks, so each goes by its letter.
fn name_in_list(url: Option<&str>, title: &str) -> Option<String> {
    let contest = pattern(r"/contests/([\w-]+)").captures(url?)?;
    let letter = pattern(r"^(\w{1,3}) - ").captures(title)?;
    Some(format!("{}/{}", contest_word(&contest[1]), word(&letter[1].replace("Ex", "h"))))
}

/// Of a heuristic problem, which is one that offers tools to download.
fn objective(statement: ElementRef, text: &str) -> Option<&'static str> {
    first(statement, r#"a[href*="img.atcoder.jp"][href$=".zip"]"#)?;
    let says = |form: &str| pattern(form).is_match(text);
    if !says("(?i)visualizer|ビジュアライザ") {
        None
    } else if says(r"(?i)(?:lower|smaller) the absolute score|絶対スコアは(?:小さ|低)") {
        Some("min")
    } else if says(r"(?i)(?:higher|larger) the absolute score|絶対スコアは(?:大き|高)")
        || !says("(?i)relative (?:score|eval)|相対評価")
    {
        Some("max")
    } else {
        None
    }
}

/// Each is the first `pre` after its heading, whatever wraps them.
fn samples(scope: ElementRef) -> Vec<(String, Option<String>)> {
    let input = pattern(r"(?i)^(?:入力例|サンプル入力|sample input|input example|example input)");
    let output =
        pattern(r"(?i)^(?:出力例|サンプル出力|入力例.*出力|sample output|output example|example output|output for)");
    let mut samples: Vec<(String, Option<String>)> = Vec::new();
    let mut heading = String::new();
    for element in all(scope, "h2, h3, h4, p, pre") {
        match element.value().name() {
            "pre" => {
                let heading = std::mem::take(&mut heading);
                if output.is_match(&heading) {
                    if let Some((_, answer @ None)) = samples.last_mut() {
                        *answer = Some(trimmed_block(element));
                    }
                } else if input.is_match(&heading) {
                    samples.push((trimmed_block(element), None));
                }
            }
            "p" if !labels_old_block(element) => {}
            _ => heading = words(element),
        }
    }
    samples
}

/// The oldest pages have a paragraph for a heading.
fn labels_old_block(paragraph: ElementRef) -> bool {
    let next = paragraph.next_sibling_element();
    next.is_some_and(|next| next.value().classes().any(|class| class == "literal-block"))
}
