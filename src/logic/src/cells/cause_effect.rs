//! The `cause-effect` cell: write a graph, see it drawn and tabulated, and match a specification.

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
    solve: Some(|context| {
        let solution = context.settings::<Settings>()?.solution;
        Ok(Work::of(
            FIELD,
            solution.ok_or(CellError("give a `solution`, or set `marks = 0`".into()))?,
        ))
    }),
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

/// One thing that the graph has to get right, and what is wrong with it.
struct Finding {
    subject: String,
    fault: Option<String>,
    example: Option<Combination>,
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
        let findings = compare(&graph, &solution);
        let wrong: Vec<&Finding> =
            findings.iter().filter(|finding| finding.fault.is_some()).collect();
        let (covered, feasible) = (findings.len() - wrong.len(), findings.len());
        let label = "Parts that match the specification".to_owned();
        blocks.push(Block::Meters(vec![Meter { label, covered, feasible, note: String::new() }]));
        if context.mode == Mode::Practice && !wrong.is_empty() {
            blocks.push(Block::Hints(wrong.iter().map(|finding| hint(&graph, finding)).collect()));
        }
        let mut score = Score::new(
            covered as f64 / feasible as f64,
            format!("{covered} of {feasible} parts of the graph"),
        );
        score.missed = wrong.iter().map(|finding| finding.subject.clone()).collect();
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

fn hint(graph: &Graph, finding: &Finding) -> Hint {
    let example = finding.example.as_ref();
    let described = example.map(|case| {
        format!("Try it when {}.", graph.blank_table().describe(&Rule::single(case, "")))
    });
    let steps = finding.fault.iter().cloned().chain(described).collect();
    Hint {
        label: finding.subject.clone(),
        steps,
        selected: false,
        action: example.map(|case| show(case)),
    }
}

/// Compares by meaning: the constraints, then each effect on every combination that can occur.
fn compare(graph: &Graph, solution: &Graph) -> Vec<Finding> {
    let names = |graph: &Graph, role| -> Vec<String> {
        graph.with_role(role).iter().map(|node| graph.nodes[*node].name.to_lowercase()).collect()
    };
    let (mine, wanted) = (names(graph, Role::Cause), names(solution, Role::Cause));
    let order: Option<Vec<usize>> =
        wanted.iter().map(|name| mine.iter().position(|own| own == name)).collect();
    let Some(order) = order.filter(|_| mine.len() == wanted.len()) else {
        let fault = Some(format!("The causes should be exactly {}.", wanted.join(", ")));
        return vec![Finding { subject: "The causes".into(), fault, example: None }];
    };
    let cases = graph.blank_table().combinations();
    let specified = |case: &Combination| {
        solution.evaluate(&order.iter().map(|own| case[*own]).collect::<Vec<_>>())
    };
    let outcomes: Vec<_> =
        cases.iter().map(|case| (case, graph.evaluate(case), specified(case))).collect();
    let mut findings = Vec::new();
    let differing = outcomes.iter().find(|(_, mine, wanted)| mine.is_some() != wanted.is_some());
    if differing.is_some() || outcomes.iter().any(|(_, _, wanted)| wanted.is_none()) {
        let fault = differing.map(|(_, mine, _)| match mine {
            Some(_) => "The graph allows a combination of causes that can't occur.".into(),
            None => "The graph rules out a combination of causes that can occur.".into(),
        });
        findings.push(Finding {
            subject: "The constraints".into(),
            fault,
            example: differing.map(|found| found.0.clone()),
        });
    }
    for effect in solution.with_role(Role::Effect) {
        let name = &solution.nodes[effect].name;
        let mut finding =
            Finding { subject: format!("The effect {name}"), fault: None, example: None };
        match graph.find(name).filter(|own| graph.nodes[*own].role == Role::Effect) {
            None => finding.fault = Some(format!("There is no effect called {name} yet.")),
            Some(own) => {
                let mut possible = outcomes.iter().filter_map(|(case, mine, wanted)| {
                    Some((case, mine, wanted.as_ref()?[effect]))
                });
                let found = possible.find(|(_, mine, wanted)| {
                    mine.as_ref().is_some_and(|mine| mine[own]) != *wanted
                });
                if let Some((case, _, wanted)) = found {
                    let fault = if wanted {
                        "It doesn't occur when it should."
                    } else {
                        "It occurs when it shouldn't."
                    };
                    (finding.fault, finding.example) = (Some(fault.into()), Some((*case).clone()));
                }
            }
        }
        findings.push(finding);
    }
    if findings.is_empty() {
        findings.push(Finding { subject: "The causes".into(), fault: None, example: None });
    }
    findings
}
