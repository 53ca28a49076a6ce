//! The syntax tree.

use crate::{Scalar, Span};

pub enum Item<'a> {
    Declaration(Declaration<'a>),
    Function(Box<Function<'a>>),
}

pub struct Function<'a> {
    pub specifiers: Specifiers<'a>,
    pub declarator: Declarator<'a>,
    pub body: Vec<Statement<'a>>,
    pub span: Span,
    /// Whether a `goto` or a `case` can jump past a declaration.
    pub skips_declarations: bool,
}

pub struct Declaration<'a> {
    pub specifiers: Specifiers<'a>,
    pub declarators: Vec<Declarator<'a>>,
}

pub struct Specifiers<'a> {
    pub base: Base<'a>,
    pub is_static: bool,
    pub is_const: bool,
    pub is_typedef: bool,
    pub span: Span,
}

pub enum Base<'a> {
    Void,
    Scalar(Scalar),
    Named(&'a str),
    Enum { tag: Option<&'a str>, constants: Vec<(Name<'a>, Option<Expression<'a>>)> },
}

#[derive(Clone, Copy)]
pub struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
}

pub struct Declarator<'a> {
    /// Empty in a cast or an unnamed parameter.
    pub name: Name<'a>,
    pub pointers: usize,
    pub dimensions: Vec<Option<Expression<'a>>>,
    pub parameters: Option<Vec<(Specifiers<'a>, Declarator<'a>)>>,
    pub initialiser: Option<Initialiser<'a>>,
}

pub enum Initialiser<'a> {
    Value(Expression<'a>),
    List(Vec<Initialiser<'a>>, Span),
}

pub struct Statement<'a> {
    pub kind: StatementKind<'a>,
    pub span: Span,
    /// Whether the span holds this and nothing else, which macros can prevent.
    pub exact: bool,
}

pub enum StatementKind<'a> {
    Block(Vec<Statement<'a>>),
    Declaration(Declaration<'a>),
    Expression(Expression<'a>),
    If(Expression<'a>, Box<Statement<'a>>, Option<Box<Statement<'a>>>),
    /// `while` and `for`.
    Loop {
        start: Option<Box<Statement<'a>>>,
        test: Option<Expression<'a>>,
        step: Option<Box<Expression<'a>>>,
        body: Box<Statement<'a>>,
    },
    DoLoop(Box<Statement<'a>>, Expression<'a>),
    Switch(Expression<'a>, Vec<Statement<'a>>),
    /// `case` with its value, or `default`.
    Case(Option<Expression<'a>>),
    Label(Name<'a>),
    Goto(Name<'a>),
    Break,
    Continue,
    Return(Option<Expression<'a>>),
}

pub struct Expression<'a> {
    pub kind: ExpressionKind<'a>,
    /// Without the brackets around it.
    pub span: Span,
    /// With them.
    pub outer: Span,
    /// See [`Statement::exact`].
    pub exact: bool,
}

pub enum ExpressionKind<'a> {
    Number(Scalar, i64),
    String(Vec<u8>),
    Name(&'a str),
    /// `-`, `+`, `!`, `~`, `*` or `&`.
    Prefix(&'a str, Box<Expression<'a>>),
    /// `++` or `--`.
    Step {
        operator: Name<'a>,
        before: bool,
        target: Box<Expression<'a>>,
    },
    /// Also `&&`, `||` and the comma.
    Binary(Name<'a>, Box<[Expression<'a>; 2]>),
    Assign(Name<'a>, Box<[Expression<'a>; 2]>),
    Ternary(Box<[Expression<'a>; 3]>),
    Index(Box<[Expression<'a>; 2]>),
    Call(Name<'a>, Vec<Expression<'a>>),
    Cast(Box<(Specifiers<'a>, Declarator<'a>)>, Box<Expression<'a>>),
    SizeOf(Box<Expression<'a>>),
    SizeOfType(Box<(Specifiers<'a>, Declarator<'a>)>),
}
