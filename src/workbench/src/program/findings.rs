//! What running a program on every input shows: where it crashes, or differs from its reference.

use crate::cache::Cached;
use crate::words::{share_of_domain, span_mark};
use edgebook_engine::{Crash, Executable, Subject, Verdict};
use edgebook_panel::*;

const CRASHES_SHOWN: usize = 4;
const PRINTOUT_LENGTH: usize = 1_000;

#[derive(Default)]
pub struct Findings {
    pub blocks: Vec<Block>,
    pub marks: Vec<SpanMark>,
    /// Whether the program agrees with a reference.
    pub is_right: bool,
}

impl Findings {
    pub fn of(context: &Context, cached: &Cached, is_repair: bool) -> Self {
        match &cached.subject.reference {
            Some(reference) => comparison(context, cached, reference, is_repair),
            None => crashes(context, cached),
        }
    }
}

fn crashes(context: &Context, cached: &Cached) -> Findings {
    let subject = &cached.subject;
    let crashes = cached.remember("crashes", || subject.crashes(context.progress));
    let domain = &subject.domain().description;
    let (tone, verdict) = match crashes.is_empty() {
        true => (Tone::Good, format!("No crash on {domain}.")),
        false => (Tone::Warning, format!("It crashes on some of {domain}. The places are marked.")),
    };
    let point = subject.inputs().nominal();
    let example = format!(
        "For {}, its answer is: {}",
        subject.inputs().describe(&point),
        subject.written(&subject.program.outcome(&point))
    );
    let mut blocks = vec![Block::Note(tone, verdict), Block::Text(example)];
    blocks.extend(printout(subject, &point));
    let mark = |crash: &Crash| span_mark(crash.span, Tone::Warning, crash.describe(subject));
    let marks = crashes.iter().take(CRASHES_SHOWN).map(mark).collect();
    Findings { blocks, marks, is_right: false }
}

fn comparison(
    context: &Context,
    cached: &Cached,
    reference: &Executable,
    is_repair: bool,
) -> Findings {
    let subject = &cached.subject;
    let finding = cached.comparison(context.progress);
    let Some(point) = finding.witnesses.first() else {
        let is_open = finding.verdict() == Verdict::Undecided;
        let caveat = if is_open { " Other inputs are undecided." } else { "" };
        let domain = &subject.domain().description;
        let note =
            Block::Note(Tone::Good, format!("It agrees with the reference on {domain}.{caveat}"));
        return Findings { blocks: vec![note], is_right: true, ..Findings::default() };
    };
    let is_valid = subject.inputs().is_valid(point);
    let mut blocks = vec![if is_valid {
        let extent = share_of_domain(subject, &finding).unwrap_or("some inputs".into());
        Block::Note(Tone::Bad, format!("It differs from the reference on {extent}."))
    } else {
        let text =
            "It agrees with the reference inside the valid ranges, and differs outside them.";
        Block::Note(Tone::Warning, text.into())
    }];
    let outcome = subject.program.outcome(point);
    let witness = format!(
        "For {}, {} {}, but the program {}{}.",
        subject.inputs().describe(point),
        // Outside the ranges, a reference may give what nobody would call right.
        if is_valid { "the right answer is" } else { "the reference gives" },
        subject.written(&reference.outcome(point)),
        if outcome.is_ok() { "gives " } else { "" },
        subject.written(&outcome)
    );
    match (context.mode, is_repair) {
        (Mode::Practice, true) => blocks.push(Block::Hints(vec![Hint {
            label: "An input that shows it".into(),
            steps: vec![witness],
            ..Hint::default()
        }])),
        (Mode::Practice, false) => {
            blocks.push(Block::Text(witness));
            blocks.extend(printout(subject, point));
        }
        _ => {}
    }
    if outcome.is_ok_and(|answer| answer.is_plain_text()) && !subject.outputs.labels().is_empty() {
        let cure = match is_repair {
            true => format!("Make it print {}.", subject.outputs.reader.choices()),
            false => "If it means one of them, say so under \"How the program is read\".".into(),
        };
        let advice = format!("What it prints there matches none of the problem's outputs. {cure}");
        blocks.push(Block::Note(Tone::Warning, advice));
    }
    Findings { blocks, ..Findings::default() }
}

/// All that the program prints, so that the learner can check how its answer was read.
fn printout(subject: &Subject, point: &[i64]) -> Option<Block> {
    let printed = subject.program.printed(point);
    let text: String = printed.trim().chars().take(PRINTOUT_LENGTH).collect();
    (!text.is_empty()).then(|| Block::Details {
        summary: "What it prints for that input".into(),
        open: false,
        blocks: vec![Block::Code(Code { text, ..Code::default() })],
    })
}
