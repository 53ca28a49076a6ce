//! Mutants as marks in the source, with a filtered list and all that is known of the selected one.

use super::{Bench, pick, picking, source, space};
use crate::words::{counted, diff, listing, owned, share_of_domain, size};
use edgebook_engine::techniques::MUTATION;
use edgebook_engine::{Criterion, Error, Operator, Report, Verdict};
use edgebook_panel::*;
use std::collections::BTreeMap;
use std::rc::Rc;

const ROWS_SHOWN: usize = 60;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Survivor,
    Killed(usize),
    Equivalent,
    Undecided,
}

/// The suite's own mutation criterion, or else the plain one.
pub fn criterion_name(bench: &Bench) -> String {
    bench
        .criteria
        .iter()
        .find(|name| name.contains(MUTATION))
        .map_or(MUTATION, String::as_str)
        .to_owned()
}

pub fn view(bench: &Bench) -> Result<Vec<Block>, Error> {
    let (subject, name) = (bench.subject, criterion_name(bench));
    let (criterion, report) =
        (subject.usable_criterion(&name)?, bench.score(std::slice::from_ref(&name))?);
    let findings = subject.findings(&criterion);
    let state = |index: usize| match (report.criteria[0].met_by[index], findings[index].verdict()) {
        (Some(test), _) => State::Killed(test),
        (_, Verdict::Feasible) => State::Survivor,
        (_, Verdict::Infeasible) => State::Equivalent,
        (_, Verdict::Undecided) => State::Undecided,
    };
    let states: Vec<State> = (0..findings.len()).map(state).collect();
    let (filters, listed) = filtered(bench, &criterion, &report, &states);
    let picked = bench
        .picked()
        .filter(|(own, _)| own.name == name)
        .map(|(_, index)| index)
        .or(listed.first().copied());
    let row = |&index: &usize| {
        let cells = vec![
            (Tone::Plain, criterion.obligations[index].label.clone()),
            in_words(states[index]),
            (Tone::Plain, size(&findings[index])),
        ];
        TableRow {
            cells,
            selected: picked == Some(index),
            action: Some(pick(bench, &name, index).0),
        }
    };
    let caption = if listed.len() > ROWS_SHOWN {
        format!("The first {ROWS_SHOWN} of {}", listed.len())
    } else {
        counted(listed.len(), "mutants")
    };
    let table = Table::new(
        caption,
        ["Mutant", "State", "Valid inputs that expose it"],
        listed.iter().take(ROWS_SHOWN).map(row),
    );
    let mut detail = Vec::new();
    if let Some(index) = picked {
        let go = |label: &str, to: Option<&usize>| {
            to.map(|to| Block::Button(Button::set(label, picking(bench, format!("{to} {name}")))))
        };
        let (previous, next) = (
            listed.iter().rfind(|&&other| other < index),
            listed.iter().find(|&&other| other > index),
        );
        detail.push(Block::Toolbar(
            [go("Previous", previous.or(listed.last())), go("Next", next.or(listed.first()))]
                .into_iter()
                .flatten()
                .collect(),
        ));
        detail.extend(describe(bench, &criterion, index, states[index])?);
    } else if !states.contains(&State::Survivor) {
        detail.push(Block::Text("No mutant survives. Set Show to see the others.".into()));
    } else {
        detail.push(Block::Text(
            "There are none of these. Set Show to see the other mutants.".into(),
        ));
    }
    let code = marked(bench, &criterion, &states, picked);
    Ok(vec![
        filters,
        Block::Columns(vec![detail, vec![Block::Code(code)]]),
        Block::Details {
            summary: "List these mutants".into(),
            open: false,
            blocks: vec![Block::Table(table)],
        },
    ])
}

fn filtered(
    bench: &Bench,
    criterion: &Criterion,
    report: &Report,
    states: &[State],
) -> (Block, Vec<usize>) {
    let by_test = bench.selected_test().map_or(&[][..], |(row, _)| report.rows[row].meets(0));
    let groups: [(&str, &dyn Fn(usize) -> bool); 6] = [
        ("Survivors", &|index| states[index] == State::Survivor),
        ("Killed", &|index| matches!(states[index], State::Killed(_))),
        ("Killed by the selected test", &|index| by_test.contains(&(index as u32))),
        ("Equivalent", &|index| states[index] == State::Equivalent),
        ("Undecided", &|index| states[index] == State::Undecided),
        ("All", &|_| true),
    ];
    let (show, group) = bench.choice("_state", "Show", owned(groups.map(|group| group.0)), 0);
    let (by_operator, operator) = bench.choice(
        "_operator",
        "Operator",
        owned(["any"].into_iter().chain(Operator::ALL.map(Operator::name))),
        0,
    );
    let is_wanted = |&index: &usize| {
        operator == 0
            || bench.subject.mutants()[criterion.obligations[index].index].operator
                == Operator::ALL[operator - 1]
    };
    let members = |belongs: &dyn Fn(usize) -> bool| {
        (0..states.len()).filter(is_wanted).filter(|&index| belongs(index)).collect::<Vec<_>>()
    };
    let counts =
        [0, 1, 3, 4].map(|group| (members(groups[group].1).len(), groups[group].0.to_lowercase()));
    let tally = owned(counts.iter().filter(|(count, _)| *count > 0).map(|(count, name)| {
        if name == "survivors" { counted(*count, name) } else { format!("{count} {name}") }
    }));
    (
        Block::Toolbar(vec![show, by_operator, Block::Text(tally.join(", "))]),
        members(groups[group].1),
    )
}

fn marked(bench: &Bench, criterion: &Criterion, states: &[State], picked: Option<usize>) -> Code {
    let source = &bench.subject.source;
    let mut lines = BTreeMap::<usize, Vec<usize>>::new();
    criterion.obligations.iter().enumerate().for_each(|(index, obligation)| {
        lines.entry(obligation.spans[0].line(source)).or_default().push(index)
    });
    let mark = |(line, mutants): (usize, Vec<usize>)| {
        let survivors: Vec<usize> =
            mutants.iter().copied().filter(|&index| states[index] == State::Survivor).collect();
        let (tone, badge) = if survivors.is_empty() {
            (Tone::Good, "✓".to_owned())
        } else {
            (Tone::Warning, format!("● {}", survivors.len()))
        };
        let tip = format!(
            "{} among this line's {}",
            counted(survivors.len(), "survivors"),
            counted(mutants.len(), "mutants")
        );
        let next = survivors
            .iter()
            .find(|&&index| Some(index) > picked)
            .or(survivors.first())
            .unwrap_or(&mutants[0]);
        LineMark { line, tone, badge, tip, action: Some(pick(bench, &criterion.name, *next).0) }
    };
    let spans = picked
        .map(|index| {
            source::underlined(
                criterion.obligations[index].spans.clone(),
                &criterion.obligations[index].label,
            )
        })
        .unwrap_or_default();
    Code { lines: lines.into_iter().map(mark).collect(), spans, ..listing(source) }
}

fn describe(
    bench: &Bench,
    criterion: &Rc<Criterion>,
    index: usize,
    state: State,
) -> Result<Vec<Block>, Error> {
    let (subject, finding) = (bench.subject, &bench.subject.findings(criterion)[index]);
    let mutant = &subject.mutants()[criterion.obligations[index].index];
    let heading = format!(
        "Mutant {}, line {}: {}",
        mutant.id,
        mutant.span.line(&subject.source),
        mutant.operator.name().replace('-', " ")
    );
    let mut blocks =
        vec![Block::Heading(heading), diff(&subject.source, &mutant.source(&subject.source))];
    let chain = subject.chain(mutant, bench.credited());
    let (tone, text) = match state {
        State::Killed(test) => (Tone::Good, format!("Killed by test {}.", test + 1)),
        State::Equivalent => (Tone::Plain, format!("Equivalent: it answers like the original on {}. No test can kill it, so it isn't counted.", bench.report.domain)),
        State::Undecided => (Tone::Plain, format!("Undecided: nothing in {} kills it, so it isn't counted.", bench.report.domain)),
        State::Survivor if chain.reached == 0 => (Tone::Warning, "It survives: no test reaches it.".into()),
        State::Survivor if chain.infected == 0 => (Tone::Warning, "It survives: tests reach it, but with their values the edit changes nothing, so none infects the state.".into()),
        State::Survivor => (Tone::Warning, "It survives: tests infect the state, but the difference never propagates to the answer.".into()),
    };
    let links = [
        ("Tests that reach it", chain.reached),
        ("That infect the state", chain.infected),
        ("That change the answer", chain.propagated),
    ];
    blocks.extend([
        Block::Note(tone, text),
        Block::Facts(links.map(|(name, count)| (name.to_owned(), count.to_string())).into()),
    ]);
    let Some(witness) = finding.witnesses.first() else { return Ok(blocks) };
    blocks.extend(share_of_domain(subject, finding).map(|share| match finding.size {
        Some(0) => Block::Text("Only inputs outside the valid ranges expose it.".into()),
        _ => Block::Text(format!("It is exposed by {share}.")),
    }));
    if let (true, Some(faulty)) = (bench.reveals, criterion.variant(index)) {
        let is_open = bench.work().text("_region").is_some_and(|open| !open.is_empty())
            || state != State::Survivor;
        blocks.extend(is_open.then(|| {
            Block::Text(format!("One of them is {}.", subject.inputs().describe(witness)))
        }));
        blocks.extend(if is_open {
            space::failure_region(
                bench,
                &format!("{} {index}", criterion.name),
                &subject.program,
                faulty,
                witness,
            )?
        } else {
            Vec::new()
        });
        let toggle = Button::set(
            if is_open { "Hide where it fails" } else { "Show where it fails" },
            Work::of("_region", if is_open { "" } else { "open" }),
        );
        blocks.extend((state == State::Survivor).then_some(Block::Button(toggle)));
    }
    Ok(blocks)
}

fn in_words(state: State) -> (Tone, String) {
    match state {
        State::Survivor => (Tone::Warning, "survives".into()),
        State::Killed(test) => (Tone::Good, format!("killed by test {}", test + 1)),
        State::Equivalent => (Tone::Muted, "equivalent".into()),
        State::Undecided => (Tone::Muted, "undecided".into()),
    }
}
