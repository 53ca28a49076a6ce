//! Mutants: the program with one small edit. Each is real C source, compiled like any other.

use crate::{Error, Progress, Subject, Verdict};
use edgebook_lang::arithmetic::real;
use edgebook_lang::{Program, Scalar, Site, SiteKind, Span, binary_precedence};
use serde::Serialize;
use std::collections::BTreeSet;

/// A variable is replaced by at most this many others: those declared nearest to its use.
const STAND_IN_LIMIT: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Operator {
    Relational,
    Arithmetic,
    Logical,
    Constant,
    Variable,
    NegatedCondition,
    StatementDeletion,
    ReturnedValue,
}

#[derive(Clone, Debug)]
pub struct Mutant {
    pub id: String,
    pub operator: Operator,
    pub span: Span,
    pub replacement: String,
    /// What is quoted to describe the edit. One name or number alone wouldn't say which is meant.
    quoted: Span,
    /// A replacement that behaves like the original, but aborts as soon as the mutant's state would
    /// differ. None where the original can't be evaluated twice.
    pub(crate) probe: Option<String>,
}

/// A mutant with what the survey found, as plain data.
#[derive(Clone, Debug, Serialize)]
pub struct MutantReport {
    pub id: String,
    pub operator: Operator,
    pub line: usize,
    pub column: usize,
    pub original: String,
    pub replacement: String,
    /// `killable`, `equivalent` or `undecided`.
    pub verdict: &'static str,
    pub witness: Option<Vec<serde_json::Value>>,
    /// How many valid inputs expose it; none when the domain was sampled.
    pub size: Option<u64>,
    /// Whether `size` is only a lower bound, because so many runs never ended.
    pub at_least: bool,
    pub source: String,
}

impl Operator {
    pub const ALL: [Self; 8] = [
        Self::Relational,
        Self::Arithmetic,
        Self::Logical,
        Self::Constant,
        Self::Variable,
        Self::NegatedCondition,
        Self::StatementDeletion,
        Self::ReturnedValue,
    ];

    pub fn name(self) -> &'static str {
        [
            "relational",
            "arithmetic",
            "logical",
            "constant",
            "variable",
            "negated-condition",
            "statement-deletion",
            "returned-value",
        ][self as usize]
    }
}

impl Mutant {
    /// The whole mutated program.
    pub fn source(&self, original: &str) -> String {
        splice(original, self.span, &self.replacement)
    }

    /// "`a < b` → `a <= b`".
    pub fn edit(&self, original: &str) -> String {
        let inside =
            Span::new(self.span.start - self.quoted.start, self.span.end - self.quoted.start);
        let edited = splice(self.quoted.text(original), inside, &self.replacement);
        let (old, new) =
            (self.quoted.snippet(original), Span::new(0, edited.len()).snippet(&edited));
        if self.operator == Operator::StatementDeletion {
            format!("{old} is deleted")
        } else {
            format!("{old} → {new}")
        }
    }
}

impl Subject {
    /// The mutants of a mutation criterion, such as `mutation` or `mutation:relational`, surveyed.
    pub fn mutant_reports(
        &self,
        name: &str,
        progress: Progress,
    ) -> Result<Vec<MutantReport>, Error> {
        let criterion = self.criterion(name)?;
        self.survey(std::slice::from_ref(&criterion), progress);
        let report = |(obligation, finding): (&crate::Obligation, &crate::Finding)| {
            let mutant = &self.mutants()[obligation.index];
            MutantReport {
                id: mutant.id.clone(),
                operator: mutant.operator,
                line: mutant.span.line(&self.source),
                column: mutant.span.column(&self.source),
                original: mutant.span.text(&self.source).to_owned(),
                replacement: mutant.replacement.clone(),
                verdict: match finding.verdict() {
                    Verdict::Feasible => "killable",
                    Verdict::Infeasible => "equivalent",
                    Verdict::Undecided => "undecided",
                },
                witness: finding.witnesses.first().map(|point| self.inputs().json(point)),
                size: finding.size,
                at_least: finding.partial && finding.size.is_some(),
                source: mutant.source(&self.source),
            }
        };
        Ok(criterion.obligations.iter().zip(self.findings(&criterion)).map(report).collect())
    }
}

pub(crate) fn splice(source: &str, span: Span, replacement: &str) -> String {
    [&source[..span.start], replacement, &source[span.end..]].concat()
}

/// Every mutant, in the order of the source.
pub(crate) fn list(source: &str, program: &Program) -> Vec<Mutant> {
    let mutator = Mutator { source, sites: &program.sites };
    let mut mutants = Vec::new();
    // What a `return` gives has its own operator, so it goes first where two make the same edit.
    let (returned, others): (Vec<&Site>, Vec<&Site>) =
        program.sites.iter().partition(|site| matches!(site.kind, SiteKind::Returned { .. }));
    let mut seen = BTreeSet::new();
    for site in returned.into_iter().chain(others) {
        let (original, quoted) = (site.span.text(source), mutator.quoted(site));
        for Edit { operator, replacement, unchanged_when } in mutator.edits(site) {
            let probe = match (&site.kind, unchanged_when) {
                (SiteKind::Statement { .. }, Some(same)) if site.pure => {
                    Some(format!("assert({same}), {original}"))
                }
                (SiteKind::Statement { .. }, _) => Some("abort();".to_owned()),
                (SiteKind::Test | SiteKind::Returned { scalar: None, .. }, _) => {
                    Some(format!("(abort(), {original})"))
                }
                _ if !site.pure => None,
                (_, Some(same)) => Some(format!("(assert({same}), {original})")),
                (_, None) => Some(format!("(assert(({original}) == ({replacement})), {original})")),
            };
            if replacement != original && seen.insert((site.span, replacement.clone())) {
                mutants.push(Mutant {
                    id: String::new(),
                    operator,
                    span: site.span,
                    replacement,
                    quoted,
                    probe,
                });
            }
        }
    }
    mutants.sort_by_key(|mutant| {
        (mutant.span.start, std::cmp::Reverse(mutant.span.end), mutant.operator)
    });
    (1..).zip(&mut mutants).for_each(|(number, mutant)| mutant.id = format!("m{number}"));
    mutants
}

struct Mutator<'a> {
    source: &'a str,
    sites: &'a [Site],
}

struct Edit {
    operator: Operator,
    replacement: String,
    /// When it leaves the state as it was, if that isn't simply when it has the same value.
    unchanged_when: Option<String>,
}

impl Mutator<'_> {
    /// For a name or number, the smallest operation that holds it, if there is one.
    fn quoted(&self, site: &Site) -> Span {
        if !matches!(site.kind, SiteKind::Constant { .. } | SiteKind::Name { .. }) {
            return site.span;
        }
        let holds = |outer: &&Site| {
            matches!(outer.kind, SiteKind::Binary { .. } | SiteKind::Update { .. })
                && outer.span.start <= site.span.start
                && site.span.end <= outer.span.end
        };
        let holders = self.sites.iter().filter(holds).map(|outer| outer.span);
        holders.min_by_key(|span| span.end - span.start).unwrap_or(site.span)
    }

    fn edits(&self, site: &Site) -> Vec<Edit> {
        let text = |span: Span| span.text(self.source);
        let original = text(site.span);
        let plain = |operator, replacements: Vec<String>| {
            replacements
                .into_iter()
                .map(|replacement| Edit { operator, replacement, unchanged_when: None })
                .collect()
        };
        match &site.kind {
            &SiteKind::Binary { operator, left, right, real } => {
                let (kind, others) = alternatives(text(operator), real);
                plain(
                    kind,
                    others
                        .into_iter()
                        .map(|other| self.rewrite(site.span, left, (text(operator), other), right))
                        .collect(),
                )
            }
            &SiteKind::Update { operator, target, value, real } => {
                let symbol = text(operator).strip_suffix('=').unwrap_or(&text(operator)[..1]);
                let (kind, others) = if value.is_some() {
                    alternatives(symbol, real)
                } else {
                    (Operator::Arithmetic, vec![if symbol == "+" { "-" } else { "+" }])
                };
                let edit = |other: &str| {
                    let written = format!("{other}{}", if value.is_some() { "=" } else { other });
                    let inside =
                        Span::new(operator.start - site.span.start, operator.end - site.span.start);
                    let (target, value) = (text(target), value.map_or("1", text));
                    let same =
                        format!("({target} {symbol} ({value})) == ({target} {other} ({value}))");
                    Edit {
                        operator: kind,
                        replacement: splice(original, inside, &written),
                        unchanged_when: Some(same),
                    }
                };
                let is_written =
                    ["++", "--"].contains(&text(operator)) || text(operator).ends_with('=');
                others.into_iter().filter(|_| is_written).map(edit).collect()
            }
            &SiteKind::Constant { scalar, value } => {
                plain(Operator::Constant, nudged(original, scalar, value))
            }
            SiteKind::Name { constant, others } => {
                let kind = if *constant { Operator::Constant } else { Operator::Variable };
                plain(kind, others[others.len().saturating_sub(STAND_IN_LIMIT)..].to_vec())
            }
            SiteKind::Test => plain(Operator::NegatedCondition, vec![format!("!({original})")]),
            SiteKind::Statement { assignment } => {
                let unchanged_when = assignment
                    .map(|(target, value)| format!("({}) == ({})", text(target), text(value)));
                vec![Edit {
                    operator: Operator::StatementDeletion,
                    replacement: ";".into(),
                    unchanged_when,
                }]
            }
            &SiteKind::Returned { scalar, function } => {
                plain(Operator::ReturnedValue, self.returned(site, scalar, function))
            }
        }
    }

    fn returned(&self, site: &Site, scalar: Option<Scalar>, function: usize) -> Vec<String> {
        let original = site.span.text(self.source);
        let inner = self.sites.iter().find(|inner| {
            inner.span == site.span && !matches!(inner.kind, SiteKind::Returned { .. })
        });
        match (scalar, inner.map(|inner| &inner.kind)) {
            (None, _) => {
                let returns = self.sites.iter().filter(|other| matches!(other.kind, SiteKind::Returned { function: own, .. } if own == function));
                let literals = returns
                    .map(|other| other.span.text(self.source))
                    .filter(|text| text.starts_with('"') && *text != original);
                literals.take(2).map(str::to_owned).collect()
            }
            (_, Some(SiteKind::Name { constant: true, others })) if !others.is_empty() => {
                others.clone()
            }
            (Some(Scalar::Bool), _) => vec![format!("!({original})")],
            (_, Some(&SiteKind::Constant { scalar, value })) => nudged(original, scalar, value),
            // `return(x)` has no space to keep.
            _ => vec![
                if original.starts_with('(') { "(0)" } else { "0" }.to_owned(),
                format!("({original}) + 1"),
            ],
        }
    }

    /// A binary expression with another operator, and the brackets that keep its shape.
    fn rewrite(&self, whole: Span, left: Span, (old, new): (&str, &str), right: Span) -> String {
        let level = binary_precedence(new);
        let operand = |span: Span, loosest_bare| {
            let own = self.sites.iter().find_map(|site| match site.kind {
                SiteKind::Binary { operator, .. } if site.span == span => {
                    binary_precedence(operator.text(self.source))
                }
                _ => None,
            });
            let text = span.text(self.source);
            if own.is_some() && own < loosest_bare { format!("({text})") } else { text.to_owned() }
        };
        let rewritten = format!(
            "{} {new} {}",
            operand(left, level),
            operand(right, level.map(|level| level + 1))
        );
        let (before, after) =
            (self.source[..whole.start].trim_end(), self.source[whole.end..].trim_start());
        let opens =
            ["(", "[", ",", " =", "return", "&&", "||"].iter().any(|start| before.ends_with(start));
        let closes = [")", "]", ",", ";", "&&", "||"].iter().any(|end| after.starts_with(end));
        let is_logical = level <= binary_precedence("&&");
        let stands_alone =
            opens && closes && !(is_logical && (before.ends_with("&&") || after.starts_with("&&")));
        if level < binary_precedence(old) && !stands_alone {
            format!("({rewritten})")
        } else {
            rewritten
        }
    }
}

fn alternatives(symbol: &str, real: bool) -> (Operator, Vec<&'static str>) {
    let arithmetic: &[&str] = if real { &["+", "-", "*", "/"] } else { &["+", "-", "*", "/", "%"] };
    let families = [
        (Operator::Relational, &["<", "<=", ">", ">=", "==", "!="][..]),
        (Operator::Arithmetic, arithmetic),
        (Operator::Arithmetic, &["<<", ">>"]),
        (Operator::Logical, &["&&", "||"]),
        (Operator::Logical, &["&", "|", "^"]),
    ];
    let (kind, family) = families
        .into_iter()
        .find(|(_, family)| family.contains(&symbol))
        .unwrap_or((Operator::Arithmetic, &[]));
    (kind, family.iter().copied().filter(|other| *other != symbol).collect())
}

/// A constant one more and one less; a real below 1 is moved by a hundredth.
fn nudged(text: &str, scalar: Scalar, value: i64) -> Vec<String> {
    let step = if scalar.is_real() && real(value).abs() < 1.0 { "0.01" } else { "1" };
    match text.parse::<i64>() {
        Ok(0) => vec!["1".into(), "(-1)".into()],
        Ok(number) if number == value && number < i64::MAX => {
            vec![(number + 1).to_string(), (number - 1).to_string()]
        }
        _ => vec![format!("({text} + {step})"), format!("({text} - {step})")],
    }
}
