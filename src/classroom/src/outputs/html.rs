//! A report's blocks as a page that stands alone and runs no script.

use edgebook_panel::{Block, Table};
use html_escape::encode_text;

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 1rem/1.5 system-ui, sans-serif; color: #1c2128; max-width: 44rem; margin: 2rem auto; padding: 0 1rem }
h2 { font-size: 1.15rem; margin: 2rem 0 .5rem }
p, dd, td { white-space: pre-wrap; overflow-wrap: anywhere }
.note { border-left: 3px solid #8c959f; padding-left: .75rem }
dl { display: flex; flex-wrap: wrap; gap: .5rem 2rem }
dt { color: #57606a; font-size: .875rem }
dd { margin: 0; font-weight: 600 }
table { border-collapse: collapse; margin: 1rem 0 }
caption { text-align: left; font-weight: 600 }
th, td { text-align: left; vertical-align: top; padding: .2rem 1rem .2rem 0; border-bottom: 1px solid #d0d7de }
svg { display: block; width: 100%; max-width: 36rem; height: auto; margin-top: 2rem }
</style>
"#;

pub fn document(title: &str, blocks: &[Block]) -> String {
    let title = encode_text(title);
    format!(
        "{HEAD}<title>{title}</title>\n<main>\n<h1>{title}</h1>\n{}</main>\n</html>\n",
        body(blocks)
    )
}

/// Reports hold no controls, so those are left out.
fn body(blocks: &[Block]) -> String {
    let html = |block: &Block| match block {
        Block::Heading(text) => element("h2", text),
        Block::Text(text) => element("p", text),
        Block::Note(_, text) => format!("<p class=\"note\">{}</p>", encode_text(text)),
        Block::Facts(facts) => {
            let fact = |(name, value): &(String, String)| {
                format!("<div>{}{}</div>", element("dt", name), element("dd", value))
            };
            format!("<dl>{}</dl>", facts.iter().map(fact).collect::<String>())
        }
        Block::Table(data) => table(data),
        Block::Figure(figure) => {
            format!("{}{}", figure.svg, details("As a table", &table(&figure.data)))
        }
        Block::Details { summary, blocks, .. } => details(summary, &body(blocks)),
        _ => String::new(),
    };
    blocks.iter().map(|block| html(block) + "\n").collect()
}

fn table(table: &Table) -> String {
    let header: String = table.header.iter().map(|text| element("th", text)).collect();
    let rows = table.rows.iter().map(|row| {
        format!(
            "<tr>{}</tr>\n",
            row.cells.iter().map(|(_, text)| element("td", text)).collect::<String>()
        )
    });
    format!(
        "<table>{}<tr>{header}</tr>\n{}</table>",
        element("caption", &table.caption),
        rows.collect::<String>()
    )
}

fn details(summary: &str, html: &str) -> String {
    format!("<details>{}{html}</details>", element("summary", summary))
}

fn element(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>", encode_text(text))
}
