//! The `stones` cell: cell size and budget against coverage and stones left.

use crate::{CELL_SIDES, FIELD_SIDE, expected_stones_left, scatter_stones, search_field};
use edgebook_charts::{Axis, BarSeries, Bars, Stone, StoneField};
use edgebook_panel::*;
use serde::Deserialize;

pub const KIND: CellKind = CellKind {
    name: "stones",
    summary: "Search a field for stones, with coarser or finer cells",
    template: "cell = 16\nbudget = 256",
    run,
    command: None,
    solve: None,
    secrets: &[],
};

const MAX_BUDGET: u32 = FIELD_SIDE * FIELD_SIDE;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    cell: u32,
    budget: u32,
    #[serde(default)]
    seed: u64,
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let (settings, work): (Settings, _) = (context.settings()?, context.work());
    if !CELL_SIDES.contains(&settings.cell) || settings.budget > MAX_BUDGET {
        return Err(CellError(format!(
            "`cell` is one of {CELL_SIDES:?}, and `budget` is at most {MAX_BUDGET}"
        )));
    }
    let cell =
        work.parsed("cell").filter(|cell| CELL_SIDES.contains(cell)).unwrap_or(settings.cell);
    let budget = work.parsed("budget").unwrap_or(settings.budget).min(MAX_BUDGET);
    let attempt: u64 = work.parsed("attempt").unwrap_or(1);
    let stones = scatter_stones(settings.seed);
    let search = search_field(&stones, cell, budget, attempt);
    let left = search.stones.iter().filter(|stone| !stone.found).count();
    let sides = CELL_SIDES.map(|side| side.to_string()).into();
    let budgets = Input::Slider { min: 0.0, max: f64::from(MAX_BUDGET), step: 16.0 };
    Ok(Panel::new(vec![
        Block::Toolbar(vec![
            Block::control("cell", "Side of a cell", cell.to_string(), Input::Select(sides)),
            Block::control("budget", "Budget of probes", budget.to_string(), budgets),
            Block::Button(Button::set(
                "Search again",
                Work::of("attempt", attempt.wrapping_add(1).to_string()),
            )),
        ]),
        Block::Facts(vec![
            ("Cells covered".into(), format!("{} of {}", search.probes.len(), search.cells)),
            (
                "Coverage".into(),
                super::percent(search.probes.len() as f64 / f64::from(search.cells)),
            ),
            ("Stones left".into(), format!("{left} of {}", stones.len())),
            (
                "Left on average".into(),
                format!("{:.1}", expected_stones_left(&stones, cell, budget)),
            ),
        ]),
        Block::tabs(work, "_view", &["Field", "By cell size", "By stone size"], |tab| {
            vec![Block::Figure(match tab {
                "Field" => {
                    let title = format!("A field of {FIELD_SIDE} by {FIELD_SIDE} squares");
                    StoneField {
                        title,
                        side: FIELD_SIDE,
                        cell,
                        stones: search.stones,
                        probes: search.probes,
                    }
                    .figure()
                }
                "By cell size" => by_cell_size(&stones, cell, budget),
                _ => by_stone_size(&stones, cell, budget),
            })]
        }),
    ]))
}

fn by_cell_size(stones: &[Stone], cell: u32, budget: u32) -> Figure {
    let coverage =
        |side: u32| 100.0 * (f64::from(budget * side * side) / f64::from(MAX_BUDGET)).min(1.0);
    Bars {
        title: format!("What {budget} probes achieve, by the side of a cell"),
        category_label: "Side of a cell".into(),
        categories: CELL_SIDES.map(|side| side.to_string()).into(),
        axis: Axis::percent("Share"),
        series: vec![
            BarSeries::new("Cells covered", CELL_SIDES.map(coverage)),
            BarSeries::new(
                "Stones found, on average",
                CELL_SIDES.map(|side| found(stones, side, budget)),
            ),
        ],
        highlight: CELL_SIDES.iter().position(|side| *side == cell),
        click_field: Some("cell".into()),
    }
    .figure()
}

fn by_stone_size(stones: &[Stone], cell: u32, budget: u32) -> Figure {
    let sizes = || stones.chunk_by(|a, b| a.side == b.side);
    Bars {
        title: "The chance that a stone is found, by its size in squares".into(),
        category_label: "Size in squares".into(),
        categories: sizes().map(|same| same[0].side.pow(2).to_string()).collect(),
        axis: Axis::percent("Chance"),
        series: vec![BarSeries::new("Found", sizes().map(|same| found(same, cell, budget)))],
        ..Bars::default()
    }
    .figure()
}

/// The percentage of these stones that a search finds on average.
fn found(stones: &[Stone], cell: u32, budget: u32) -> f64 {
    100.0 * (1.0 - expected_stones_left(stones, cell, budget) / stones.len() as f64)
}
