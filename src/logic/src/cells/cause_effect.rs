//! The `cause-effect` cell: write a graph, see it drawn and tabulated, and match a specification.

use super::graph_comparison::{Fault, Help, Part, compare};
use super::graph_picture::{CAUSES_FIELD, picture};
use super::textbook_layout;
use crate::{Combination, Graph, Role, Rule};
use edgebook_panel::*;
use serde::Deserialize;

pub const KIND: CellKind = CellKind {
    name: "cause-effect",
    summary: "A cause-effect graph to write, drawn and turned into a decision table",
    template: r#"graph = """
cause member: the customer has a card
cause large: the order is over 50
effect discount = member
"""
solution = """
cause member
cause large
effect discount = member or large
""""#,
    run,
    command: None,
    solve: Some(|context| context.solution(FIELD)),
    secrets: &["solution"],
};

const FIELD: &str = "graph";
const MAX_SHOWN_RULES: usize = 64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    graph: String,
    solution: Option<String>,
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let settings: Settings = context.settings()?;
    let solution = settings.solution.as_deref().map(Graph::parse).transpose();
    let solution = solution.map_err(|error| CellError(format!("`solution`, {error}")))?;
    let solution = solution.filter(|_| context.mode != Mode::Exam);
    let text = context.work().text(FIELD).unwrap_or(&settings.graph);
    let mut editor = Editor {
        field: FIELD.into(),
        label: "Graph".into(),
        text: text.into(),
        ..Editor::default()
    };
    let graph = match Graph::parse(text) {
        Ok(graph) => graph,
        Err(error) => {
            let (start, end) = (error.bytes.start, error.bytes.end);
            editor.marks.push(SpanMark {
                start,
                end,
                tone: Tone::Bad,
                tip: error.message,
                action: None,
            });
            let score = solution.map(|_| Score::new(0.0, "The graph can't be read"));
            return Ok(Panel { blocks: vec![Block::Editor(editor)], score });
        }
    };
    let mut blocks = vec![Block::Editor(editor)];
    let score = solution.map(|solution| {
        let parts = compare(&graph, &solution);
        let wrong: Vec<&Part> = parts.iter().filter(|part| part.fault.is_some()).collect();
        let (covered, feasible) = (parts.len() - wrong.len(), parts.len());
        let label = "Parts that match the specification".to_owned();
        blocks.push(Block::Meters(vec![Meter { label, covered, feasible, note: String::new() }]));
        if context.mode == Mode::Practice && !wrong.is_empty() {
            let faults = wrong.iter().flat_map(|part| &part.fault);
            blocks.push(Block::Hints(faults.map(|fault| hint(&graph, fault)).collect()));
        }
        let mut score = Score::new(
            covered as f64 / feasible as f64,
            format!("{covered} of {feasible} parts of the graph"),
        );
        score.missed = wrong.iter().map(|part| part.name.clone()).collect();
        score
    });
    blocks.push(Block::tabs(
        context.work(),
        "_view",
        &["Graph", "Decision table", "Tests"],
        |tab| match tab {
            "Graph" => drawing(&graph, context.work()),
            "Decision table" => table(&graph),
            _ => tests(&graph),
        },
    ));
    Ok(Panel { blocks, score })
}

fn drawing(graph: &Graph, work: &Work) -> Vec<Block> {
    let table = graph.blank_table();
    let chosen = work.text(CAUSES_FIELD).filter(|signs| signs.len() == table.conditions.len());
    let causes = match chosen {
        Some(signs) => signs.bytes().map(|sign| usize::from(sign != b'T')).collect(),
        None => table
            .combinations()
            .into_iter()
            .find(|case| graph.evaluate(case).is_some())
            .unwrap_or_default(),
    };
    let note = match graph.effects(&causes) {
        Some(effects) => Block::Text(format!("Effects: {effects}")),
        None => Block::Note(
            Tone::Warning,
            "The constraints rule this combination of causes out.".into(),
        ),
    };
    vec![Block::Figure(picture(graph, &causes)), note]
}

fn table(graph: &Graph) -> Vec<Block> {
    let mut table = graph.decision_table();
    let cases = table.combinations();
    let allowed = cases.iter().filter(|case| graph.evaluate(case).is_some()).count();
    let facts = [
        ("Combinations of causes", cases.len()),
        ("Allowed by the constraints", allowed),
        ("Rules", table.rules.len()),
    ];
    let effects: Vec<String> =
        graph.with_role(Role::Effect).iter().map(|node| graph.nodes[*node].name.clone()).collect();
    let cut = table.rules.len() > MAX_SHOWN_RULES;
    table.rules.truncate(MAX_SHOWN_RULES);
    let mut blocks = vec![
        Block::Facts(facts.map(|(name, count)| (name.to_owned(), count.to_string())).into()),
        Block::Table(textbook_layout(&table, &effects, |action, effect| {
            action.split(", ").any(|name| name == effect)
        })),
    ];
    blocks.extend(cut.then(|| {
        Block::Note(Tone::Muted, format!("Only the first {MAX_SHOWN_RULES} rules are shown."))
    }));
    blocks
}

/// For each rule, an allowed combination. A click shows it in the graph.
fn tests(graph: &Graph) -> Vec<Block> {
    let table = graph.decision_table();
    let test = |(case, rule): (Combination, &Rule)| TableRow {
        action: Some(show(&case)),
        ..TableRow::plain(table.cells(&Rule::single(&case, &rule.action)))
    };
    let header = table
        .conditions
        .iter()
        .map(|condition| condition.name.as_str())
        .chain(["Expected effects"]);
    vec![Block::Table(Table::new(
        "One test for each rule",
        header,
        graph.tests(&table).into_iter().map(test),
    ))]
}

fn show(case: &[usize]) -> Action {
    let signs: String = case.iter().map(|entry| ["T", "F"][*entry]).collect();
    Action::Set(Work::of(CAUSES_FIELD, signs).with("_view", "Graph"))
}

fn hint(graph: &Graph, fault: &Fault) -> Hint {
    let step = match &fault.help {
        Help::Advice(advice) => advice.clone(),
        Help::Example(case) => {
            format!("Try it when {}.", graph.blank_table().describe(&Rule::single(case, "")))
        }
    };
    let action = if let Help::Example(case) = &fault.help { Some(show(case)) } else { None };
    Hint { label: fault.summary.clone(), steps: vec![step], selected: false, action }
}
