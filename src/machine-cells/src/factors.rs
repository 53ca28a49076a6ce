//! The `state-factors` cell: count states as combinations of factors, and rule out impossible ones.

use crate::widgets::{self, facts, marked_later, note, share, table};
use edgebook_machines::factors::Factors;
use edgebook_meaning::counted;
use edgebook_panel::{
    Block, CellError, CellKind, Context, Mode, Panel, Score, TableRow, Tone, Work,
};
use serde::Deserialize;

const FACTORS: &str = "factors";
const RULES: &str = "rules";

pub const KIND: CellKind = CellKind {
    name: "state-factors",
    summary: "States as combinations of factors, with the impossible ones ruled out",
    template: r#"factors = """
door: open, shut
motor: on, off
"""
impossible = "door == open and motor == on""#,
    run,
    command: None,
    solve: Some(|context| {
        let rules = context.settings::<Settings>()?.impossible;
        let missing = "missing field `impossible`; write `marks = 0` if there is nothing to find";
        Ok(Work::of(RULES, rules.ok_or_else(|| CellError(missing.to_owned()))?))
    }),
    secrets: &["impossible"],
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    factors: String,
    #[serde(default)]
    starter: String,
    impossible: Option<String>,
    #[serde(default)]
    editable: bool,
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let (settings, work): (Settings, _) = (context.settings()?, context.work());
    let listed = work.text(FACTORS).filter(|_| settings.editable).unwrap_or(&settings.factors);
    let factors = Factors::parse(listed);
    let errors = Vec::from_iter(factors.clone().err());
    let mut left = Vec::from_iter(
        settings.editable.then(|| widgets::editor(FACTORS, "Factors", listed, &errors)),
    );
    let factors = match factors {
        Ok(factors) => factors,
        Err(_) if settings.editable => return Ok(Panel::new(vec![Block::Columns(vec![left])])),
        Err(error) => return Err(CellError(format!("in `factors`, {error}"))),
    };
    let combinations = factors.combinations();
    let rules = work.text(RULES).unwrap_or(&settings.starter);
    let ruled = factors.impossible(rules);
    let errors = Vec::from_iter(ruled.clone().err());
    // While a line is half typed, those above it still count.
    let ruled = ruled.or_else(|error| {
        let above: Vec<_> = rules.lines().take(error.line.unwrap_or(1) - 1).collect();
        factors.impossible(&above.join("\n"))
    })?;
    let struck = ruled.iter().flatten().count();
    let sizes: Vec<_> =
        factors.factors.iter().map(|(_, values)| values.len().to_string()).collect();
    left.extend([
        widgets::editor(RULES, "Impossible when (one condition to a line)", rules, &errors),
        note(Tone::Muted, "Compare with `==` and `!=`. Join with `and`, `or` and `not`."),
        facts([
            ("Combinations", format!("{} = {}", sizes.join(" × "), combinations.len())),
            ("Impossible", struck.to_string()),
            ("States left", (combinations.len() - struck).to_string()),
        ]),
    ]);
    let mut score = None;
    match settings
        .impossible
        .as_deref()
        .filter(|_| !settings.editable && context.mode != Mode::Exam)
    {
        Some(key) => {
            let key = factors
                .impossible(key)
                .map_err(|error| CellError(format!("in `impossible`, {error}")))?;
            let (feedback, marked) = judge(&combinations, &ruled, &key, context.mode);
            left.extend(feedback);
            score = Some(marked);
        }
        None => {
            left.extend((context.mode != Mode::Practice && !settings.editable).then(marked_later))
        }
    }
    let row = |(values, rule): (&Vec<&str>, &Option<usize>)| {
        let tone = if rule.is_some() { Tone::Muted } else { Tone::Plain };
        let verdict =
            rule.map_or("possible".to_owned(), |line| format!("impossible, by line {line}"));
        let cells = values.iter().map(|&value| value.to_owned()).chain([verdict]);
        TableRow { cells: cells.map(|text| (tone, text)).collect(), ..TableRow::default() }
    };
    let header = factors.factors.iter().map(|(name, _)| name.as_str()).chain(["State"]);
    let right = vec![table("Combinations", header, combinations.iter().zip(&ruled).map(row))];
    Ok(Panel { blocks: vec![Block::Columns(vec![left, right])], score })
}

/// The share of impossible states ruled out, less the share of possible ones.
fn judge(
    combinations: &[Vec<&str>],
    ruled: &[Option<usize>],
    key: &[Option<usize>],
    mode: Mode,
) -> (Option<Block>, Score) {
    let differing = |is_impossible: bool| -> Vec<String> {
        let differs =
            |&i: &usize| key[i].is_some() == is_impossible && ruled[i].is_some() != is_impossible;
        (0..key.len()).filter(differs).map(|index| combinations[index].join(", ")).collect()
    };
    let (missed, wronged, all) = (differing(true), differing(false), key.iter().flatten().count());
    let mut summary = format!("{} of {all} impossible states", all - missed.len());
    if !wronged.is_empty() {
        summary += &format!(", and {} wrongly", counted(wronged.len(), "possible ones"));
    }
    let feedback = match (wronged.first(), missed.first()) {
        (None, None) => Some(note(Tone::Good, "Exactly the impossible states are ruled out.")),
        _ if mode != Mode::Practice => None,
        (Some(state), _) => {
            Some(note(Tone::Bad, format!("You rule out ({state}), but that can happen.")))
        }
        (_, Some(state)) => Some(Block::Hints(vec![edgebook_panel::Hint {
            label: "An impossible state is left".to_owned(),
            steps: vec![format!("Can the system be in ({state})?")],
            ..Default::default()
        }])),
    };
    let earned =
        share(all - missed.len(), all) - wronged.len() as f64 / (key.len() - all).max(1) as f64;
    (feedback, Score { missed, ..Score::new(earned.max(0.0), summary) })
}
