//! How the class did: scores, what was most missed, misconceptions, and near-identical suites.

use crate::{Gradebook, Outcome, rounded, similar_groups};
use edgebook_charts::{Axis, BarSeries, Bars};
use edgebook_panel::{Block, Score, Table, TableRow};
use std::collections::{BTreeMap, BTreeSet};

const BANDS: usize = 10;
const MOST_BARS: usize = 12;
const MOST_VALUES_SHOWN: usize = 8;

pub fn class_view(book: &Gradebook) -> Vec<Block> {
    let mut percents: Vec<_> = book.rows.iter().map(|row| book.percent(row)).collect();
    if percents.is_empty() {
        return vec![Block::Text("Nobody has been graded.".to_owned())];
    }
    percents.sort_by(f64::total_cmp);
    let count = percents.len();
    let median = (percents[(count - 1) / 2] + percents[count / 2]) / 2.0;
    let mut facts = vec![
        ("Students".to_owned(), count.to_string()),
        ("Mean".to_owned(), format!("{}%", rounded(percents.iter().sum::<f64>() / count as f64))),
        ("Median".to_owned(), format!("{}%", rounded(median))),
    ];
    if book.grader.course.pass_mark.is_some() {
        let passed = book.rows.iter().filter(|row| book.passed(row) == Some(true)).count();
        facts.push(("Passed".to_owned(), passed.to_string()));
    }
    vec![
        Block::Facts(facts),
        distribution(&percents),
        commonest(book, "Most missed", "Obligation", |score| &score.missed),
        commonest(book, "Commonest feedback on wrong answers", "Feedback", |score| {
            &score.misconceptions
        }),
        similar(book),
    ]
}

fn distribution(percents: &[f64]) -> Block {
    let width = 100 / BANDS;
    let band_of = |percent: &f64| (*percent as usize / width).min(BANDS - 1);
    let bar = |band: usize| {
        let top = if band == BANDS - 1 {
            "100".to_owned()
        } else {
            format!("under {}", (band + 1) * width)
        };
        let students = percents.iter().filter(|percent| band_of(percent) == band).count();
        (format!("{} to {top}%", band * width), students)
    };
    bars("Distribution of scores", "Score", (0..BANDS).rev().map(bar).collect())
}

fn commonest(
    book: &Gradebook,
    title: &str,
    noun: &str,
    list: impl Fn(&Score) -> &Vec<String>,
) -> Block {
    let mut students: BTreeMap<(usize, &String), usize> = BTreeMap::new();
    for (index, outcome) in book.rows.iter().flat_map(|row| row.attempt.outcomes.iter().enumerate())
    {
        if let Outcome::Scored(score) = outcome {
            for entry in list(score).iter().collect::<BTreeSet<_>>() {
                *students.entry((index, entry)).or_default() += 1;
            }
        }
    }
    let mut ranked: Vec<_> = students.into_iter().collect();
    ranked.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let named = ranked.into_iter().take(MOST_BARS).map(|((index, entry), count)| {
        (format!("{}: {entry}", book.grader.label(&book.grader.exercises[index])), count)
    });
    match named.collect::<Vec<_>>() {
        none if none.is_empty() => Block::Text(format!("{title}: none.")),
        counts => bars(title, noun, counts),
    }
}

fn bars(title: &str, noun: &str, counts: Vec<(String, usize)>) -> Block {
    let series = vec![BarSeries::new("Students", counts.iter().map(|(_, count)| *count as f64))];
    let categories = counts.into_iter().map(|(name, _)| name).collect();
    let (title, category_label, axis) = (title.to_owned(), noun.to_owned(), Axis::new("Students"));
    Block::Figure(
        Bars { title, category_label, categories, axis, series, ..Bars::default() }.figure(),
    )
}

fn similar(book: &Gradebook) -> Block {
    let groups = similar_groups(book);
    if groups.is_empty() {
        return Block::Text(
            "No suites are nearly identical beyond what the techniques dictate.".into(),
        );
    }
    let rows = groups.into_iter().map(|mut group| {
        let students = group.rows.iter().map(|row| book.rows[*row].student);
        let students: Vec<_> =
            students.map(|student| format!("{} ({})", student.name, student.id)).collect();
        let count = group.values.len();
        group.values.truncate(MOST_VALUES_SHOWN);
        let exercise = book.grader.label(&book.grader.exercises[group.exercise]).to_owned();
        TableRow::plain([
            exercise,
            students.join(", "),
            format!("{count}, such as {}", group.values.join(", ")),
        ])
    });
    let caption = "Near-identical suites: a reason to look, not proof of copying";
    Block::Table(Table::new(
        caption,
        ["Exercise", "Students", "Freely chosen values in common"],
        rows,
    ))
}
