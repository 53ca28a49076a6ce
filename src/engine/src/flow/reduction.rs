//! Path expressions, by removing a flow graph's nodes one at a time.

use super::FlowGraph;

/// An expression longer than this is cut short; its count of paths stays exact.
const EXPRESSION_LIMIT: usize = 600;

/// A graph part-way through its reduction.
#[derive(Clone)]
pub struct Reduction {
    pub links: Vec<Link>,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    /// Letters for edges: side by side for "then", `+` for "or", `*` for "any number of times".
    pub expression: String,
    /// How many paths it stands for, with each loop taken at most a given number of times.
    pub paths: u64,
    is_sum: bool,
}

impl Reduction {
    pub fn new(graph: &FlowGraph) -> Self {
        let link = |(index, edge): (usize, &super::Edge)| Link {
            from: edge.from,
            to: edge.to,
            expression: Self::edge_name(index),
            paths: 1,
            is_sum: false,
        };
        Self { links: graph.edges.iter().enumerate().map(link).collect() }
    }

    /// a to z, then a′ to z′, and so on.
    fn edge_name(index: usize) -> String {
        format!("{}{}", char::from(b'a' + (index % 26) as u8), "′".repeat(index / 26))
    }

    /// Joins each link into a block to each link out of it, through any loop on it. `turns` is how
    /// often a loop may be taken, for counting.
    pub fn remove(&mut self, block: usize, turns: u32) {
        self.merge_parallel();
        let touching: Vec<Link> =
            self.links.extract_if(.., |link| link.from == block || link.to == block).collect();
        let (middle, repeats) =
            touching.iter().find(|link| link.from == link.to).map_or((String::new(), 1), |own| {
                let repeats = (0..=turns).fold(0_u64, |total, power| {
                    total.saturating_add(own.paths.saturating_pow(power))
                });
                (
                    if own.expression.chars().count() > 1 {
                        format!("({})*", own.expression)
                    } else {
                        format!("{}*", own.expression)
                    },
                    repeats,
                )
            });
        for before in touching.iter().filter(|link| link.from != block) {
            for after in touching.iter().filter(|link| link.to != block) {
                let expression =
                    shortened(format!("{}{middle}{}", before.factor(), after.factor()));
                let paths = before.paths.saturating_mul(repeats).saturating_mul(after.paths);
                self.links.push(Link {
                    from: before.from,
                    to: after.to,
                    expression,
                    paths,
                    is_sum: false,
                });
            }
        }
        self.merge_parallel();
    }

    /// The block whose removal makes the fewest new links, inner ones first.
    pub fn easiest(&self, graph: &FlowGraph) -> Option<usize> {
        let degree = |block: usize, end: fn(&Link) -> usize| {
            self.links.iter().filter(|link| link.from != link.to && end(link) == block).count()
        };
        let left = (1..graph.end()).filter(|&block| self.links.iter().any(|link| link.to == block));
        left.min_by_key(|&block| {
            (
                degree(block, |link| link.from) * degree(block, |link| link.to),
                std::cmp::Reverse(block),
            )
        })
    }

    fn merge_parallel(&mut self) {
        self.links.sort_by(|one, other| {
            (one.from, one.to, &one.expression).cmp(&(other.from, other.to, &other.expression))
        });
        self.links.dedup_by(|next, kept| {
            let parallel = (next.from, next.to) == (kept.from, kept.to);
            if parallel {
                kept.expression = shortened(format!("{} + {}", kept.expression, next.expression));
                (kept.paths, kept.is_sum) = (kept.paths.saturating_add(next.paths), true);
            }
            parallel
        });
    }
}

impl Link {
    fn factor(&self) -> String {
        if self.is_sum { format!("({})", self.expression) } else { self.expression.clone() }
    }
}

fn shortened(expression: String) -> String {
    if expression.len() <= EXPRESSION_LIMIT {
        expression
    } else {
        format!("{}…", &expression[..expression.floor_char_boundary(EXPRESSION_LIMIT)])
    }
}
