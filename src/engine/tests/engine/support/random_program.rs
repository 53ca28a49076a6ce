//! Seeded random functions `int f(int a, int b, int c)`.

use fastrand::Rng;

pub struct Generator {
    random: Rng,
    loops: bool,
    counters: usize,
}

impl Generator {
    pub fn program(seed: u64, loops: bool) -> String {
        let mut generator = Self { random: Rng::with_seed(seed), loops, counters: 0 };
        let (body, result) = (generator.block(2, 4), generator.expression(2));
        format!(
            "int half(int n, int m) {{ if (n < m) return m - n; return n / 2; }}\n\
             int f(int a, int b, int c) {{\n\
             int x = 1; long y = b; unsigned u = 3; char k = 7; int t[4] = {{5, -2, 9}};\n\
             {body}return {result} + half(x, 2) + (y + u + k + t[1]) % 5;\n}}\n"
        )
    }

    fn pick(&mut self, options: &[&'static str]) -> &'static str {
        options[self.random.usize(..options.len())]
    }

    fn block(&mut self, depth: u32, length: u32) -> String {
        (0..length).map(|_| self.statement(depth) + "\n").collect()
    }

    fn statement(&mut self, depth: u32) -> String {
        let kinds = if depth == 0 {
            4
        } else if self.loops {
            12
        } else {
            9
        };
        let inner = depth.saturating_sub(1);
        match self.random.u8(..kinds) {
            0..=2 => format!(
                "{} {} {};",
                self.pick(&["x", "y", "u", "k", "a", "t[b & 3]"]),
                self.pick(&["=", "=", "+=", "-=", "^="]),
                self.expression(2)
            ),
            3 => format!("if ({}) return {};", self.condition(1), self.expression(1)),
            4..=5 => format!("if ({}) {{ {} }}", self.condition(2), self.block(inner, 2)),
            6..=7 => format!(
                "if ({}) {{ {} }} else {{ {} }}",
                self.condition(1),
                self.block(inner, 1),
                self.block(inner, 2)
            ),
            8 => format!(
                "switch ({} % 4) {{ case 0: {} case 1: case -1: {} break; default: {} }}",
                self.pick(&["a", "b", "c"]),
                self.statement(0),
                self.statement(0),
                self.statement(0)
            ),
            kind => {
                self.counters += 1;
                let (i, body, test) =
                    (format!("i{}", self.counters), self.block(inner, 1), self.condition(0));
                match kind {
                    9 => format!(
                        "for (int {i} = 0; {i} < 3; {i}++) {{ if ({test}) continue; {body} }}"
                    ),
                    10 => format!(
                        "for (int {i} = c; {i} > 0; {i} /= 2) {{ {body} if ({test}) break; }}"
                    ),
                    _ => {
                        format!("{{ int {i} = 0; do {{ {body} }} while (++{i} < b && {i} < 5); }}")
                    }
                }
            }
        }
    }

    fn condition(&mut self, depth: u32) -> String {
        match self.random.u8(..if depth == 0 { 1 } else { 5 }) {
            0..=1 => format!(
                "{} {} {}",
                self.expression(1),
                self.pick(&["<", "<=", ">", ">=", "==", "!="]),
                self.expression(0)
            ),
            2 => format!("!({})", self.condition(depth - 1)),
            _ => format!(
                "({} {} {})",
                self.condition(depth - 1),
                self.pick(&["&&", "||"]),
                self.condition(depth - 1)
            ),
        }
    }

    fn expression(&mut self, depth: u32) -> String {
        let inner = depth.saturating_sub(1);
        match self.random.u8(..if depth == 0 { 4 } else { 14 }) {
            0 => self.random.i32(0..13).to_string(),
            1..=3 => self.pick(&["a", "b", "c", "a", "b", "c", "x", "y", "k", "u"]).to_owned(),
            4..=8 => format!(
                "({} {} {})",
                self.expression(inner),
                self.pick(&["+", "+", "-", "-", "*", "&", "|"]),
                self.expression(inner)
            ),
            9 => format!(
                "({} {} {})",
                self.expression(inner),
                self.pick(&["/", "%", ">>"]),
                self.random.i32(1..8)
            ),
            10 => format!(
                "({} {} {})",
                self.expression(inner),
                self.pick(&["/", "%"]),
                self.pick(&["(c + 20)", "(b | 1)"])
            ),
            11 => {
                format!("({} ? {} : {})", self.condition(0), self.expression(0), self.expression(0))
            }
            12 => format!("half({}, {})", self.expression(0), self.expression(0)),
            _ => format!(
                "({}{})",
                self.pick(&["-", "~", "(char)", "t[a & 3] + ", "(int)(0.75 * c) + "]),
                self.expression(0)
            ),
        }
    }
}
