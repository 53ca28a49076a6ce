//! The `grammar` cell: write a grammar, try strings on it, and match a described language.

use super::explanation;
use crate::{Grammar, MAX_LENGTH, Plan, Symbol, Test};
use edgebook_meaning::counted;
use edgebook_panel::*;
use serde::Deserialize;

pub const KIND: CellKind = CellKind {
    name: "grammar",
    summary: "A BNF grammar to write, with derivations and generated strings",
    template: r#"grammar = '<number> ::= "0".."9"'
solution = '<number> ::= ["-"] "0".."9"+'
try = "-12""#,
    run,
    command: None,
    solve: Some(|context| context.solution(FIELD)),
    secrets: &["solution"],
};

const FIELD: &str = "grammar";
/// Strings drawn from each grammar, to tell the two apart. No method can do that for certain.
const SAMPLES: usize = 400;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    grammar: String,
    solution: Option<String>,
    #[serde(default, rename = "try")]
    tried: String,
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let (settings, work): (Settings, _) = (context.settings()?, context.work());
    let solution = settings.solution.as_deref().map(Grammar::parse).transpose();
    let solution = solution.map_err(|error| CellError(format!("`solution`, {error}")))?;
    let solution = solution.filter(|_| context.mode != Mode::Exam);
    let source = work.text(FIELD).unwrap_or(&settings.grammar);
    let mut editor = Editor {
        field: FIELD.into(),
        label: "Grammar".into(),
        text: source.into(),
        ..Editor::default()
    };
    let mark = |bytes: &std::ops::Range<usize>, tone, tip| SpanMark {
        start: bytes.start,
        end: bytes.end,
        tone,
        tip,
        action: None,
    };
    let plan = match Grammar::parse(source) {
        Ok(grammar) => Plan::new(grammar),
        Err(error) => {
            editor.marks.push(mark(&error.bytes, Tone::Bad, error.message));
            let score = solution.map(|_| Score::new(0.0, "The grammar can't be read"));
            return Ok(Panel { blocks: vec![Block::Editor(editor)], score });
        }
    };
    let grammar = &plan.grammar;
    for (rule, finding) in grammar.useless_rules() {
        editor.marks.push(mark(&grammar.rules[rule].place, Tone::Warning, finding));
    }
    for rule in grammar.left_recursive_rules().into_iter().map(|rule| &grammar.rules[rule]) {
        let tip = format!(
            "{} is left-recursive: fine here, but a recursive-descent parser would loop",
            rule.name
        );
        editor.marks.push(mark(&rule.place, Tone::Muted, tip));
    }
    for production in &grammar.productions {
        if let Some(tip) = production.symbols.iter().find_map(mistaken_range) {
            editor.marks.push(mark(&production.place, Tone::Warning, tip));
        }
    }
    let mut blocks = vec![Block::Editor(editor)];
    let score =
        solution.map(|solution| compare(&plan, &Plan::new(solution), context.mode, &mut blocks));
    let tabs = if context.mode == Mode::Practice {
        &["Try a string", "Generated tests"][..]
    } else {
        &["Try a string"]
    };
    blocks.push(Block::tabs(work, "_view", tabs, |tab| match tab {
        "Try a string" => {
            let text = work.text("try").unwrap_or(&settings.tried);
            let too_long = || {
                Block::Note(
                    Tone::Bad,
                    format!("A string may have at most {MAX_LENGTH} characters."),
                )
            };
            let result = plan
                .judge(text)
                .map_or_else(too_long, |verdict| explanation(grammar, text, &verdict));
            vec![Block::control("try", "String", text, Input::Line), result]
        }
        _ => vec![Block::Table(generated(&plan))],
    }));
    Ok(Panel { blocks, score })
}

/// Advice on text such as `0..9`, which was most likely meant as a range.
fn mistaken_range(symbol: &Symbol) -> Option<String> {
    let Symbol::Text(text) = symbol else { return None };
    let [low, '.', '.', high] = text.chars().collect::<Vec<_>>()[..] else { return None };
    Some(format!("{text} is four characters of text; for a range, write \"{low}\"..\"{high}\""))
}

fn generated(plan: &Plan) -> Table {
    let row = |text: String| {
        let verdict = plan.judge(&text)?;
        let reason = match verdict.valid {
            true => format!("uses {}", counted(verdict.meets.len(), "productions")),
            false => plan.obligations[*verdict.meets.first()?].label.clone(),
        };
        Some(TableRow::plain([Test::cell(&text), Test::word(verdict.valid).into(), reason]))
    };
    let texts = [true, false].into_iter().flat_map(|valid| plan.generate(valid));
    Table::new(
        "Every production used, and every rule broken",
        ["String", "Expected", "Why"],
        texts.filter_map(row),
    )
}

/// Half of the marks are for accepting enough, and half for then accepting no more.
fn compare(mine: &Plan, wanted: &Plan, mode: Mode, blocks: &mut Vec<Block>) -> Score {
    let mut samples = [mine.samples(SAMPLES), wanted.samples(SAMPLES)].concat();
    samples.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    samples.dedup();
    let verdicts: Vec<_> = samples
        .iter()
        .map(|text| (text, mine.grammar.accepts(text), wanted.grammar.accepts(text)))
        .collect();
    let differing = |valid: bool| {
        verdicts.iter().find(|found| found.2 == valid && found.1 != valid).map(|found| found.0)
    };
    let (score, example) = match (differing(true), differing(false)) {
        (Some(text), _) => (Score::new(0.0, "The grammar rejects valid strings"), Some(text)),
        (_, Some(text)) => (Score::new(0.5, "The grammar accepts invalid strings"), Some(text)),
        _ => (
            Score::new(1.0, format!("Right on all {} tried", counted(samples.len(), "strings"))),
            None,
        ),
    };
    blocks.push(Block::Note(
        if example.is_some() { Tone::Warning } else { Tone::Good },
        score.summary.clone(),
    ));
    if let Some(text) = example.filter(|_| mode == Mode::Practice) {
        let steps =
            vec![format!("Its length is {}.", text.chars().count()), format!("It is {text:?}.")];
        blocks.push(Block::Hints(vec![Hint {
            label: "A string that it gets wrong".into(),
            steps,
            ..Hint::default()
        }]));
    }
    Score { missed: example.map(|_| score.summary.clone()).into_iter().collect(), ..score }
}
