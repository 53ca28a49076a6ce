//! Parses types, declarations and functions.

use super::lexer::TokenKind;
use super::parser::{Parsed, Parser};
use super::tree::*;
use crate::{Diagnostic, Scalar, Span};

pub fn is_specifier(word: &str) -> bool {
    matches!(word, "void" | "char" | "short" | "int" | "long" | "float" | "double" | "_Bool")
        || matches!(word, "signed" | "unsigned" | "enum" | "struct" | "union")
        || is_qualifier(word)
}

/// A specifier that names no type, so that a type's name may follow it.
fn is_qualifier(word: &str) -> bool {
    matches!(word, "const" | "volatile" | "inline")
        || matches!(word, "static" | "extern" | "register" | "auto" | "typedef")
}

/// The types that the standard headers name.
fn standard_type(word: &str) -> Option<Scalar> {
    Some(match word {
        "bool" => Scalar::Bool,
        "int8_t" => Scalar::Char,
        "uint8_t" => Scalar::UnsignedChar,
        "int16_t" => Scalar::Short,
        "uint16_t" => Scalar::UnsignedShort,
        "int32_t" => Scalar::Int,
        "uint32_t" => Scalar::Unsigned,
        "int64_t" => Scalar::Long,
        "size_t" | "uint64_t" => Scalar::Size,
        _ => return None,
    })
}

impl<'a> Parser<'a, '_> {
    pub fn item(&mut self) -> Parsed<Item<'a>> {
        let start = self.position;
        // Old lab manuals leave out the type of `main`.
        let is_untyped_function = self.at_name() && self.ahead(1).text == "(";
        if !self.is_type(0) && !is_untyped_function {
            return Err(self.unexpected("a type").hint(self.advice_outside_functions()).into());
        }
        let specifiers = self.specifiers()?;
        let after_specifiers = self.position;
        if self.peek().text != ";" {
            let declarator = self.declarator(true)?;
            if declarator.parameters.is_some() && self.peek().text == "{" {
                self.skips_declarations = false;
                let body = self.block()?;
                let (span, skips_declarations) = (self.extent(start).0, self.skips_declarations);
                let function = Function { specifiers, declarator, body, span, skips_declarations };
                return Ok(Item::Function(Box::new(function)));
            }
        }
        self.position = after_specifiers;
        self.declaration(specifiers).map(Item::Declaration)
    }

    fn advice_outside_functions(&self) -> &'static str {
        match self.peek().text {
            "using" | "class" | "public" | "import" | "def" | "package" => "write the program in C",
            "}" => "there is one `}` too many",
            _ if self.ahead(1).kind == TokenKind::Word => {
                "use `int`, `long`, `char`, `bool` or `double`"
            }
            _ => "statements belong inside a function",
        }
    }

    /// Whether a type starts `distance` tokens from here.
    pub fn is_type(&self, distance: usize) -> bool {
        let token = self.ahead(distance);
        token.kind == TokenKind::Word
            && (is_specifier(token.text)
                || standard_type(token.text).is_some()
                || self.type_names.contains(&token.text))
    }

    pub fn specifiers(&mut self) -> Parsed<Specifiers<'a>> {
        let start = self.position;
        let (mut words, mut base) = (Vec::new(), None);
        let mut typed = false;
        while self.is_type(0) && (!typed || is_specifier(self.peek().text)) {
            let Name { text, span } = self.advance();
            match text {
                "struct" | "union" => {
                    let hint = "use a separate variable for each member";
                    return Err(Diagnostic::new(span, format!("`{text}` isn't supported"))
                        .hint(hint)
                        .into());
                }
                "enum" => base = Some(self.enumeration()?),
                _ if is_specifier(text) => words.push(text),
                _ if self.type_names.contains(&text) => base = Some(Base::Named(text)),
                _ => base = standard_type(text).map(Base::Scalar),
            }
            typed |= !is_qualifier(text);
        }
        let has = |word| words.contains(&word);
        let signed_or = |signed, unsigned| if has("unsigned") { unsigned } else { signed };
        let base = base.unwrap_or(match () {
            () if has("void") => Base::Void,
            () if has("_Bool") => Base::Scalar(Scalar::Bool),
            () if has("float") => Base::Scalar(Scalar::Float),
            () if has("double") => Base::Scalar(Scalar::Double),
            () if has("char") => Base::Scalar(signed_or(Scalar::Char, Scalar::UnsignedChar)),
            () if has("short") => Base::Scalar(signed_or(Scalar::Short, Scalar::UnsignedShort)),
            () if has("long") => Base::Scalar(signed_or(Scalar::Long, Scalar::Size)),
            () => Base::Scalar(signed_or(Scalar::Int, Scalar::Unsigned)),
        });
        let span = self.extent(start).0;
        if has("long") && has("double") {
            return Err(Diagnostic::new(span, "`long double` isn't supported")
                .hint("use `double`")
                .into());
        }
        if has("extern") && self.ahead(1).text != "(" {
            let hint = "declare the variable once, at the top of the file";
            return Err(Diagnostic::new(span, "`extern` isn't supported").hint(hint).into());
        }
        let (is_static, is_const, is_typedef) = (has("static"), has("const"), has("typedef"));
        Ok(Specifiers { base, is_static, is_const, is_typedef, span })
    }

    fn enumeration(&mut self) -> Parsed<Base<'a>> {
        let tag = self.at_name().then(|| self.advance().text);
        let mut constants = Vec::new();
        if self.eat("{") {
            constants = self.list("}", |parser| {
                let name = parser.name()?;
                Ok((name, parser.eat("=").then(|| parser.assignment()).transpose()?))
            })?;
        }
        Ok(Base::Enum { tag, constants })
    }

    pub fn declaration(&mut self, specifiers: Specifiers<'a>) -> Parsed<Declaration<'a>> {
        let mut declarators = Vec::new();
        while self.peek().text != ";" && (declarators.is_empty() || self.eat(",")) {
            let mut declarator = self.declarator(true)?;
            declarator.initialiser = self.eat("=").then(|| self.initialiser()).transpose()?;
            self.type_names.extend(specifiers.is_typedef.then_some(declarator.name.text));
            declarators.push(declarator);
        }
        self.expect(";")?;
        Ok(Declaration { specifiers, declarators })
    }

    /// A type as it stands in a cast or a parameter list.
    pub fn type_name(&mut self) -> Parsed<(Specifiers<'a>, Declarator<'a>)> {
        if !self.is_type(0) {
            let hint = "give each parameter its own type, as in `int a, int b`";
            return Err(self.unexpected("a type").hint(hint).into());
        }
        self.descend()?;
        let parsed = (self.specifiers()?, self.declarator(false)?);
        self.depth -= 1;
        Ok(parsed)
    }

    fn declarator(&mut self, named: bool) -> Parsed<Declarator<'a>> {
        let mut pointers = 0;
        while self.eat("*") {
            pointers += 1;
            self.eat("const");
        }
        if self.peek().text == "(" && self.ahead(1).text == "*" {
            let message = "pointers to functions or to arrays aren't supported";
            let hint = "call the function by name, or declare the array as `a[][N]`";
            return Err(Diagnostic::new(self.peek().span, message).hint(hint).into());
        }
        let unnamed =
            Name { text: "", span: Span { end: self.peek().span.start, ..self.peek().span } };
        let name = if named || self.at_name() { self.name()? } else { unnamed };
        let (mut dimensions, mut parameters) = (Vec::new(), None);
        if self.eat("(") {
            self.position += usize::from(self.peek().text == "void" && self.ahead(1).text == ")");
            parameters = Some(self.list(")", Self::type_name)?);
        }
        while self.eat("[") {
            dimensions.push((self.peek().text != "]").then(|| self.assignment()).transpose()?);
            self.expect("]")?;
        }
        if pointers + dimensions.len() > 4 {
            return Err(Diagnostic::new(name.span, "at most 4 dimensions are supported").into());
        }
        Ok(Declarator { name, pointers, dimensions, parameters, initialiser: None })
    }

    fn initialiser(&mut self) -> Parsed<Initialiser<'a>> {
        let start = self.position;
        if !self.eat("{") {
            return self.assignment().map(Initialiser::Value);
        }
        self.descend()?;
        let items = self.list("}", Self::initialiser)?;
        self.depth -= 1;
        Ok(Initialiser::List(items, self.extent(start).0))
    }

    /// Items separated by commas, up to and including `close`.
    pub fn list<T>(&mut self, close: &str, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while self.peek().text != close {
            items.push(item(self)?);
            if !self.eat(",") {
                break;
            }
        }
        self.expect(close)?;
        Ok(items)
    }
}
