//! The DOT language, read as far as nodes and edges with their attributes.

use crate::error::refuse;
use crate::{MachineError, Result};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

const MAX_NESTING: usize = 32;

#[derive(Default)]
pub struct DotGraph {
    pub nodes: IndexMap<String, Attributes, FxBuildHasher>,
    pub edges: Vec<Edge>,
}

pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub attributes: Attributes,
    pub line: usize,
}

/// The attributes that bear on a machine.
#[derive(Clone, Default)]
pub struct Attributes {
    pub label: Option<String>,
    /// Whether the label was written between `<` and `>`.
    pub is_html: bool,
    pub shape: String,
    pub peripheries: String,
}

#[derive(Clone, Debug, PartialEq)]
enum Token {
    Word(String),
    Quoted(String),
    Html(String),
    Mark(&'static str),
    End,
}

pub fn is_dot(source: &str) -> bool {
    let mut lexer = Lexer { rest: source, line: 1 };
    let is_keyword = |word: &str| ["strict", "digraph", "graph"].contains(&&*word.to_lowercase());
    matches!(lexer.next(), Ok(Token::Word(word)) if is_keyword(&word))
        && !matches!(lexer.next(), Ok(Token::Mark("->")))
}

pub fn parse(source: &str) -> Result<DotGraph> {
    let lexer = Lexer { rest: source, line: 1 };
    let mut parser = Parser { lexer, ahead: Token::End, graph: DotGraph::default() };
    parser.file().map_err(|error| error.at(parser.lexer.line))?;
    Ok(parser.graph)
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    ahead: Token,
    graph: DotGraph,
}

impl Parser<'_> {
    fn file(&mut self) -> Result<()> {
        self.advance()?;
        self.keyword("strict")?;
        if !self.keyword("digraph")? {
            refuse!("a machine has to be a `digraph`, whose edges have a direction");
        }
        if !self.mark("{")? {
            self.name()?;
            self.expect("{")?;
        }
        self.block(Attributes::default(), Attributes::default(), 0)?;
        self.mark(";")?;
        if self.ahead != Token::End {
            refuse!("there is more after the graph's closing `}}`; a file holds one machine");
        }
        Ok(())
    }

    /// Statements up to the closing brace, given the defaults for nodes and edges.
    fn block(&mut self, mut node: Attributes, mut edge: Attributes, depth: usize) -> Result<()> {
        if depth > MAX_NESTING {
            refuse!("subgraphs can be nested at most {MAX_NESTING} deep");
        }
        while !self.mark("}")? {
            if self.mark(";")? || self.mark(",")? {
            } else if self.keyword("node")? {
                self.attributes(&mut node)?;
            } else if self.keyword("edge")? {
                self.attributes(&mut edge)?;
            } else if self.keyword("graph")? {
                self.attributes(&mut Attributes::default())?;
            } else if self.keyword("subgraph")? || self.ahead == Token::Mark("{") {
                if !self.mark("{")? {
                    self.name()?;
                    self.expect("{")?;
                }
                self.block(node.clone(), edge.clone(), depth + 1)?;
            } else {
                self.statement(&node, &edge)?;
            }
        }
        Ok(())
    }

    fn statement(&mut self, node: &Attributes, edge: &Attributes) -> Result<()> {
        let (line, first) = (self.lexer.line, self.name()?);
        if self.mark("=")? {
            return self.name().map(drop);
        }
        let mut chain = vec![self.node(first, node)?];
        while self.mark("->")? {
            let name = self.name()?;
            chain.push(self.node(name, node)?);
        }
        let mut attributes =
            if let [only] = chain[..] { &self.graph.nodes[only] } else { edge }.clone();
        self.attributes(&mut attributes)?;
        for ends in chain.windows(2) {
            let attributes = attributes.clone();
            self.graph.edges.push(Edge { from: ends[0], to: ends[1], attributes, line });
        }
        if let [only] = chain[..] {
            self.graph.nodes[only] = attributes;
        }
        Ok(())
    }

    fn node(&mut self, name: String, defaults: &Attributes) -> Result<usize> {
        // A port only says where on the node an edge ends.
        while self.mark(":")? {
            self.name()?;
        }
        let entry = self.graph.nodes.entry(name);
        let index = entry.index();
        entry.or_insert_with(|| defaults.clone());
        Ok(index)
    }

    fn attributes(&mut self, attributes: &mut Attributes) -> Result<()> {
        while self.mark("[")? {
            while !self.mark("]")? {
                let key = self.name()?;
                self.expect("=")?;
                let is_html = matches!(self.ahead, Token::Html(_));
                let value = self.name()?;
                match key.as_str() {
                    "label" => (attributes.label, attributes.is_html) = (Some(value), is_html),
                    "shape" => attributes.shape = value.to_lowercase(),
                    "peripheries" => attributes.peripheries = value,
                    _ => {}
                }
                let _ = self.mark(",")? || self.mark(";")?;
            }
        }
        Ok(())
    }

    fn name(&mut self) -> Result<String> {
        match self.ahead.clone() {
            Token::Word(mut name) | Token::Quoted(mut name) | Token::Html(mut name) => {
                self.advance()?;
                while self.mark("+")? {
                    let Token::Quoted(more) = self.advance()? else {
                        refuse!("`+` joins quoted strings; put a label that holds it in quotes");
                    };
                    name += &more;
                }
                Ok(name)
            }
            Token::Mark(mark) => refuse!("a name was expected, not `{mark}`"),
            Token::End => refuse!("the file ends before the graph's closing `}}`"),
        }
    }

    fn advance(&mut self) -> Result<Token> {
        Ok(std::mem::replace(&mut self.ahead, self.lexer.next()?))
    }

    fn take_if(&mut self, wanted: bool) -> Result<bool> {
        if wanted {
            self.advance()?;
        }
        Ok(wanted)
    }

    fn mark(&mut self, mark: &'static str) -> Result<bool> {
        self.take_if(self.ahead == Token::Mark(mark))
    }

    fn keyword(&mut self, keyword: &str) -> Result<bool> {
        self.take_if(matches!(&self.ahead, Token::Word(word) if word.eq_ignore_ascii_case(keyword)))
    }

    fn expect(&mut self, mark: &'static str) -> Result<()> {
        if !self.mark(mark)? {
            refuse!("`{mark}` was expected; a name with spaces or signs needs straight quotes");
        }
        Ok(())
    }
}

struct Lexer<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Lexer<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.matches('\n').count();
        self.rest = rest;
        taken
    }

    fn next(&mut self) -> Result<Token> {
        loop {
            self.take(self.rest.len() - self.rest.trim_start().len());
            if self.rest.starts_with("//") || self.rest.starts_with('#') {
                self.take(self.rest.find(['\n', '\r']).unwrap_or(self.rest.len()));
            } else if self.rest.starts_with("/*") {
                let end = self.rest.find("*/").ok_or(MachineError::new("a comment has no `*/`"))?;
                self.take(end + 2);
            } else {
                break;
            }
        }
        let Some(first) = self.rest.chars().next() else { return Ok(Token::End) };
        let marks = ["->", "--", "{", "}", "[", "]", "=", ";", ",", ":", "+"];
        if let Some(mark) = marks.into_iter().find(|mark| self.rest.starts_with(mark)) {
            self.take(mark.len());
            return Ok(Token::Mark(mark));
        }
        let is_word = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '.');
        match first {
            '"' => self.quoted(),
            '<' => self.html(),
            _ if is_word(first) || first == '-' => {
                let end = self.rest.char_indices().skip(1).find(|(_, letter)| !is_word(*letter));
                Ok(Token::Word(self.take(end.map_or(self.rest.len(), |(end, _)| end)).to_owned()))
            }
            _ => refuse!("`{first}` can only appear between straight quotes"),
        }
    }

    /// Keeps escapes as they are, since what they mean depends on the attribute.
    fn quoted(&mut self) -> Result<Token> {
        let Some((_, length)) = crate::symbols::quoted_prefix(self.rest) else {
            refuse!("a quoted string isn't closed");
        };
        let text = &self.take(length)[1..length - 1];
        Ok(Token::Quoted(text.replace("\\\r\n", "").replace("\\\n", "")))
    }

    fn html(&mut self) -> Result<Token> {
        let mut depth = 0;
        let end = self.rest.find(|letter| {
            depth += i32::from(letter == '<') - i32::from(letter == '>');
            depth == 0
        });
        let end = end.ok_or(MachineError::new("a label that opens with `<` isn't closed"))?;
        Ok(Token::Html(self.take(end + 1)[1..end].to_owned()))
    }
}
