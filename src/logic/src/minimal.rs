//! Boolean functions of a few variables, and their minimal sums of products.

use crate::Expression;

pub const MAX_VARIABLES: usize = 6;

/// A set of cells, a bit for each. A cell's number has the first variable as its highest bit.
pub type Cells = u64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Function {
    pub variables: usize,
    pub ones: Cells,
    /// Cells that may take either value. None of them is among the ones.
    pub free: Cells,
}

/// A product of literals: the cells whose numbers match `value` on the bits of `mask`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Term {
    pub mask: usize,
    pub value: usize,
}

impl Function {
    pub fn cells_where(&self, test: impl Fn(usize) -> bool) -> Cells {
        (0..1 << self.variables).filter(|cell| test(*cell)).map(|cell| 1 << cell).sum()
    }

    pub fn cells_of(&self, expression: &Expression) -> Cells {
        self.cells_where(|cell| {
            expression.holds(&|variable| cell >> (self.variables - 1 - variable) & 1 == 1)
        })
    }

    pub fn cells_of_term(&self, term: Term) -> Cells {
        self.cells_where(|cell| cell & term.mask == term.value)
    }

    /// The smallest product that holds these cells.
    pub fn enclosing_term(&self, cells: Cells) -> Term {
        let members = (0..1usize << self.variables).filter(|cell| cells >> cell & 1 == 1);
        let all = (1 << self.variables) - 1;
        let (value, any) = members.fold((all, 0), |(every, any), cell| (every & cell, any | cell));
        Term { mask: all & !(value ^ any), value }
    }

    /// The products that hold a one and no zero, and can't lose a literal.
    pub fn prime_implicants(&self) -> Vec<Term> {
        let fits = |term: Term| self.cells_of_term(term) & !(self.ones | self.free) == 0;
        let size = 1 << self.variables;
        let terms = (0..size).flat_map(|mask| (0..size).map(move |value| Term { mask, value }));
        let widens = |term: &Term| {
            let bits = (0..self.variables).map(|bit| 1 << bit).filter(|bit| term.mask & bit != 0);
            bits.map(|bit| Term { mask: term.mask & !bit, value: term.value & !bit }).any(fits)
        };
        terms
            .filter(|term| {
                term.value & !term.mask == 0 && self.cells_of_term(*term) & self.ones != 0
            })
            .filter(|term| fits(*term) && !widens(term))
            .collect()
    }

    /// A sum with the fewest products, and among those the fewest literals.
    pub fn minimal_sum(&self) -> Vec<Term> {
        let mut primes: Vec<(Term, Cells)> = self
            .prime_implicants()
            .into_iter()
            .map(|term| (term, self.cells_of_term(term)))
            .collect();
        primes.sort_by_key(|(term, _)| term.mask.count_ones());
        let mut best = None;
        cover(self.ones, &primes, &mut Vec::new(), &mut best);
        let mut terms = best.unwrap_or_default();
        terms.sort_by_key(|term| std::cmp::Reverse((term.mask, term.value)));
        terms
    }
}

/// The number of products, then of literals.
pub fn cost(terms: &[Term]) -> (usize, usize) {
    (terms.len(), terms.iter().map(|term| term.mask.count_ones() as usize).sum())
}

/// Branch and bound, on the cell that the fewest primes hold. Primes come shortest first.
fn cover(
    left: Cells,
    primes: &[(Term, Cells)],
    chosen: &mut Vec<Term>,
    best: &mut Option<Vec<Term>>,
) {
    let mut useful: Vec<(Term, Cells)> = Vec::new();
    for (term, cells) in primes.iter().map(|(term, cells)| (*term, cells & left)) {
        if cells != 0 && !useful.iter().any(|(_, earlier)| cells & !earlier == 0) {
            useful.push((term, cells));
        }
    }
    let holding = |cell: u32| useful.iter().filter(move |(_, cells)| cells >> cell & 1 == 1);
    let mut cells: Vec<u32> = (0..Cells::BITS).filter(|cell| left >> cell & 1 == 1).collect();
    cells.sort_by_cached_key(|cell| holding(*cell).count());
    // Cells that share no prime need one each.
    let (mut bound, mut shadowed) = (cost(chosen), 0);
    for cell in &cells {
        let Some((shortest, _)) = holding(*cell).next() else { return };
        if shadowed >> cell & 1 == 0 {
            bound = (bound.0 + 1, bound.1 + shortest.mask.count_ones() as usize);
            shadowed |= holding(*cell).fold(0, |all, (_, cells)| all | cells);
        }
    }
    if best.as_ref().is_some_and(|best| cost(best) <= bound) {
        return;
    }
    let Some(cell) = cells.first() else { return *best = Some(chosen.clone()) };
    let mut rest = useful.clone();
    for (term, cells) in holding(*cell) {
        rest.retain(|(other, _)| other != term);
        chosen.push(*term);
        cover(left & !cells, &rest, chosen, best);
        chosen.pop();
    }
}

impl Term {
    /// `AB'` where all names are one letter long, otherwise `funds and not frozen`.
    pub fn spell(&self, names: &[String]) -> String {
        let short = are_letters(names);
        let literal = |(index, name): (usize, &String)| {
            let bit = 1 << (names.len() - 1 - index);
            (self.mask & bit != 0).then(|| match (self.value & bit != 0, short) {
                (true, _) => name.clone(),
                (false, true) => format!("{name}'"),
                (false, false) => format!("not {name}"),
            })
        };
        let literals: Vec<String> = names.iter().enumerate().filter_map(literal).collect();
        let text = literals.join(if short { "" } else { " and " });
        match literals.len() {
            0 => "1".into(),
            // Letters that run together may spell a word such as OR.
            _ if short
                && ["and", "or", "not", "true", "false"]
                    .iter()
                    .any(|w| text.to_lowercase().split('\'').any(|run| run == *w)) =>
            {
                literals.join(" ")
            }
            _ => text,
        }
    }
}

pub fn spell_sum(terms: &[Term], names: &[String]) -> String {
    let products: Vec<String> = terms.iter().map(|term| term.spell(names)).collect();
    if terms.is_empty() {
        "0".into()
    } else {
        products.join(if are_letters(names) { " + " } else { " or " })
    }
}

fn are_letters(names: &[String]) -> bool {
    names.iter().all(|name| name.chars().count() == 1)
}
