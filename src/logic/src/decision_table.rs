//! Decision tables as pure logic: rule counts, gaps, overlaps and merging.

use std::collections::BTreeMap;

pub const MAX_COMBINATIONS: usize = 4_096;
pub const MAX_ENTRIES: usize = 32;
pub const MAX_RULES: usize = 512;

/// One entry's index for each condition.
pub type Combination = Vec<usize>;

#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub name: String,
    /// `T` and `F` for a limited entry; any names for an extended one.
    pub entries: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// For each condition, a bit for each entry that the rule accepts.
    pub entries: Vec<u32>,
    pub action: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DecisionTable {
    pub conditions: Vec<Condition>,
    pub rules: Vec<Rule>,
}

/// Two rules that apply at once. They are redundant if their actions agree, else contradictory.
#[derive(Clone, Debug, PartialEq)]
pub struct Overlap {
    pub rules: (usize, usize),
    /// What they share, with no action.
    pub shared: Rule,
    pub contradictory: bool,
}

impl Condition {
    pub fn limited(name: impl Into<String>) -> Self {
        Self { name: name.into(), entries: vec!["T".into(), "F".into()] }
    }

    pub fn any(&self) -> u32 {
        u32::MAX >> (32 - self.entries.len())
    }

    /// Reads a rule's cell: one entry, several with commas between, or a dash or blank for any.
    pub fn read(&self, text: &str) -> Result<u32, String> {
        let plain = |text: &str| text.split_whitespace().collect::<String>().to_lowercase();
        let limited = self.entries == ["T", "F"];
        let one = |part: &str| match plain(part).as_str() {
            "t" | "true" | "y" | "yes" | "1" if limited => Some(1),
            "f" | "false" | "n" | "no" | "0" if limited => Some(2),
            part => {
                self.entries.iter().position(|entry| plain(entry) == part).map(|index| 1 << index)
            }
        };
        if ["", "-", "–", "—", "*"].contains(&text.trim()) {
            return Ok(self.any());
        }
        let several =
            || text.split([',', ';', '|']).try_fold(0, |all, part| Some(all | one(part)?));
        one(text).or_else(several).ok_or_else(|| {
            format!(
                "`{}` is no entry of {}; write {} or -",
                text.trim(),
                self.name,
                self.entries.join(", ")
            )
        })
    }

    pub fn spell(&self, entries: u32) -> String {
        let names = self.entries.iter().enumerate().filter(|(index, _)| entries >> index & 1 == 1);
        let names: Vec<&str> = names.map(|(_, name)| name.as_str()).collect();
        if entries == self.any() { "-".into() } else { names.join(", ") }
    }
}

impl Rule {
    pub fn single(combination: &[usize], action: impl Into<String>) -> Self {
        Self {
            entries: combination.iter().map(|entry| 1 << entry).collect(),
            action: action.into(),
        }
    }

    pub fn applies(&self, combination: &[usize]) -> bool {
        self.entries.iter().zip(combination).all(|(entries, entry)| entries >> entry & 1 == 1)
    }

    /// The rule count: how many combinations it stands for.
    pub fn count(&self) -> usize {
        self.entries.iter().map(|entries| entries.count_ones() as usize).product()
    }
}

impl DecisionTable {
    /// A table with no rules yet.
    pub fn new(conditions: Vec<Condition>) -> Result<Self, String> {
        if let Some(bad) = conditions.iter().find(|c| !(1..=MAX_ENTRIES).contains(&c.entries.len()))
        {
            return Err(format!("{} needs from 1 to {MAX_ENTRIES} entries", bad.name));
        }
        let size = conditions.iter().try_fold(1usize, |size, c| size.checked_mul(c.entries.len()));
        match size.filter(|size| *size <= MAX_COMBINATIONS) {
            Some(_) => Ok(Self { conditions, rules: Vec::new() }),
            None => Err(format!(
                "the conditions have more than {MAX_COMBINATIONS} combinations; split the table"
            )),
        }
    }

    /// Every combination, the last condition changing fastest.
    pub fn combinations(&self) -> Vec<Combination> {
        self.conditions.iter().fold(vec![Vec::new()], |prefixes, condition| {
            let extend = |prefix: Combination| {
                (0..condition.entries.len()).map(move |e| [&prefix[..], &[e]].concat())
            };
            prefixes.into_iter().flat_map(extend).collect()
        })
    }

    /// The combinations that no rule takes. The table is complete when there are none.
    pub fn gaps(&self) -> Vec<Combination> {
        let mut gaps = self.combinations();
        gaps.retain(|combination| !self.rules.iter().any(|rule| rule.applies(combination)));
        gaps
    }

    pub fn overlaps(&self) -> Vec<Overlap> {
        let mut overlaps = Vec::new();
        for (second, later) in self.rules.iter().enumerate() {
            for (first, earlier) in self.rules[..second].iter().enumerate() {
                let shared = || earlier.entries.iter().zip(&later.entries).map(|(a, b)| a & b);
                if shared().all(|entries| entries != 0) {
                    let shared = Rule { entries: shared().collect(), action: String::new() };
                    let contradictory = earlier.action != later.action;
                    overlaps.push(Overlap { rules: (first, second), shared, contradictory });
                }
            }
        }
        overlaps
    }

    /// Joins rules that have one action and differ only in this condition.
    pub fn merged_on(&self, condition: usize) -> Self {
        let mut rules: Vec<Rule> = Vec::new();
        let mut places = BTreeMap::new();
        for rule in &self.rules {
            let mut others = rule.entries.clone();
            others[condition] = 0;
            let place = *places.entry((others, &rule.action)).or_insert(rules.len());
            match rules.get_mut(place) {
                Some(twin) => twin.entries[condition] |= rule.entries[condition],
                None => rules.push(rule.clone()),
            }
        }
        Self { conditions: self.conditions.clone(), rules }
    }

    /// Merges on each condition from the last to the first, until no two rules can be joined.
    pub fn merged(mut self) -> Self {
        loop {
            let before = self.rules.len();
            for condition in (0..self.conditions.len()).rev() {
                self = self.merged_on(condition);
            }
            if self.rules.len() == before {
                return self;
            }
        }
    }

    /// The same conditions, with merged rules for just these combinations and their actions.
    pub fn tabulate(&self, cases: impl IntoIterator<Item = (Combination, String)>) -> Self {
        let rules = cases.into_iter().map(|(case, action)| Rule::single(&case, action)).collect();
        Self { conditions: self.conditions.clone(), rules }.merged()
    }

    /// A rule's entries, then its action.
    pub fn cells(&self, rule: &Rule) -> Vec<String> {
        let entries = self.conditions.iter().zip(&rule.entries);
        entries
            .map(|(condition, entries)| condition.spell(*entries))
            .chain([rule.action.clone()])
            .collect()
    }

    /// Such as "month is February; year is leap", leaving out what doesn't matter.
    pub fn describe(&self, rule: &Rule) -> String {
        let entries =
            self.conditions.iter().zip(&rule.entries).filter(|(c, entries)| **entries != c.any());
        let parts: Vec<String> =
            entries.map(|(c, entries)| format!("{} is {}", c.name, c.spell(*entries))).collect();
        if parts.is_empty() { "any input".into() } else { parts.join("; ") }
    }
}
