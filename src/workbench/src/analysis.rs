//! The `analysis` cell: views of a program that need no tests.

use crate::recipe::{Recipe, own_settings};
use crate::suite::open;
use crate::views::{self, Bench};
use crate::words::{listing, owned};
use edgebook_panel::*;
use serde::Deserialize;

pub const KIND: CellKind = CellKind {
    name: "analysis",
    summary: "A program's flow graph, paths, measures, anomalies and mutants",
    template: "inputs = [\"n = 0..9\"]\ncode = \"\"\"\nint sum(int n) {\n    int total = 0;\n    while (n > 0) total += n--;\n    return total;\n}\n\"\"\"\n",
    run,
    command: None,
    solve: None,
    secrets: &[],
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    views: Option<Vec<String>>,
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let settings: Settings = own_settings(context.cell)?;
    let names = settings
        .views
        .unwrap_or_else(|| owned(["flow-graph", "measures", "anomalies", "reduction", "matrix"]));
    let (shown, recipe) = (views::named(&names)?, Recipe::of(context)?);
    if context.mode == Mode::Exam {
        return Ok(Panel::new(vec![Block::Code(listing(&recipe.pasted.source))]));
    }
    let cached = match open(context, &recipe)? {
        Ok(cached) => cached,
        Err(note) => return Ok(Panel::new(vec![note])),
    };
    let (rows, criteria) = (Rows::new(), Vec::new());
    let report = cached.score(&criteria, &rows, None, context.progress)?;
    Ok(Panel::new(
        Bench {
            context,
            cached: &cached,
            subject: &cached.subject,
            rows: &rows,
            cap: None,
            criteria: &criteria,
            report: &report,
            reveals: context.mode == Mode::Practice,
        }
        .show(&shown),
    ))
}
