//! Boolean expressions over named variables, in the notations of programs and of textbooks.

const MAX_NESTING: usize = 50;
const MAX_TOKENS: usize = 2_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Constant(bool),
    Variable(usize),
    Not(Box<Expression>),
    And(Vec<Expression>),
    Or(Vec<Expression>),
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Constant(bool),
    Variable(usize),
    Not,
    Prime,
    And,
    Or,
    Open,
    Close,
}

impl Expression {
    /// Reads `not a and b or c`, `!a && b || c` or `A'B + C`. Names match in any case, and
    /// one-letter names may run together.
    pub fn parse(text: &str, names: &[String]) -> Result<Self, String> {
        let mut tokens = tokens(text, names)?;
        if tokens.len() > MAX_TOKENS {
            return Err(format!("an expression may have at most {MAX_TOKENS} parts"));
        }
        tokens.reverse();
        let expression = sum(&mut tokens, 0)?;
        if tokens.is_empty() { Ok(expression) } else { Err("a `)` has no `(` before it".into()) }
    }

    pub fn holds(&self, value_of: &dyn Fn(usize) -> bool) -> bool {
        match self {
            Self::Constant(value) => *value,
            Self::Variable(variable) => value_of(*variable),
            Self::Not(inner) => !inner.holds(value_of),
            Self::And(parts) => parts.iter().all(|part| part.holds(value_of)),
            Self::Or(parts) => parts.iter().any(|part| part.holds(value_of)),
        }
    }

    /// How many times a variable appears.
    pub fn literals(&self) -> usize {
        match self {
            Self::Constant(_) => 0,
            Self::Variable(_) => 1,
            Self::Not(inner) => inner.literals(),
            Self::And(parts) | Self::Or(parts) => parts.iter().map(Self::literals).sum(),
        }
    }
}

fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Whether an expression could refer to something by this name.
pub(crate) fn check_name(name: &str) -> Result<(), String> {
    let usable = name.starts_with(char::is_alphabetic) && name.chars().all(is_name_character);
    match usable && keyword(name).is_none() {
        true => Ok(()),
        false => Err(format!("`{name}` can't be a name: use one word that starts with a letter")),
    }
}

fn keyword(word: &str) -> Option<Token> {
    Some(match word.to_lowercase().as_str() {
        "not" => Token::Not,
        "and" => Token::And,
        "or" => Token::Or,
        "1" | "true" => Token::Constant(true),
        "0" | "false" => Token::Constant(false),
        _ => return None,
    })
}

fn tokens(text: &str, names: &[String]) -> Result<Vec<Token>, String> {
    let variable = |word: &str| {
        names
            .iter()
            .position(|name| name.to_lowercase() == word.to_lowercase())
            .map(Token::Variable)
    };
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let word = &rest[..rest.find(|c| !is_name_character(c)).unwrap_or(rest.len())];
        let mut length = word.len().max(first.len_utf8());
        if let Some(token) = variable(word).or_else(|| keyword(word)) {
            tokens.push(token);
        } else if !word.is_empty() {
            let letters = word.chars().map(|letter| variable(&letter.to_string()));
            let unknown = || format!("`{word}` is none of {}", names.join(", "));
            tokens.extend(letters.collect::<Option<Vec<_>>>().ok_or_else(unknown)?);
        } else {
            length += usize::from(rest.starts_with("&&") || rest.starts_with("||"));
            tokens.push(match first {
                '!' | '~' | '¬' => Token::Not,
                '\'' | '’' | '′' => Token::Prime,
                '&' | '*' | '.' | '·' | '∧' => Token::And,
                '|' | '+' | '∨' => Token::Or,
                '(' => Token::Open,
                ')' => Token::Close,
                _ => {
                    return Err(format!("`{first}` is no operator; use and, or, not and brackets"));
                }
            });
        }
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

/// `tokens` holds what is left, last first.
fn sum(tokens: &mut Vec<Token>, depth: usize) -> Result<Expression, String> {
    let mut terms = Vec::new();
    loop {
        let mut factors = vec![factor(tokens, depth)?];
        while !matches!(tokens.last(), None | Some(Token::Or | Token::Close)) {
            tokens.pop_if(|token| *token == Token::And);
            factors.push(factor(tokens, depth)?);
        }
        terms.push(if factors.len() == 1 { factors.remove(0) } else { Expression::And(factors) });
        if tokens.pop_if(|token| *token == Token::Or).is_none() {
            return Ok(if terms.len() == 1 { terms.remove(0) } else { Expression::Or(terms) });
        }
    }
}

fn factor(tokens: &mut Vec<Token>, depth: usize) -> Result<Expression, String> {
    if depth > MAX_NESTING {
        return Err(format!("the expression nests more than {MAX_NESTING} deep"));
    }
    let mut negated = false;
    while tokens.pop_if(|token| *token == Token::Not).is_some() {
        negated = !negated;
    }
    let inner = match tokens.pop() {
        Some(Token::Constant(value)) => Expression::Constant(value),
        Some(Token::Variable(variable)) => Expression::Variable(variable),
        Some(Token::Open) => {
            let inner = sum(tokens, depth + 1)?;
            tokens.pop().ok_or("a `(` is never closed")?;
            inner
        }
        Some(_) => return Err("an operator stands where a name should be".into()),
        None => return Err("the expression ends where a name should be".into()),
    };
    while tokens.pop_if(|token| *token == Token::Prime).is_some() {
        negated = !negated;
    }
    Ok(if negated { Expression::Not(Box::new(inner)) } else { inner })
}
