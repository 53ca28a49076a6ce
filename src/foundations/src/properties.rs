//! An oracle made of properties. The learner picks some that accept the right program and reject
//! every faulty one.

use crate::driven::{Driven, Printed};
use crate::lists::{self, Named, Output};
use edgebook_panel::{
    Block, CellError, CellKind, Context, Input, Mode, Panel, Score, Table, TableRow, Tone, Work,
    prose,
};
use serde::Deserialize;

const FIELD: &str = "properties";

pub const KIND: CellKind = CellKind {
    name: "properties",
    summary: "Properties to choose as the oracle for a program on lists",
    template: r#"question = "Which properties must a sort have?"
file = "programs/sorts.c"
right = "ascending"
faulty = [{ name = "Makes one pass", function = "one_pass" }]
properties = [
  { name = "No number is less than the one before", function = "in_order" },
  { name = "Each number is greater than the one before", function = "rising" },
]"#,
    run,
    command: None,
    solve: Some(|context| {
        let settings: Settings = context.settings()?;
        let right = Trial::new(context, &settings)?.objections(&settings.right)?;
        let sound =
            settings.properties.iter().zip(right).filter(|(_, objection)| objection.is_none());
        Ok(Work::of(
            FIELD,
            sound.map(|(property, _)| property.name.as_str()).collect::<Vec<_>>().join("\n"),
        ))
    }),
    secrets: &[],
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    question: String,
    file: String,
    /// The function that is right.
    right: String,
    faulty: Vec<Named>,
    properties: Vec<Named>,
}

struct Trial<'a> {
    source: &'a str,
    properties: Vec<Driven>,
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let settings: Settings = context.settings()?;
    let trial = Trial::new(context, &settings)?;
    let names: Vec<_> = settings.properties.iter().map(|property| property.name.clone()).collect();
    let control = Block::control(FIELD, "The oracle checks that", "", Input::Checks(names.clone()));
    let mut blocks = vec![Block::Prose(prose(&settings.question)), control];
    if context.mode == Mode::Exam {
        return Ok(Panel::new(blocks));
    }
    let ticked: Vec<_> = context.work().text(FIELD).unwrap_or_default().lines().collect();
    let objection = |function: &str| -> Result<Option<(&String, String)>, CellError> {
        let objections = names.iter().zip(trial.objections(function)?);
        Ok(objections
            .filter(|(name, _)| ticked.contains(&name.as_str()))
            .find_map(|(name, example)| Some((name, example?))))
    };
    let row = |name: &str, tone, verdict: &str, objection: &Option<(&String, String)>| {
        let why = objection
            .as_ref()
            .map(|(property, example)| format!("{example}, which breaks “{property}”"));
        TableRow {
            cells: vec![
                (Tone::Plain, name.to_owned()),
                (tone, verdict.to_owned()),
                (Tone::Plain, why.unwrap_or_default()),
            ],
            ..TableRow::default()
        }
    };
    let false_alarm = objection(&settings.right)?;
    let (tone, verdict) =
        if false_alarm.is_some() { (Tone::Bad, "False alarm") } else { (Tone::Good, "Accepted") };
    let mut rows = vec![row("The right program", tone, verdict, &false_alarm)];
    let mut score = Score::new(0.0, "The oracle rejects the right program");
    for program in &settings.faulty {
        let found = objection(&program.function)?;
        let (tone, verdict) =
            if found.is_some() { (Tone::Good, "Caught") } else { (Tone::Warning, "Escapes") };
        rows.push(row(&program.name, tone, verdict, &found));
        score.missed.extend(found.is_none().then(|| program.name.clone()));
    }
    match false_alarm {
        Some((property, _)) => score.misconceptions.push(format!("demanded “{property}”")),
        None => {
            let (count, caught) =
                (settings.faulty.len(), settings.faulty.len() - score.missed.len());
            score.share = caught as f64 / count.max(1) as f64;
            score.summary = format!("{caught} of {count} faulty programs caught");
        }
    }
    let caption = format!("Your oracle's verdicts, on {}", lists::SURVEYED);
    blocks.push(Block::Table(Table::new(caption, ["Program", "Verdict", "Because"], rows)));
    Ok(Panel { blocks, score: Some(score) })
}

impl<'a> Trial<'a> {
    fn new(context: &Context<'a>, settings: &Settings) -> Result<Self, CellError> {
        let source = context.file(&settings.file)?;
        let properties = settings.properties.iter().map(|named| named.property(source));
        Ok(Self { source, properties: properties.collect::<Result<_, _>>()? })
    }

    /// For each property, the first run of the function that breaks it, in words.
    fn objections(&self, function: &str) -> Result<Vec<Option<String>>, CellError> {
        let named = Named { name: String::new(), function: function.to_owned() };
        let program = named.program(self.source, Output::List)?;
        let runs: Vec<_> = lists::surveyed()
            .into_iter()
            .map(|list| (program.run(&lists::as_input(&[&list])), list))
            .collect();
        let objection = |property: &Driven| {
            let holds = |list: &[i64], output: &Printed| {
                output.as_ref().is_some_and(|output| {
                    property.run(&lists::as_input(&[list, output])) == Some(vec![1])
                })
            };
            let (output, list) = runs.iter().find(|(output, list)| !holds(list, output))?;
            Some(format!("{} gives {}", lists::written(list), lists::shown(output, Output::List)))
        };
        Ok(self.properties.iter().map(objection).collect())
    }
}
