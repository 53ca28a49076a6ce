//! The flow graph beside the source, each selecting in the other, and the paths through it.

use super::{BLOCK, Bench, obligations, source};
use crate::words::owned;
use edgebook_charts::{Click, Edge, Graph, Node, Shape};
use edgebook_engine::flow::FlowGraph;
use edgebook_engine::{Error, Subject};
use edgebook_lang::Span;
use edgebook_panel::*;
use std::collections::BTreeSet;

/// The most tests whose paths are traced to colour the graph.
const TESTS_TRACED: usize = 2_000;

pub fn view(bench: &Bench) -> Result<Vec<Block>, Error> {
    let (subject, (control, index)) = (bench.subject, bench.chosen_graph());
    let graph = &subject.flow().graphs[index];
    let taken = |point: &[i64]| {
        subject
            .flow()
            .walks(&subject.trace(point))
            .into_iter()
            .filter(|walk| walk.graph == index)
            .flat_map(|walk| walk.edges)
    };
    let covered: BTreeSet<usize> =
        bench.credited().take(TESTS_TRACED).flat_map(|point| taken(point)).collect();
    let spans = |block: usize| graph.blocks[block].iter().map(|&point| subject.span_of(point));
    let (mut blocks, mut edges) = (Vec::new(), BTreeSet::new());
    if let Some((criterion, obligation)) =
        bench.picked().filter(|(criterion, index)| !criterion.obligations[*index].spans.is_empty())
    {
        let holder = |inner: &Span| {
            (0..graph.blocks.len()).rfind(|&block| {
                spans(block).any(|span| span.start <= inner.start && inner.end <= span.end)
            })
        };
        blocks = criterion.obligations[obligation].spans.iter().filter_map(holder).collect();
        let is_lit = |edge: &edgebook_engine::flow::Edge| match criterion.name.as_str() {
            "branch" => edge.outcome == Some(criterion.obligations[obligation].index as u32),
            _ => blocks.windows(2).any(|pair| pair == [edge.from, edge.to] && pair[0] != pair[1]),
        };
        edges.extend((0..graph.edges.len()).filter(|&edge| is_lit(&graph.edges[edge])));
    } else if let Some((_, point)) = bench.selected_test() {
        edges.extend(taken(point));
        blocks
            .extend(edges.iter().flat_map(|&edge| [graph.edges[edge].from, graph.edges[edge].to]));
    }
    let mut code = source::covered(bench)?;
    // A block stays selected until another test or function is.
    let value = |block: usize| format!("{block} {index} {}", bench.selected_row());
    let clicked =
        (0..graph.blocks.len()).find(|&block| bench.work().text(BLOCK) == Some(&value(block)));
    let click = |block: usize| if clicked == Some(block) { String::new() } else { value(block) };
    if let Some(block) = clicked {
        (blocks, edges, code.spans) = (
            vec![block],
            BTreeSet::new(),
            source::underlined(spans(block).collect(), "The selected block"),
        );
    }
    for block in 1..graph.end() {
        let line = subject.span_of(graph.blocks[block][0]).line(&subject.source);
        if !code.lines.iter().any(|mark| mark.line == line) {
            code.lines.push(LineMark { line, ..LineMark::default() });
        }
        for mark in code.lines.iter_mut().filter(|mark| mark.line == line) {
            mark.badge = format!("{} [{block}]", mark.badge).trim_start().to_owned();
            mark.tip = format!("Block {block} starts here. {}", mark.tip);
            mark.action.get_or_insert(Action::Set(Work::of(BLOCK, click(block))));
        }
    }
    let tone = |lit: bool, run: bool| {
        if lit {
            Tone::Accent
        } else if run {
            Tone::Good
        } else {
            Tone::Plain
        }
    };
    let mut drawing = drawing(subject, graph);
    for (block, node) in drawing.nodes.iter_mut().enumerate() {
        node.tone = tone(
            blocks.contains(&block),
            covered
                .iter()
                .any(|&edge| [graph.edges[edge].from, graph.edges[edge].to].contains(&block)),
        );
        node.click = Some(Click::new(BLOCK, click(block)));
    }
    drawing.edges.iter_mut().enumerate().for_each(|(index, edge)| {
        edge.tone = tone(edges.contains(&index), covered.contains(&index))
    });
    drawing.legend = vec![(Tone::Accent, "selected".into())];
    if !bench.rows.is_empty() {
        drawing
            .legend
            .extend([(Tone::Good, "run by the suite".into()), (Tone::Plain, "not run".into())]);
    }
    let key = "A number in brackets marks where that block starts. Click it, or a node.";
    let mut beside = vec![Block::Code(code), Block::Text(key.into())];
    beside.extend(paths(bench, index)?);
    beside.extend(obligations::explanation(bench));
    let columns = Block::Columns(vec![beside, vec![Block::Figure(drawing.figure())]]);
    Ok(control.into_iter().chain([columns]).collect())
}

/// The paths through one function's graph, unless there are too many to list.
fn paths(bench: &Bench, graph: usize) -> Result<Option<Block>, Error> {
    let Ok(criterion) = bench.subject.usable_criterion("path") else { return Ok(None) };
    let own =
        (0..criterion.obligations.len()).filter(|&path| criterion.obligations[path].index == graph);
    let report = bench.score(&owned(["path"]))?;
    Ok(Some(Block::Details {
        summary: "Pick a path, to get an input for it".into(),
        open: false,
        blocks: vec![obligations::table(bench, &criterion, &report.criteria[0], own)],
    }))
}

/// The graph with no colours, and a label on each edge that a decision chooses.
pub fn drawing(subject: &Subject, graph: &FlowGraph) -> Graph {
    let node = |block: usize| {
        let shape = match graph.leaving(block).count() {
            _ if block == 0 || block == graph.end() => Shape::Round,
            0 | 1 => Shape::Box,
            _ => Shape::Decision,
        };
        let lines = graph.blocks[block].iter().map(|&point| subject.span_of(point)).map(|span| {
            format!("{}: {}", span.line(&subject.source), span.snippet(&subject.source))
        });
        Node { tip: owned(lines).join("\n"), ..Node::new(graph.block_name(block), shape) }
    };
    let edge = |edge: &edgebook_engine::flow::Edge| {
        let (label, tip) = edge
            .outcome
            .map(|outcome| (subject.way_mark(outcome), subject.outcome_in_words(outcome)))
            .unwrap_or_default();
        Edge { tip, ..Edge::new(edge.from, edge.to, label) }
    };
    Graph {
        title: format!("{}: V(G) = {}", graph.name, graph.cyclomatic()),
        nodes: (0..graph.blocks.len()).map(node).collect(),
        edges: graph.edges.iter().map(edge).collect(),
        ..Graph::default()
    }
}
