//! Classes that a learner writes as predicates, and what the whole domain says about them.

use crate::{Actions, Kind};
use edgebook_engine::{Expression, Point, Progress, Subject};
use edgebook_lang::lexemes;
use std::collections::BTreeMap;

pub const MAX_CLASSES: usize = 36;

/// One class as it was typed.
#[derive(Clone, Debug, PartialEq)]
pub struct ClassText {
    /// The classes of one group should divide all valid inputs between them.
    pub group: String,
    pub name: String,
    pub when: String,
}

pub struct Partition {
    pub classes: Vec<ClassText>,
    pub predicates: Vec<Expression>,
    /// Each group's classes, in the order in which the groups first appear.
    pub groups: Vec<Vec<usize>>,
    pub kinds: Vec<Kind>,
}

/// Inputs that show something wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Evidence {
    pub count: u64,
    pub witness: Point,
}

/// Inputs that are in the same class of each group.
pub struct Block<'a> {
    /// For each group, a place among its classes.
    pub combination: Vec<usize>,
    pub kinds: Vec<&'a Kind>,
}

impl Partition {
    /// An error may name the class that it is about.
    pub fn new(
        subject: &Subject,
        actions: &Actions,
        classes: Vec<ClassText>,
        progress: Progress,
    ) -> Result<Self, (Option<usize>, String)> {
        if classes.len() > MAX_CLASSES {
            return Err((Some(MAX_CLASSES), format!("there may be at most {MAX_CLASSES} classes")));
        }
        let compile = |(index, class): (usize, &ClassText)| {
            predicate(subject, &class.when).map_err(|error| (Some(index), error))
        };
        let predicates = classes.iter().enumerate().map(compile).collect::<Result<Vec<_>, _>>()?;
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for (index, class) in classes.iter().enumerate() {
            match groups
                .iter_mut()
                .find(|group| classes[group[0]].group.eq_ignore_ascii_case(&class.group))
            {
                Some(group) => group.push(index),
                None => groups.push(vec![index]),
            }
        }
        let kinds = actions.kinds(subject, &predicates, progress).map_err(|error| (None, error))?;
        Ok(Self { classes, predicates, groups, kinds })
    }

    /// The inputs that pass a test of the classes that they are in, if there are any.
    pub fn inputs_where(&self, test: impl Fn(&[bool]) -> bool) -> Option<Evidence> {
        let kinds = self.kinds.iter().filter(|kind| test(&kind.truths));
        let (count, witness) = kinds
            .fold((0, None), |(count, first), kind| (count + kind.count, first.or(Some(kind))));
        Some(Evidence { count, witness: witness?.witness.clone() })
    }

    /// For each group that leaves inputs out, its place and those inputs.
    pub fn gaps(&self) -> Vec<(usize, Evidence)> {
        let gap = |(index, group): (usize, &Vec<usize>)| {
            Some((index, self.inputs_where(|truths| !group.iter().any(|class| truths[*class]))?))
        };
        self.groups.iter().enumerate().filter_map(gap).collect()
    }

    /// Each two classes of one group that share inputs.
    pub fn overlaps(&self) -> Vec<([usize; 2], Evidence)> {
        let pairs = self.groups.iter().flat_map(|group| {
            (0..group.len()).flat_map(move |later| {
                group[..later].iter().map(move |earlier| [*earlier, group[later]])
            })
        });
        pairs
            .filter_map(|pair| {
                Some((pair, self.inputs_where(|truths| truths[pair[0]] && truths[pair[1]])?))
            })
            .collect()
    }

    /// The combinations of classes that occur. An input in several classes of a group counts in
    /// the first, and one in none is left out.
    pub fn blocks(&self) -> Vec<Block<'_>> {
        let mut blocks: BTreeMap<Vec<usize>, Vec<&Kind>> = BTreeMap::new();
        for kind in &self.kinds {
            let places =
                self.groups.iter().map(|group| group.iter().position(|class| kind.truths[*class]));
            if let Some(combination) = places.collect() {
                blocks.entry(combination).or_default().push(kind);
            }
        }
        blocks.into_iter().map(|(combination, kinds)| Block { combination, kinds }).collect()
    }

    pub fn describe(&self, combination: &[usize]) -> String {
        let names = self
            .groups
            .iter()
            .zip(combination)
            .map(|(group, place)| self.classes[group[*place]].name.as_str());
        names.collect::<Vec<_>>().join("; ")
    }
}

impl Block<'_> {
    /// The actions that fit every member. None means that the program treats members differently.
    pub fn actions(&self) -> u32 {
        self.kinds.iter().fold(!0, |common, kind| common & kind.actions)
    }

    /// A member that the first member's first action doesn't fit.
    pub fn exception(&self) -> Option<&Kind> {
        let first = 1 << self.kinds[0].actions.trailing_zeros();
        self.kinds
            .iter()
            .copied()
            .find(|kind| kind.actions & first == 0)
            .filter(|_| self.actions() == 0)
    }
}

/// Compiles one expression over the inputs. It can't reach the oracle, or be more than an expression.
pub fn predicate(subject: &Subject, text: &str) -> Result<Expression, String> {
    let words: Vec<&str> = lexemes(text).iter().map(|word| word.span.text(text)).collect();
    let (mut depth, mut comparisons) = (0i32, vec![0]);
    for word in &words {
        depth += i32::from(*word == "(") - i32::from(*word == ")");
        if depth < 0
            || word.starts_with("__")
            || word.starts_with(['#', ';', '{', '}', '/']) && *word != "/"
        {
            return Err(format!(
                "`{word}` doesn't belong here: write one C condition on the inputs"
            ));
        }
        match *word {
            "=" => return Err("`=` assigns; compare with `==`".into()),
            "and" | "or" | "not" if subject.inputs().find(word).is_none() => {
                return Err("C writes `and` as `&&`, `or` as `||` and `not` as `!`".into());
            }
            "(" => comparisons.push(0),
            ")" => drop(comparisons.pop()),
            "&&" | "||" | "?" | ":" | "," => comparisons[depth as usize] = 0,
            "<" | "<=" | ">" | ">=" | "==" | "!=" => comparisons[depth as usize] += 1,
            _ => {}
        }
        if comparisons.last() > Some(&1) {
            return Err(
                "C doesn't chain comparisons: join them with `&&`, as in `1 <= x && x <= 9`".into(),
            );
        }
    }
    match (words.is_empty(), depth) {
        (true, _) => Err("write the condition in C, such as `a == b`".into()),
        (_, 1..) => Err("a `(` is never closed".into()),
        _ => subject.predicate(text).map_err(|error| error.to_string()),
    }
}

/// The names of the inputs that a predicate mentions.
pub fn inputs_in<'a>(subject: &Subject, text: &'a str) -> Vec<&'a str> {
    let words = lexemes(text).into_iter().map(|word| word.span.text(text));
    words.filter(|word| subject.inputs().find(word).is_some()).collect()
}
