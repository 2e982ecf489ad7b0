//! Codeforces's page of one problem, or a contest's complete problemset.

use scraper::ElementRef;

use super::{
    html::{all, first, trimmed_block, words},
    prose,
};
use crate::import::{
    address::Address,
    naming::{pattern, word},
    task::{Origin, Task},
};

const STANDARD_STREAMS: &str = "(?i)^(?:std(?:in|out)|standard (?:in|out)put|стандартный .*|)$";

pub fn read(page: ElementRef, url: Option<&str>) -> Vec<Task> {
    let mut statements = all(page, ".problem-statement");
    statements.retain(|statement| first(*statement, ".header .title").is_some());
    let mut tasks: Vec<_> = statements.iter().map(|statement| task(*statement)).collect();
    if tasks.is_empty() {
        statements = all(page, ".problemindexholder");
        statements.retain(|holder| first(*holder, "pre").is_some());
        tasks.extend(statements.iter().map(|holder| sgu_task(*holder)));
    }
    let own = url.filter(|url| Address::parse(url).is_some_and(|it| it.known_name().is_some()));
    let own = own.filter(|_| tasks.len() == 1);
    let contest = contest_path(page, url);
    for (task, statement) in tasks.iter_mut().zip(statements) {
        task.set("site", "codeforces");
        match (own, &contest, index(statement, task)) {
            (Some(url), ..) => task.set_url(url),
            (None, Some(contest), Some(index)) => {
                task.set_url(&format!("https://codeforces.com{contest}/problem/{index}"))
            }
            (None, None, Some(index)) => task.letter = Some(word(&index)),
            _ => {}
        }
    }
    tasks
}

fn task(statement: ElementRef) -> Task {
    let mut task = Task::new(Origin::Statement);
    let field = |class: &str| first(statement, &format!(".header {class}"));
    task.set_title(&field(".title").map(words).unwrap_or_default());
    let value = |class| field(class).map(without_label).unwrap_or_default();
    let limits = format!("time limit {} memory limit {}", value(".time-limit"), value(".memory-limit"));
    prose::read_limits(&mut task, &limits);
    let files = [value(".input-file"), value(".output-file")];
    let standard = pattern(STANDARD_STREAMS);
    task.warn_of_files(files.iter().map(String::as_str).filter(|file| !standard.is_match(file)));

    let text = words(statement);
    let mut sections = all(statement, ".section-title").into_iter().map(words);
    if sections.any(|it| it == "Interaction" || it == "Протокол взаимодействия") || prose::says_interactive(&text)
    {
        task.set("interactive", "true");
    }
    prose::read_rules(&mut task, &text);
    let blocks = |class| all(statement, class).into_iter().map(trimmed_block);
    let mut answers = blocks(".output pre");
    task.add_samples(blocks(".input pre").map(|input| (input, answers.next())));
    task
}

/// The acmsguru archive has its own two layouts.
fn sgu_task(holder: ElementRef) -> Task {
    let mut task = Task::new(Origin::Statement);
    task.set_title(&first(holder, "h3, h4").map(words).unwrap_or_default());
    let text = words(holder);
    prose::read_limits(&mut task, &text);
    prose::read_rules(&mut task, &text);
    let mut blocks = all(holder, "font > pre");
    if blocks.is_empty() {
        // A table for each sample, whose first row holds the headings.
        let tables = all(holder, "table").into_iter().map(|table| all(table, "pre"));
        blocks.extend(tables.filter(|cells| cells.len() == 4).flat_map(|cells| [cells[2], cells[3]]));
    }
    task.add_samples(blocks.chunks_exact(2).map(|pair| (trimmed_block(pair[0]), Some(trimmed_block(pair[1])))));
    task
}

fn without_label(field: ElementRef) -> String {
    let label = first(field, ".property-title").map(words).unwrap_or_default();
    let text = words(field);
    text.strip_prefix(&label).unwrap_or(&text).trim().to_owned()
}

/// A page does not give its own address, but its menu and its side bar lead to the contest.
fn contest_path(page: ElementRef, url: Option<&str>) -> Option<String> {
    let form = pattern(r"(?:/group/\w+)?/(?:contest|gym)/\d+");
    let links = all(page, ".second-level-menu a, .rtable th a");
    let mut urls = url.into_iter().chain(links.iter().filter_map(|link| link.attr("href")));
    urls.find_map(|url| Some(form.find(url)?.as_str().to_owned()))
}

/// Such as `C1`.
fn index(statement: ElementRef, task: &Task) -> Option<String> {
    let mut around = [statement].into_iter().chain(statement.ancestors().filter_map(ElementRef::wrap));
    let marked = around.find_map(|element| element.attr("problemindex"));
    let index = marked.or_else(|| Some(task.get("title")?.split_once(". ")?.0))?;
    pattern(r"^[A-Z0-9]{1,3}$").is_match(index).then(|| index.to_owned())
}
