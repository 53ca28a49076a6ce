//! Guards and assignments over integers, in the syntax that C and JavaScript share.

use crate::error::refuse;
use crate::{MachineError, Result};

/// Also bounds how deeply an expression nests.
const MAX_TOKENS: usize = 200;

/// Binary operators, loosest first.
const LEVELS: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<=", ">=", "<", ">"], &["+", "-"], &["*", "%"]];
const PUNCTUATION: [&str; 23] = [
    "===", "!==", "||", "&&", "==", "!=", "<=", ">=", "++", "--", "+=", "-=", "*=", "%=", "<", ">",
    "+", "-", "*", "%", "!", "(", ")",
];

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Number(i64),
    Variable(usize),
    Not(Box<Expression>),
    Binary(&'static str, Box<Expression>, Box<Expression>),
}

/// Says what a name stands for.
pub type Resolver<'a> = &'a mut dyn FnMut(&str) -> Result<Expression>;

impl Expression {
    pub fn parse(text: &str, resolve: Resolver) -> Result<Self> {
        Parser { tokens: &tokens(text)?, resolve }.whole()
    }

    /// Reads `x = e`, `x += e`, `x++` and the like, as the variable and its new value.
    pub fn parse_assignment(text: &str, resolve: Resolver) -> Result<(usize, Self)> {
        let tokens = tokens(text)?;
        let (name, operator, value) = match tokens[..] {
            ["var" | "let" | "const", name, "=", ..] => (name, "=", &tokens[3..]),
            [name, step @ ("++" | "--")] | [step @ ("++" | "--"), name] => (name, step, &["1"][..]),
            [name, operator @ ("=" | "+=" | "-=" | "*=" | "%="), ..] => {
                (name, operator, &tokens[2..])
            }
            _ => refuse!("only assignments such as `n = n + 1` and `n++` are understood"),
        };
        let Self::Variable(variable) = (Parser { tokens: &[name], resolve }).whole()? else {
            refuse!("`{name}` isn't a variable");
        };
        let value = Parser { tokens: value, resolve }.whole()?;
        let combine = LEVELS[4].iter().chain(LEVELS[5]).find(|sign| operator.starts_with(**sign));
        Ok(match combine {
            Some(sign) => (variable, binary(sign, Self::Variable(variable), value)),
            None => (variable, value),
        })
    }

    /// Nothing on overflow or a remainder by zero. `&&` and `||` give one of their operands.
    pub fn evaluate(&self, values: &[i64]) -> Option<i64> {
        let (operator, left, right) = match self {
            Self::Number(number) => return Some(*number),
            Self::Variable(variable) => return Some(values[*variable]),
            Self::Not(inner) => return Some(i64::from(inner.evaluate(values)? == 0)),
            Self::Binary(operator, left, right) => (*operator, left.evaluate(values)?, right),
        };
        if (operator == "&&" && left == 0) || (operator == "||" && left != 0) {
            return Some(left);
        }
        let right = right.evaluate(values)?;
        match operator {
            "+" => left.checked_add(right),
            "-" => left.checked_sub(right),
            "*" => left.checked_mul(right),
            "%" => left.checked_rem(right),
            "==" => Some(i64::from(left == right)),
            "!=" => Some(i64::from(left != right)),
            "<" => Some(i64::from(left < right)),
            "<=" => Some(i64::from(left <= right)),
            ">" => Some(i64::from(left > right)),
            ">=" => Some(i64::from(left >= right)),
            _ => Some(right),
        }
    }

    /// The numbers and variables in it.
    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Not(inner) => inner.leaves(),
            Self::Binary(_, left, right) => [left.leaves(), right.leaves()].concat(),
            leaf => vec![leaf],
        }
    }
}

fn binary(operator: &'static str, left: Expression, right: Expression) -> Expression {
    Expression::Binary(operator, Box::new(left), Box::new(right))
}

fn tokens(text: &str) -> Result<Vec<&str>> {
    let is_word = |letter: char| letter.is_alphanumeric() || "_.$".contains(letter);
    let mut tokens = Vec::new();
    let mut rest = text.trim();
    while let Some(first) = rest.chars().next() {
        let length = match PUNCTUATION.iter().find(|mark| rest.starts_with(**mark)) {
            Some(mark) => mark.len(),
            None if first == '=' => 1,
            None if is_word(first) => rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()),
            None => refuse!("`{first}` isn't understood; only whole numbers and truth values are"),
        };
        tokens.push(match &rest[..length] {
            "===" => "==",
            "!==" => "!=",
            "and" => "&&",
            "or" => "||",
            "not" => "!",
            token => token,
        });
        if tokens.len() > MAX_TOKENS {
            refuse!("an expression can have at most {MAX_TOKENS} parts");
        }
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

struct Parser<'a, 'b> {
    tokens: &'a [&'a str],
    resolve: Resolver<'b>,
}

impl<'a> Parser<'a, '_> {
    fn whole(mut self) -> Result<Expression> {
        let expression = self.level(0)?;
        match self.tokens.first() {
            None => Ok(expression),
            Some(&"=") => refuse!("`=` assigns; to compare, write `==`"),
            Some(token) => refuse!("`{token}` wasn't expected there"),
        }
    }

    fn take(&mut self) -> Option<&'a str> {
        self.tokens.split_off_first().copied()
    }

    fn level(&mut self, level: usize) -> Result<Expression> {
        let Some(operators) = LEVELS.get(level) else { return self.operand() };
        let mut left = self.level(level + 1)?;
        while let Some(operator) = operators.iter().find(|sign| self.tokens.first() == Some(sign)) {
            self.take();
            left = binary(operator, left, self.level(level + 1)?);
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expression> {
        match self.take() {
            None => refuse!("the expression ends too early"),
            Some("!") => Ok(Expression::Not(Box::new(self.operand()?))),
            Some("-") => Ok(binary("-", Expression::Number(0), self.operand()?)),
            Some("true") => Ok(Expression::Number(1)),
            Some("false") => Ok(Expression::Number(0)),
            Some("(") => {
                let inner = self.level(0)?;
                if self.take() != Some(")") {
                    refuse!("a `)` is missing");
                }
                Ok(inner)
            }
            Some(token) if token.starts_with(|first: char| first.is_ascii_digit()) => {
                let unreadable = |_| MachineError::new(format!("`{token}` isn't a whole number"));
                token.parse().map(Expression::Number).map_err(unreadable)
            }
            Some(token) if token == "=" || PUNCTUATION.contains(&token) => {
                refuse!("`{token}` wasn't expected there")
            }
            Some(name) if self.tokens.first() == Some(&"(") => {
                refuse!("`{name}` is a function, and calls aren't understood")
            }
            Some(name) => (self.resolve)(name),
        }
    }
}
