//! The `syntax-tests` cell: strings that cover a grammar, break it, and catch faulty parsers.

use super::exercise::{Criterion, Exercise, Goal};
use super::explanation;
use crate::{Plan, Report, Test};
use edgebook_panel::*;
use edgebook_tables::{Format, panel as files};

pub const KIND: CellKind = CellKind {
    name: "syntax-tests",
    summary: "Valid and invalid strings for a BNF grammar",
    template: r#"grammar = '''
<number> ::= ["-"] <digit>+
<digit> ::= "0".."9"
'''
criteria = ["productions", "broken-rules"]"#,
    run,
    command: Some(command),
    solve: Some(|context| Ok(Work::of(FIELD, rows(&Exercise::get(context)?.solution, true)))),
    secrets: &[],
};

const FIELD: &str = "tests";
const MAX_ROWS: usize = 500;

fn run(context: &Context) -> Result<Panel, CellError> {
    let (exercise, work, mode) = (Exercise::get(context)?, context.work(), context.mode);
    let (settings, plan, cap) = (&exercise.settings, &exercise.plan, exercise.cap(mode));
    let mut sheet = Sheet::new(context, FIELD, &settings.starter);
    let counted = sheet.capped(cap.unwrap_or(MAX_ROWS));
    let tests: Vec<Test> =
        counted.iter().map(|row| Test::read(sheet.cell(*row, 0), sheet.cell(*row, 1))).collect();
    let report = plan.score(&tests);
    let goals = exercise.goals(&tests, &report);

    for (index, row) in counted.iter().enumerate().filter(|_| mode != Mode::Exam) {
        sheet.notes[*row] = note(index, &report, &goals);
    }
    let columns = vec![
        Column { detail: "\"\" for the empty string".into(), weight: 2, ..Column::named("string") },
        Column {
            detail: "valid or invalid".into(),
            suggestions: vec!["valid".into(), "invalid".into()],
            ..Column::named("expected")
        },
    ];
    let label = cap.map_or("Tests".into(), |cap| format!("Tests (at most {cap})"));
    let mut blocks = vec![Block::Code(listing(&exercise, &report, mode))];
    blocks.extend(cap.map(|cap| Block::Text(format!("At most {cap} tests count."))));
    let imports = files::blocks(&Test::shape(), work, FIELD, &sheet.rows);
    let selected = sheet.selected(context).and_then(|row| counted.binary_search(&row).ok());
    let grid = sheet.grid(label, columns);
    blocks.push(Block::Grid(Grid { import_command: Some("import".into()), ..grid }));
    blocks.push(Block::Button(Button::command("Download as CSV", "download")));
    blocks.extend(imports);
    if mode == Mode::Exam {
        return Ok(Panel::new(blocks));
    }
    if mode == Mode::Practice && settings.generate {
        blocks.push(Block::Button(Button::command("Generate strings", "generate")));
    }
    let meters: Vec<Meter> =
        settings.criteria.iter().map(|criterion| meter(*criterion, &goals)).collect();
    let missed: Vec<&Goal> =
        goals.iter().filter(|goal| goal.met_by.is_none() && goal.witness.is_some()).collect();
    let scored = || meters.iter().filter(|meter| meter.feasible > 0);
    let share = scored().map(|m| m.covered as f64 / m.feasible as f64).sum::<f64>()
        / scored().count() as f64;
    let right = report.tests.iter().flatten().count() as f64 / tests.len().max(1) as f64;
    let summary: Vec<_> = scored()
        .map(|m| format!("{} of {} {}", m.covered, m.feasible, m.label.to_lowercase()))
        .collect();
    let mut score =
        Score::new(share * if mode == Mode::Graded { right } else { 1.0 }, summary.join(", "));
    score.missed = missed.iter().map(|goal| goal.label.to_owned()).collect();
    blocks.push(Block::Meters(meters));
    if mode == Mode::Practice {
        let explained = |text: &String| Some(explanation(&plan.grammar, text, &plan.judge(text)?));
        blocks.extend(selected.and_then(|index| explained(&tests[index].text)));
        blocks.extend(
            (!missed.is_empty()).then(|| {
                Block::Hints(missed.iter().map(|goal| hint(goal, &goals, plan)).collect())
            }),
        );
        blocks.extend(settings.parser.as_ref().map(|source| {
            let code = Code { language: "c".into(), text: source.clone(), ..Code::default() };
            Block::Details {
                summary: "The parser, before its faults are seeded".into(),
                open: false,
                blocks: vec![Block::Code(code)],
            }
        }));
    }
    Ok(Panel { blocks, score: Some(score) })
}

fn note(index: usize, report: &Report, goals: &[Goal]) -> RowNote {
    let gains: Vec<&str> =
        goals.iter().filter(|goal| goal.met_by == Some(index)).map(|goal| goal.label).collect();
    let (tone, text) = match &report.tests[index] {
        Err(reason) => return RowNote { tone: Tone::Bad, text: reason.clone(), column: Some(1) },
        Ok(_) if !gains.is_empty() => {
            (Tone::Good, format!("{} new: {}", gains.len(), gains.join("; ")))
        }
        Ok(verdict) if verdict.meets.is_empty() => {
            (Tone::Warning, "no single mistake explains it".into())
        }
        Ok(_) => (Tone::Muted, "adds nothing".into()),
    };
    RowNote { tone, text, column: None }
}

fn meter(criterion: Criterion, goals: &[Goal]) -> Meter {
    let own = || goals.iter().filter(|goal| goal.criterion == criterion);
    let feasible = own().filter(|goal| goal.witness.is_some() || goal.met_by.is_some()).count();
    let (label, left_out) = match criterion {
        Criterion::Productions => ("Productions", "that no string can use"),
        Criterion::BrokenRules => ("Broken rules", "that left every string tried valid"),
        Criterion::Faults => ("Faulty parsers", "that passed on every string tried"),
    };
    let note = match own().count() - feasible {
        0 => String::new(),
        count => format!("{count} {left_out}: not counted"),
    };
    Meter {
        label: label.into(),
        covered: own().filter(|goal| goal.met_by.is_some()).count(),
        feasible,
        note,
    }
}

fn hint(goal: &Goal, goals: &[Goal], plan: &Plan) -> Hint {
    let witness = goal.witness.map_or("", String::as_str);
    let kind = format!(
        "The string is {}, and its length can be {}.",
        Test::word(plan.grammar.accepts(witness)),
        witness.chars().count()
    );
    let example = format!("Try {}", Test::cell(witness));
    match goal.criterion {
        Criterion::Faults => {
            let parsers = goals.iter().filter(|other| other.criterion == Criterion::Faults);
            let number = 1 + parsers.take_while(|other| other.label != goal.label).count();
            let label = format!("Faulty parser {number} passes every test");
            Hint { label, steps: vec![goal.label.into(), kind, example], ..Hint::default() }
        }
        _ => Hint { label: goal.label.into(), steps: vec![kind, example], ..Hint::default() },
    }
}

/// The grammar, with each line's count of productions used, and a mark on those that aren't.
fn listing(exercise: &Exercise, report: &Report, mode: Mode) -> Code {
    let text = exercise.settings.grammar.trim_end();
    let mut code = Code { text: text.into(), ..Code::default() };
    if mode == Mode::Exam {
        return code;
    }
    let asked = |valid| {
        exercise.settings.criteria.contains(if valid {
            &Criterion::Productions
        } else {
            &Criterion::BrokenRules
        })
    };
    let mut counts = vec![(0, 0); text.lines().count()];
    for (owed, met_by) in exercise.plan.obligations.iter().zip(&report.met_by) {
        if asked(owed.valid) && (owed.witness.is_some() || met_by.is_some()) {
            let line = &mut counts[text[..owed.place.start].matches('\n').count()];
            *line = (line.0 + usize::from(met_by.is_some()), line.1 + 1);
            if owed.valid && met_by.is_none() {
                let (start, end, tip) =
                    (owed.place.start, owed.place.end, format!("Not used yet: {}", owed.label));
                code.spans.push(SpanMark { start, end, tone: Tone::Warning, tip, action: None });
            }
        }
    }
    for (index, (met, all)) in counts.into_iter().enumerate().filter(|(_, counts)| counts.1 > 0) {
        let tone = if met == all { Tone::Good } else { Tone::Warning };
        let (badge, tip) =
            (format!("{met}/{all}"), format!("{met} of this line's {all} goals are met"));
        code.lines.push(LineMark { line: index + 1, tone, badge, tip, action: None });
    }
    code
}

fn command(context: &Context, command: &Command) -> Result<Effect, CellError> {
    let exercise = Exercise::get(context)?;
    let sheet = Sheet::new(context, FIELD, &exercise.settings.starter);
    let all = sheet.picked(&sheet.filled());
    match command.name.as_str() {
        "import" => return files::import(context.work(), command, FIELD),
        "download" => return files::export(&Test::shape(), &all, &context.cell.id, Format::Csv),
        "generate" if context.mode == Mode::Practice && exercise.settings.generate => {}
        name => return Err(CellError(format!("`{name}` isn't available here"))),
    }
    let mut fresh = rows(&exercise.solution, false);
    fresh.retain(|row| !all.iter().any(|old| old.first() == row.first()));
    Ok(Effect { set: Work::of(FIELD, [all, fresh].concat()), ..Effect::default() })
}

fn rows(strings: &[(String, bool)], answered: bool) -> Rows {
    let expected = |valid| if answered { Test::word(valid) } else { "" }.to_owned();
    strings.iter().map(|(text, valid)| vec![Test::cell(text), expected(*valid)]).collect()
}
