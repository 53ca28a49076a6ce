//! The flow graph as algebra: its path expression by node reduction, and its matrix with powers.

use super::{Bench, flow_graph};
use crate::words::{grouped, owned};
use edgebook_charts::{Click, Edge, Graph};
use edgebook_engine::Error;
use edgebook_engine::flow::Reduction;
use edgebook_panel::*;

/// The blocks that are removed, in order, separated by spaces.
const REMOVED: &str = "_removed";
/// A longer expression is only in the table and the edge's tip.
const LABEL_LENGTH: usize = 14;
const MATRIX_BLOCKS: usize = 40;

pub fn reduction(bench: &Bench) -> Result<Vec<Block>, Error> {
    let (control, index) = bench.chosen_graph();
    let graph = &bench.subject.flow().graphs[index];
    let (turns_control, turns) = bench.choice(
        "_turns",
        "Count each loop up to",
        owned(["0 turns", "1 turn", "2 turns", "3 turns"]),
        1,
    );
    let typed = bench
        .work()
        .text(REMOVED)
        .unwrap_or_default()
        .split(' ')
        .filter_map(|word| word.parse().ok());
    let removed: Vec<usize> = typed.filter(|block| (1..graph.end()).contains(block)).collect();
    let mut reduction = Reduction::new(graph);
    removed.iter().for_each(|&block| reduction.remove(block, turns as u32));
    let list = |blocks: &[usize]| owned(blocks).join(" ");
    let with = |block: usize| list(&[&removed[..], &[block]].concat());
    let mut tools: Vec<Block> = control.into_iter().collect();
    tools.extend(reduction.easiest(graph).map(|block| {
        Block::Button(Button::set(format!("Remove node {block}"), Work::of(REMOVED, with(block))))
    }));
    if let Some((_, earlier)) = removed.split_last() {
        tools.extend(
            [("Back", list(earlier)), ("Start again", String::new())].map(|(label, blocks)| {
                Block::Button(Button::set(label, Work::of(REMOVED, blocks)))
            }),
        );
    }
    tools.push(turns_control);
    let left: Vec<usize> =
        (0..graph.blocks.len()).filter(|block| !removed.contains(block)).collect();
    let place = |block: usize| left.iter().position(|&own| own == block).unwrap_or(0);
    let mut nodes = flow_graph::drawing(bench.subject, graph).nodes;
    (1..graph.end()).for_each(|block| nodes[block].click = Some(Click::new(REMOVED, with(block))));
    let edge = |link: &edgebook_engine::flow::Link| {
        let label = if link.expression.chars().count() > LABEL_LENGTH {
            link.expression.chars().take(LABEL_LENGTH).chain(['…']).collect()
        } else {
            link.expression.clone()
        };
        Edge { tip: link.expression.clone(), ..Edge::new(place(link.from), place(link.to), label) }
    };
    let nodes = left.iter().map(|&block| nodes[block].clone()).collect();
    let drawing = Graph {
        title: "Click a node to remove it".into(),
        nodes,
        edges: reduction.links.iter().map(edge).collect(),
        ..Graph::default()
    };
    let row = |link: &edgebook_engine::flow::Link| {
        TableRow::plain([
            graph.block_name(link.from),
            graph.block_name(link.to),
            link.expression.clone(),
            grouped(link.paths),
        ])
    };
    let mut side = vec![Block::Table(Table::new(
        "The links that are left",
        ["From", "To", "Expression", "Paths"],
        reduction.links.iter().map(row),
    ))];
    if let ([link], 2) = (&reduction.links[..], left.len()) {
        side.insert(
            0,
            Block::Note(
                Tone::Good,
                format!("Every path through {} matches {}.", graph.name, link.expression),
            ),
        );
    }
    Ok(vec![
        Block::Toolbar(tools),
        Block::Columns(vec![vec![Block::Figure(drawing.figure())], side]),
    ])
}

pub fn matrix(bench: &Bench) -> Result<Vec<Block>, Error> {
    let (control, index) = bench.chosen_graph();
    let graph = &bench.subject.flow().graphs[index];
    let size = graph.blocks.len();
    if size > MATRIX_BLOCKS {
        return Ok(control
            .into_iter()
            .chain([Block::Text(format!(
                "The matrix is drawn for up to {MATRIX_BLOCKS} nodes, and this graph has {size}."
            ))])
            .collect());
    }
    let power = bench.work().parsed::<usize>("_power").unwrap_or(1).clamp(1, 2 * size);
    let slider = Block::control(
        "_power",
        "Power",
        power.to_string(),
        Input::Slider { min: 1.0, max: 2.0 * size as f64, step: 1.0 },
    );
    let row = |(from, counts): (usize, Vec<u64>)| {
        TableRow::plain([graph.block_name(from)].into_iter().chain(
            counts.into_iter().map(|count| if count == 0 { "·".into() } else { grouped(count) }),
        ))
    };
    let header =
        ["From".to_owned()].into_iter().chain((0..size).map(|block| graph.block_name(block)));
    let caption = format!(
        "A to the power {power}: how many paths of {} lead from a row's node to a column's",
        crate::words::counted(power, "edges")
    );
    let table =
        Table::new(caption, header, graph.matrix_power(power).into_iter().enumerate().map(row));
    let figure = Block::Figure(flow_graph::drawing(bench.subject, graph).figure());
    Ok(vec![
        Block::Toolbar(control.into_iter().chain([slider]).collect()),
        Block::Columns(vec![vec![Block::Table(table)], vec![figure]]),
    ])
}
