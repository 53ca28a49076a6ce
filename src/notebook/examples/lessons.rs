//! Checks the built-in course, or prints a cell's panel as text, without building the page.

use edgebook_notebook::{
    Diagnostic, LessonWork, Runner, check_lessons, load_leniently, read_folder,
};
use edgebook_panel::{Block, CellError, Command, Field, Table};
use std::path::Path;

const USAGE: &str = "\
cargo run -p edgebook-notebook --example lessons -- check [LESSON...]
cargo run -p edgebook-notebook --example lessons -- show LESSON [CELL] [OPTION...]
  --solved          start from the solutions
  --graded --exam   run in that mode
  --svg=DIR         save the figures there
  --command=NAME    send a command first
  FIELD=TEXT        set a field; rows are JSON: 'tests=[[\"1\",\"2\"]]'";

fn main() -> Result<(), CellError> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let sources = read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../exercises"))?;
    let (course, mut diagnostics) = load_leniently(&sources);
    match arguments[..] {
        ["check", ref ids @ ..] => {
            let checked = check_lessons(
                &course,
                &|lesson| ids.is_empty() || ids.contains(&&*lesson.id),
                &|_, _| {},
            );
            println!("{} cells, {} exercises", checked.cells, checked.exercises.len());
            diagnostics.extend(checked.diagnostics);
        }
        ["show", id, ref options @ ..] => {
            let lesson = course.lesson(id).ok_or(CellError(format!("`{id}` is not listed")))?;
            let mode = options
                .iter()
                .find_map(|option| serde_json::from_value(option.get(2..)?.into()).ok());
            show(Runner { lesson, files: &course.files, mode: mode.unwrap_or_default() }, options)?;
        }
        _ => println!("{USAGE}"),
    }
    println!("{}", Diagnostic::list(&diagnostics));
    std::process::exit(i32::from(!diagnostics.is_empty()))
}

fn show(runner: Runner, options: &[&str]) -> Result<(), CellError> {
    let option = |name: &str| options.iter().find_map(|option| option.strip_prefix(name));
    let only = options.first().and_then(|id| runner.lesson.cell(id));
    let mut work = option("--solved").map_or_else(LessonWork::new, |_| runner.solutions());
    for cell in runner.lesson.cells().filter(|cell| only.is_none_or(|only| only.id == cell.id)) {
        println!("===== {} ({})", cell.id, cell.kind);
        let fields = options.iter().filter(|option| !option.starts_with("--"));
        for (name, text) in fields.filter_map(|option| option.split_once('=')) {
            let field = serde_json::from_str(text).map_or_else(|_| text.into(), Field::Rows);
            work.entry(cell.id.clone()).or_default().0.insert(name.to_owned(), field);
        }
        if let Some(name) = option("--command=") {
            let command = Command { name: name.to_owned(), uploads: Vec::new() };
            let effect = runner.with_context(cell, &work, |context| {
                edgebook_notebook::command(context, &command)
            })?;
            println!("message: {:?}", effect.message);
            work.entry(cell.id.clone()).or_default().0.extend(effect.set.0);
        }
        println!("work: {}", serde_json::to_string(&work.get(&cell.id))?);
        match runner.run(cell, &work) {
            Ok(panel) => {
                print_blocks(&panel.blocks, option("--svg="))?;
                println!("score: {:?}", panel.score);
            }
            Err(error) => println!("error: {error}"),
        }
    }
    Ok(())
}

fn print_blocks(blocks: &[Block], figures: Option<&str>) -> Result<(), CellError> {
    for block in blocks {
        match block {
            Block::Heading(text) => println!("## {text}"),
            Block::Text(text) | Block::Prose(text) => println!("{}", text.trim_end()),
            Block::Note(tone, text) => println!("[{tone:?}] {text}"),
            Block::Table(table) => print_table(table),
            Block::Figure(figure) => {
                println!("figure: {} ({} bytes)", figure.title, figure.svg.len());
                print_table(&figure.data);
                if let Some(folder) = figures {
                    let name = edgebook_panel::Page::slug(&figure.title) + ".svg";
                    std::fs::write(Path::new(folder).join(name), &figure.svg)?;
                }
            }
            Block::Code(code) => {
                for (number, text) in (1..).zip(code.text.lines()) {
                    let marks = code.lines.iter().filter(|mark| mark.line == number);
                    let badges: String = marks.map(|mark| mark.badge.as_str()).collect();
                    println!("{number:>3} {badges:>6} | {text}");
                }
            }
            Block::Toolbar(blocks) => print_blocks(blocks, figures)?,
            Block::Columns(columns) => print_blocks(&columns.concat(), figures)?,
            Block::Tabs { field, labels, open, blocks } => {
                println!("tabs ({field}): {labels:?}, open: {}", labels[*open]);
                print_blocks(blocks, figures)?;
            }
            Block::Details { summary, blocks, .. } => {
                println!("details: {summary}");
                print_blocks(blocks, figures)?;
            }
            other => println!("{}", serde_json::to_string(other)?),
        }
    }
    Ok(())
}

fn print_table(table: &Table) {
    const MOST_ROWS: usize = 30;
    println!("{} ({} rows)\n  {}", table.caption, table.rows.len(), table.header.join(" | "));
    for row in table.rows.iter().take(MOST_ROWS) {
        let cells: Vec<_> = row.cells.iter().map(|(_, text)| text.as_str()).collect();
        println!("  {}", cells.join(" | "));
    }
}
