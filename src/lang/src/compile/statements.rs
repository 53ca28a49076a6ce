//! Compiles statements.

use super::emit::Label;
use super::{Checked, Compiler, error};
use crate::arithmetic::{Binary, Unary};
use crate::syntax::tree::{Expression, ExpressionKind, Name, Statement, StatementKind as Kind};
use crate::{Form, PointId, PointKind, Scalar, SiteKind, Span, Type, UNSET, Way};

impl<'a> Compiler<'a> {
    pub fn statement(&mut self, statement: &Statement<'a>) {
        let top = self.body.top;
        let compiled = self.checked_statement(statement);
        self.report(compiled);
        if !matches!(statement.kind, Kind::Declaration(_)) {
            self.release(top);
        }
    }

    fn checked_statement(&mut self, statement: &Statement<'a>) -> Checked<()> {
        let end = statement.span.end;
        match &statement.kind {
            Kind::Block(statements) => self.scoped(end, |compiler| {
                statements.iter().for_each(|statement| compiler.statement(statement));
            }),
            Kind::Declaration(declaration) => {
                let runs = declaration.declarators.iter().any(|one| one.initialiser.is_some());
                if runs && !declaration.specifiers.is_static {
                    self.begin(PointKind::Statement, statement.span);
                }
                self.declaration(declaration)?;
            }
            Kind::If(test, then, otherwise) => {
                let (fork, after) = (self.fork(test, Form::If), self.label());
                self.statement(then);
                if otherwise.is_some() || self.analyse {
                    self.jump(after);
                }
                self.otherwise(fork);
                otherwise.iter().for_each(|statement| self.statement(statement));
                self.bind(after);
            }
            Kind::Loop { start, test, step, body } => self.scoped(end, |compiler| {
                start.iter().for_each(|statement| compiler.statement(statement));
                compiler.while_loop(test.as_ref(), step.as_deref(), body, statement.span)
            })?,
            Kind::DoLoop(body, test) => {
                let (top, after) = (self.label(), self.label());
                let reached = self.mark(PointKind::Loop, statement.span);
                self.bind(top);
                self.loop_body(body, reached, after);
                let fork = self.fork(test, Form::Loop);
                self.jump(top);
                self.otherwise(fork);
                self.bind(after);
            }
            Kind::Switch(value, body) => {
                self.scoped(end, |compiler| compiler.switch(value, body))?
            }
            Kind::Case(_) => {
                let hint = "put each `case` directly inside the braces of its `switch`";
                return error(statement.span, "this `case` is out of place", hint);
            }
            Kind::Label(name) => {
                let label = self.named_label(*name);
                if self.body.labels[label.0 as usize].is_some() {
                    return error(name.span, "this label is used twice", "rename one");
                }
                self.bind(label);
            }
            _ => self.simple_statement(statement)?,
        }
        Ok(())
    }

    fn simple_statement(&mut self, statement: &Statement<'a>) -> Checked<()> {
        let Statement { kind, span, exact } = statement;
        self.begin(PointKind::Statement, *span);
        let (mut assignment, mut pure) = (None, false);
        let mut removable = true;
        match kind {
            Kind::Expression(expression) => {
                let effects = self.effects;
                self.effect(expression)?;
                removable = self.effects > effects;
                if let ExpressionKind::Assign(Name { text: "=", .. }, sides) = &expression.kind {
                    assignment = sides
                        .iter()
                        .all(|side| side.exact)
                        .then(|| (sides[0].outer, sides[1].outer));
                    pure = self.effects == effects + 1;
                }
            }
            Kind::Return(value) => removable = self.return_statement(value.as_ref(), *span)?,
            _ => {
                let target = match kind {
                    Kind::Goto(name) => Some(self.named_label(*name)),
                    Kind::Break => self.body.break_to,
                    _ => self.body.continue_to,
                };
                let Some(target) = target else {
                    return error(
                        *span,
                        "there is no loop here to leave or continue",
                        "check the braces",
                    );
                };
                self.jump(target);
            }
        }
        self.site(*span, *exact && removable, pure, |_| SiteKind::Statement { assignment });
        Ok(())
    }

    /// Returns whether the function still ends properly without this statement.
    fn return_statement(&mut self, value: Option<&Expression<'a>>, span: Span) -> Checked<bool> {
        let function = self.body.function.unwrap_or_default();
        let crate::Function { returns, name, .. } = &self.program.functions[function];
        let (returns, is_main) = (returns.clone(), name == "main");
        let effects = self.effects;
        let from = match value {
            None if returns == Type::Void || is_main => self.constant_slot(UNSET),
            Some(value) if returns == Type::Void && is_main => self.value(value)?.slot,
            None => {
                return error(
                    span,
                    "this `return` needs a value",
                    format!("the function returns `{returns}`"),
                );
            }
            Some(_) if returns == Type::Void => {
                return error(
                    span,
                    "a `void` function can't return a value",
                    "give the function a type",
                );
            }
            Some(value) => {
                let from = self.value_as(value, &returns)?.slot;
                let kind = SiteKind::Returned { scalar: returns.scalar(), function };
                self.site(value.outer, value.exact && !is_main, self.effects == effects, |_| kind);
                from
            }
        };
        self.leave(from);
        Ok(returns == Type::Void || is_main)
    }

    fn while_loop(
        &mut self,
        test: Option<&Expression<'a>>,
        step: Option<&Expression<'a>>,
        body: &Statement<'a>,
        span: Span,
    ) -> Checked<()> {
        let (top, after) = (self.label(), self.label());
        let reached = self.mark(PointKind::Loop, span);
        self.bind(top);
        let fork = test.map(|test| self.fork(test, Form::Loop));
        self.loop_body(body, reached, after);
        if let Some(step) = step {
            let slots = self.body.top;
            self.begin(PointKind::Statement, step.outer);
            self.effect(step)?;
            self.release(slots);
        }
        self.jump(top);
        fork.into_iter().for_each(|fork| self.otherwise(fork));
        self.bind(after);
        Ok(())
    }

    fn loop_body(&mut self, body: &Statement<'a>, reached: PointId, after: Label) {
        self.mark(PointKind::Turn(reached), body.span);
        let next = self.label();
        let outer = (self.body.break_to.replace(after), self.body.continue_to.replace(next));
        self.statement(body);
        (self.body.break_to, self.body.continue_to) = outer;
        self.bind(next);
    }

    /// Labels that stand together lead to the same code, and make one outcome.
    fn switch(&mut self, subject: &Expression<'a>, body: &[Statement<'a>]) -> Checked<()> {
        let top = self.body.top;
        self.begin(PointKind::Decision(Form::Switch), subject.span);
        let (decision, value) = (self.body.owner, self.whole_value(subject)?);
        let is_case = |statement: &Statement| matches!(statement.kind, Kind::Case(_));
        let runs: Vec<_> = body.chunk_by(|one, next| is_case(one) == is_case(next)).collect();
        let (after, no_case) = (self.label(), self.label());
        let (mut ways, mut seen, mut default) = (Vec::new(), Vec::new(), no_case);
        for labels in runs.iter().filter(|run| is_case(&run[0])) {
            let (entry, code) = (self.label(), self.label());
            ways.push((entry, code, Way::Case, labels[0].span.to(labels[labels.len() - 1].span)));
            for label in *labels {
                let Kind::Case(written) = &label.kind else { continue };
                let case = written.as_ref().map(|written| self.case_value(written, &value.ty));
                let case = case.transpose()?;
                if seen.contains(&case) {
                    return error(label.span, "the `switch` already has this case", "remove one");
                }
                seen.push(case);
                match case {
                    None => default = entry,
                    Some(case) => {
                        let case = self.constant(Scalar::Long, case);
                        let matches = self.arithmetic(Binary::Equal, Scalar::Long, &value, &case);
                        self.branch(matches.slot, true, entry);
                    }
                }
            }
        }
        self.jump(default);
        self.release(top);
        ways.extend((!seen.contains(&None)).then_some((no_case, after, Way::NoCase, subject.span)));
        for &(entry, code, way, span) in &ways {
            self.bind(entry);
            self.mark(PointKind::Outcome { decision, way }, span);
            self.jump(code);
        }
        let outer = self.body.break_to.replace(after);
        let mut codes = ways.iter().map(|way| way.1);
        for run in runs {
            match is_case(&run[0]).then(|| codes.next()).flatten() {
                Some(code) => self.bind(code),
                None => run.iter().for_each(|statement| self.statement(statement)),
            }
        }
        self.body.break_to = outer;
        self.bind(after);
        Ok(())
    }

    /// A case is converted to the promoted type of what is switched on.
    fn case_value(&mut self, written: &Expression<'a>, subject: &Type) -> Checked<i64> {
        let case = self.whole_constant(written)?;
        let scalar = subject.scalar().unwrap_or(Scalar::Long).promoted();
        Ok(Unary::Convert(scalar).apply(Scalar::Long, case).unwrap_or(case))
    }

    fn named_label(&mut self, name: Name<'a>) -> Label {
        let known = self.body.named_labels.iter().find(|(known, _)| known.text == name.text);
        known.map(|&(_, label)| label).unwrap_or_else(|| {
            let label = self.label();
            self.body.named_labels.push((name, label));
            label
        })
    }
}
